"""Plays the agents of a CS188 multi-agent project, unchanged, in the `berkeley` game.

    agent = mazemind.cs188.agent("multiagent", "AlphaBetaAgent", depth=2)
    mazemind.run("berkeley", agent)

The course's code is not part of Mazemind. It is imported from the student's own folder.
"""

from collections.abc import Callable
from typing import Any

from .._core import State
from .._options import Path
from ._project import Project
from ._states import LETTERS, Course, GameState

__all__ = ["agent"]


def agent(folder: Path, name: str, **arguments: object) -> Callable[..., str]:
    """The agent class `name` of the project in `folder`, as a Mazemind agent.

    `arguments` are the course's `-a` options, such as `evalFn="better"`. If the class takes a
    `depth`, that is a parameter, which `params`, `vary` and a slider can change.
    """
    project = Project(folder)
    player = _Player(project, project.agent_class(name), {key: str(value) for key, value in arguments.items()})

    def without_depth(state: State) -> str:
        return player.act(state, {})

    def with_depth(state: State, depth: int = player.depth or 0) -> str:
        return player.act(state, {"depth": str(depth)})

    chosen = without_depth if player.depth is None else with_depth
    chosen.__name__ = name
    return chosen


class _Player:
    """An instance of the student's class, which lasts from game to game as it does in the course."""

    def __init__(self, project: Project, kind: Any, arguments: dict[str, str]) -> None:
        self.project = project
        self.kind = kind
        self.arguments = arguments
        with project.imported():
            self.instance = kind(**arguments)
        self.depth = project.depth_of(self.instance)
        self.changed = {} if self.depth is None else {"depth": str(self.depth)}
        self.course: Course | None = None
        self.last: State | None = None

    def act(self, state: State, changed: dict[str, str]) -> str:
        with self.project.imported():
            is_new = self.last is None or state.tick != self.last.tick + 1
            if changed != self.changed:
                self.instance = self.kind(**{**self.arguments, **changed})
                self.changed = changed
                is_new = True
            self.last = state
            if is_new or self.course is None:
                self.course = Course(self.project.game_module, state.game)
            # The course's games end only in a win or a loss, and its agents expect no other end.
            seen = GameState(self.course, state._without_tick_limit())
            if is_new and hasattr(self.instance, "registerInitialState"):
                self.instance.registerInitialState(seen)
            direction = self.instance.getAction(seen)
        if direction not in LETTERS:
            raise ValueError(f"`getAction` must return a direction such as 'North', not {direction!r}")
        return LETTERS[direction]
