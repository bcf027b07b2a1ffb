import json

import gymnasium
import numpy as np
import pytest
from conftest import command

import mazemind
import mazemind.envs

NAMES = {spec.kwargs["game"]: name for name, spec in gymnasium.registry.items() if name.startswith("mazemind/")}
LEVELS = [
    (game["name"], level["name"])
    for game in json.loads(command("list", "--json"))["games"]
    if game["name"] in NAMES
    # The later caves of boulders are meant to defeat simple agents.
    for level in game["levels"][: 1 if game["name"] == "boulders" else None]
]
# The default agent does not win these levels.
STAND_INS = {"plaza": ("planner", None), "twenty-four": ("astar", {"heuristic": "4 * manhattan"})}
CORRIDOR = "[cave]\nSize=5 1\nDiamondsRequired=1\nDiamondValue=5 5\nHatchingDelay=1\n[map]\ndPdXW\n[/map]\n[/cave]"


def played_return(game, letters, **options):
    """The return of an episode that `letters` win."""
    env = gymnasium.make(NAMES[game], **options)
    actions = mazemind.load(game).actions
    env.reset(seed=options.get("seed", 0))
    steps = [env.step(actions.index(letter)) for letter in letters]
    assert steps[-1][2]
    return sum(step[1] for step in steps)


def repeated_returns(game, **options):
    """For each action, the return of an episode in which no other is played."""
    count = int(gymnasium.make(NAMES[game], **options).action_space.n)
    envs = gymnasium.make_vec(NAMES[game], count, **options)
    envs.reset(seed=[options.get("seed", 0)] * count)
    returns, is_playing = np.zeros(count), np.ones(count, bool)
    while is_playing.any():
        _, rewards, terminated, truncated, _ = envs.step(np.arange(count))
        returns += rewards * is_playing
        is_playing &= ~(terminated | truncated)
    return returns


@pytest.mark.parametrize(("game", "level"), LEVELS)
def test_the_default_agents_win_returns_more_than_any_action_repeated(game, level):
    agent, params = STAND_INS.get(level, (None, None))
    runs = ((seed, mazemind.run(mazemind.load(game, level, seed=seed), agent, params=params)) for seed in range(10))
    seed, run = next((seed, run) for seed, run in runs if run.outcome == "win")
    # The tightest limit leaves the least time for standing still to cost anything.
    options = {"level": level, "seed": seed, "max_ticks": run.ticks}
    assert played_return(game, run.actions, **options) > repeated_returns(game, **options).max()


@pytest.mark.parametrize(
    ("game", "options", "better", "worse"),
    [
        ("cave", {"map": "Axe", "rules": {"quota": 1}}, "RR", "NRR"),
        ("boulders", {"map": CORRIDOR}, "NNNNNRR", "NNNNNNNNNRR"),
        ("boulders", {"map": CORRIDOR}, "NNNNN4RR", "NNNNNRR"),
        ("pacman", {"map": "#####\n#P_.#\n#####"}, "RRW", "RLRRW"),
        ("berkeley", {"map": "%%%%%\n%P .%\n%%%%%"}, "EE", ".EE"),
        ("puzzle", {"map": "1 2 3 4 5 6 7 0 8"}, "R", "LRR"),
        ("puzzle", {"map": "1 2 3 4 5 6 7 0 8"}, "R", "DR"),
        ("maze", {"map": "S.G"}, "RR", "URR"),
        ("maze", {"map": "S9G\n..."}, "DRRU", "RR"),
        # Both costs round to 3.
        ("maze", {"map": "S.G\n...", "rules": {"moves": 8}}, "CE", "DRE"),
    ],
)
def test_winning_well_pays_better_than_winning_badly(game, options, better, worse):
    assert played_return(game, better, **options) > played_return(game, worse, **options)


def test_in_a_maze_a_perfect_episode_returns_the_win_reward_and_a_wall_costs_as_the_costliest_step():
    assert played_return("maze", "RRR", map="S97G") == 10
    env = gymnasium.make("mazemind/Maze-v0", map="S97G")
    env.reset()
    assert env.step(0)[1] == -9
