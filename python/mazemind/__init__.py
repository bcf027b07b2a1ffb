"""Fast, exact simulators for search agents.

`load` gives a game whose states can be searched, `run` and `sweep` play agents, and `serve` puts
one in the window. `mazemind.envs` has the Gymnasium and PettingZoo environments, and
`mazemind.cs188` plays agents that were written for Berkeley's course.
"""

from ._agents import Agent, Move
from ._core import Game, State
from ._games import load
from ._lessons import export_lesson
from ._runs import Run, list_parts, open_run, run
from ._search_log import SearchLog
from ._serving import serve
from ._sweeps import Sweep, sweep

__all__ = [
    "Agent",
    "Game",
    "Move",
    "Run",
    "SearchLog",
    "State",
    "Sweep",
    "export_lesson",
    "list_parts",
    "load",
    "open_run",
    "run",
    "serve",
    "sweep",
]
