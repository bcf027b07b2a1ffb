"""Times the package from Python loops, each beside its peer.

pip install open-spiel 'pettingzoo[classic]' gymnasium
python python/benches/speed.py [a CS188 multiagent folder]
"""

import importlib
import pathlib
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

import mazemind
import mazemind.envs

ROUNDS = 7
SECONDS_A_ROUND = 0.5

Work = Callable[[], int]
"""Does a little, and says how much."""


def per_cpu_second(work: Work) -> float:
    done, started = 0, time.process_time()
    while time.process_time() - started < SECONDS_A_ROUND:
        done += work()
    return done / (time.process_time() - started)


def report(title: str, ours: Work, theirs: Work | None = None) -> None:
    """The two take turns, since a machine's speed drifts."""
    rates, ratios = [], []
    for _ in range(ROUNDS):
        rates.append(per_cpu_second(ours))
        if theirs is not None:
            ratios.append(rates[-1] / per_cpu_second(theirs))
    line = f"{title}: {statistics.median(rates):,.0f} a second ({min(rates):,.0f} to {max(rates):,.0f})"
    if ratios:
        line += f", {statistics.median(ratios):.1f} times the peer ({min(ratios):.1f} to {max(ratios):.1f})"
    print(line)


def walk(state: Any, depth: int) -> int:
    """Counts the children in a whole tree. OpenSpiel's states have the same two methods."""
    if depth == 0:
        return 0
    count = 0
    for action in state.legal_actions():
        count += 1 + walk(state.child(action), depth - 1)
    return count


def playout(start: Any) -> int:
    """One `legal_actions` and one `child` a move, to the end of a game."""
    state, moves = start, 0
    while actions := state.legal_actions():
        state = state.child(actions[moves * 5 % len(actions)])
        moves += 1
    return moves


def play_aec(env: Any, dice: random.Random) -> int:
    env.reset()
    steps = 0
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        legal = [column for column, is_open in enumerate(observation["action_mask"].tolist()) if is_open]
        env.step(None if terminated or truncated else dice.choice(legal))
        steps += 1
    return steps


def successors(state: Any, legal: Any, successor: Any, movers: int, plies: int) -> int:
    """Counts the successors in a tree of Pac-Man's and the ghosts' moves."""
    count, layer = 0, [state]
    for ply in range(plies):
        mover = ply % movers
        layer = [successor(parent, mover, action) for parent in layer for action in legal(parent, mover)]
        count += len(layer)
    return count


def berkeley(folder: str) -> None:
    sys.path.insert(0, folder)
    course = importlib.import_module("pacman").GameState
    path = pathlib.Path(folder, "layouts", "mediumClassic.lay")
    theirs = course()
    theirs.initialize(importlib.import_module("layout").Layout(path.read_text().split("\n")[:-1]), 2)
    ours = mazemind.load("berkeley", path).start()

    def course_successors() -> int:
        course.getAndResetExplored()
        return successors(theirs, course.getLegalActions, course.generateSuccessor, 3, 12)

    def our_successors() -> int:
        return successors(ours, mazemind.State.legal_moves, mazemind.State.after_move, 3, 12)

    report("Berkeley successors, against the course's", our_successors, course_successors)


def main() -> None:
    ours = mazemind.load("connect-four").start()
    theirs = importlib.import_module("pyspiel").load_game("connect_four").new_initial_state()
    report("Connect Four moves of a game, against OpenSpiel", lambda: playout(ours), lambda: playout(theirs))
    report("Connect Four children in a tree, against OpenSpiel", lambda: walk(ours, 5), lambda: walk(theirs, 5))

    our_env = mazemind.envs.connect_four()
    their_env = importlib.import_module("pettingzoo.classic.connect_four.connect_four").env()
    dice = random.Random(0)
    report("AEC steps, against PettingZoo's", lambda: play_aec(our_env, dice), lambda: play_aec(their_env, dice))

    caves = gymnasium.make_vec("mazemind/Cave-v0", num_envs=256, level="quarry")
    caves.reset(seed=0)
    actions = np.random.default_rng(0)
    report("Caves stepped, with observations", lambda: len(caves.step(actions.integers(6, size=256))[0]))

    if len(sys.argv) > 1:
        berkeley(sys.argv[1])


if __name__ == "__main__":
    main()
