"""Python functions as agents: their parameters, and their moves as the protocol writes them."""

import inspect
import itertools
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ._core import LARGEST_PARAMETER, State
from ._search_log import SearchLog, messages


@dataclass(frozen=True)
class Move:
    """An action, with what the window and the exports show of it under "Why this move"."""

    action: str | int
    values: Mapping[Any, float | None] = field(default_factory=dict)
    """The value of each action."""
    paint: Mapping[str, Iterable[Sequence[float]]] = field(default_factory=dict)
    """Named layers of (column, row) cells, from the top left. The layer `path` is drawn as a line."""
    note: str = ""
    estimate: float | None = None
    """The ticks that the agent thinks are left, for the plot."""
    states: int | None = None
    """How many states it evaluated."""
    search: SearchLog | None = None
    """Its search. Without one, the tree of its calls to `child` and `after_move` is shown."""


Agent = Callable[..., str | int | Move]
"""Is given a state, and its parameters by keyword. Its method `end_game`, if any, is given each last state."""

Ranges = Mapping[str, Sequence[Any]]


def act(agent: Agent, state: State, parameters: Mapping[str, Any], is_watched: bool) -> Iterator[str]:
    """Asks `agent`, and gives the protocol's messages: its search if it is watched, and then `act`."""
    given = state._as_root() if is_watched else state
    chosen = agent(given, **parameters)
    move = chosen if isinstance(chosen, Move) else Move(chosen)
    action = plain(move.action)
    # This raises if the action is not legal, while the agent's caller can still see why.
    state.child(action)
    if is_watched:
        tried = given._take_tried()
        yield from [tried] if move.search is None else messages(move.search)
    values = {str(plain(letter)): value for letter, value in move.values.items()}
    fields = {**vars(move), "action": action, "values": values}
    del fields["search"]
    yield ENCODER.encode({"type": "act", **fields})


def wants_the_end(agent: object) -> bool:
    return hasattr(agent, "end_game")


def end_game(agent: Any, state: State) -> None:
    if wants_the_end(agent):
        agent.end_game(state)


def plain(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def as_json(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    return list(value)


# `json.dumps` would make one for every move.
ENCODER = json.JSONEncoder(default=as_json)


def declarations(
    defaults: Mapping[str, Any], ranges: Ranges, usual: Callable[[float], tuple[float, float]]
) -> list[dict[str, Any]]:
    """An agent's keyword arguments with their `defaults`, as the protocol declares parameters.

    `ranges` has the least and the greatest of a number, or the options of a text. A number that has
    none there gets the `usual` range for its default.
    """
    declared = []
    for name, default in defaults.items():
        if isinstance(default, bool):
            declared.append({"name": name, "default": default})
        elif isinstance(default, int | float) and abs(default) <= LARGEST_PARAMETER:
            least, greatest = ranges[name] if name in ranges else usual(default)
            kind = type(default)
            declared.append({"name": name, "default": default, "min": kind(least), "max": kind(greatest)})
        elif isinstance(default, str) and name in ranges:
            declared.append({"name": name, "default": default, "options": list(ranges[name])})
    unknown = set(ranges) - {parameter["name"] for parameter in declared}
    if unknown:
        raise ValueError(f"the agent has no keyword argument `{min(unknown)}` whose default is a number or a text")
    return declared


def keyword_defaults(agent: Agent) -> dict[str, Any]:
    try:
        _state, *others = inspect.signature(agent).parameters.values()
    except ValueError:
        # It takes no argument, which calling it will report, or it is built in and has no signature.
        return {}
    return {other.name: other.default for other in others if other.kind is not other.POSITIONAL_ONLY}


class Registry:
    """Names the Python agents of one run or sweep, which the core then finds as it does its own."""

    def __init__(self, *asked: Iterable[tuple[str, object]]) -> None:
        """`asked` has each name and value that a parameter will be given."""
        self.asked: dict[str, list[Any]] = {}
        for name, value in itertools.chain(*asked):
            self.asked.setdefault(name, []).append(plain(value))
        self.agents: list[tuple[str, str, Callable[[State, str, bool], str]]] = []

    def name(self, agent: str | Agent) -> str:
        if isinstance(agent, str):
            return agent
        if not callable(agent):
            raise TypeError(f"an agent is a name or a function from a state to an action, not {type(agent).__name__}")
        name = self.free_name("python:" + getattr(agent, "__name__", type(agent).__name__).strip("<>"))
        parameters = self.parameters(agent)

        def call(state: State, values: str, is_watched: bool) -> str:
            if state.outcome is None:
                return "\n".join(act(agent, state, json.loads(values), is_watched))
            end_game(agent, state)
            return ""

        self.agents.append((name, json.dumps(parameters), call))
        return name

    def free_name(self, wanted: str) -> str:
        taken = {name.lower() for name, _, _ in self.agents}
        name, number = wanted, 1
        while name.lower() in taken:
            number += 1
            name = f"{wanted}-{number}"
        return name

    def parameters(self, agent: Agent) -> list[dict[str, Any]]:
        """Declares them so that they take whatever is asked, as a function's arguments do."""
        defaults = keyword_defaults(agent)
        options = {}
        for name in defaults.keys() & self.asked.keys():
            values = self.asked[name]
            if not isinstance(defaults[name], int | float | str):
                defaults[name] = values[0]
            if isinstance(defaults[name], str):
                options[name] = [defaults[name], *map(str, values)]
            elif type(defaults[name]) is int and any(isinstance(value, float) for value in values):
                defaults[name] = float(defaults[name])
        return declarations(defaults, options, lambda _: (-LARGEST_PARAMETER, LARGEST_PARAMETER))
