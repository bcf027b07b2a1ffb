"""Plays the agents of a CS188 search, multi-agent or reinforcement learning project, unchanged, in `berkeley`.

    agent = mazemind.cs188.agent("multiagent", "AlphaBetaAgent", depth=2)
    mazemind.run("berkeley", agent)

The course's code is not part of Mazemind. It is imported from the student's own folder.
"""

from collections.abc import Callable

from .._agents import Move
from .._core import State
from .._options import Path, check_count
from ._player import Player
from ._project import Project

__all__ = ["agent", "search"]


def agent(folder: Path, name: str, *, training: int = 0, **arguments: object) -> Callable[..., str | Move]:
    """The agent class `name` of the project in `folder`, as a Mazemind agent.

    `arguments` are the course's `-a` options, such as `evalFn="better"`. If the class takes a
    `depth`, that is a parameter, which `params`, `vary` and a slider can change. `training` is the
    course's `-x`: the number of games that it plays unseen before its first on each level.
    """
    check_count(training, "training")
    project = Project(folder)
    kind = project.agent_class(name)
    options: dict[str, object] = {"numTraining": training} if training else {}
    player = Player(project, kind, options | {key: str(value) for key, value in arguments.items()}, training)

    def without_depth(state: State) -> str | Move:
        return player.act(state, None)

    def with_depth(state: State, depth: int = player.depth or 0) -> str | Move:
        return player.act(state, depth)

    chosen = without_depth if player.depth is None else with_depth
    chosen.__name__ = name
    if hasattr(kind, "final"):
        vars(chosen)["end_game"] = player.end_game
    return chosen


def search(
    folder: Path, fn: str = "depthFirstSearch", prob: str = "PositionSearchProblem", heuristic: str = "nullHeuristic"
) -> Callable[..., str | Move]:
    """The `SearchAgent` of the search project in `folder`, with the course's own three options."""
    return agent(folder, "SearchAgent", fn=fn, prob=prob, heuristic=heuristic)
