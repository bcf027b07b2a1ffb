"""An agent's own search, told event by event, so that the window can step through it."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from ._core import MOST_EVENTS

EVENTS_A_MESSAGE = 5000
# The events whose subject is a node, and not an action or a value.
NAMING = ("open", "expand", "goal", "refuse")

Action = str | int
Cell = Sequence[float]


class SearchLog:
    """The events of one decision's search. Return it as `Move(action, search=log)`.

    A node is any value that stands for a state: equal values are the same state. A cell is a column
    and a row, from the top left.
    """

    def __init__(self) -> None:
        self._events: list[dict[str, Any]] = []

    def open(
        self,
        node: object,
        action: Action | None = None,
        cell: Cell | None = None,
        g: float | None = None,
        h: float | None = None,
        f: float | None = None,
    ) -> None:
        """`node` joins the frontier, as a child of the node expanded last. `f` is `g + h` unless given."""
        self._add({"open": node, "action": action, "cell": cell, "g": g, "h": h, "f": f})

    def expand(self, node: object) -> None:
        """`node` comes out of the frontier."""
        self._add({"expand": node})

    def goal(self, node: object) -> None:
        """`node` is the goal, and the search ends."""
        self._add({"goal": node})

    def refuse(self, node: object, why: str = "", cell: Cell | None = None, action: Action | None = None) -> None:
        """A successor of the node expanded last is skipped, for a reason such as "under a rock"."""
        self._add({"refuse": node, "why": why, "cell": cell, "action": action})

    def enter(
        self, action: Action, role: Literal["max", "min", "chance"] | None = None, cell: Cell | None = None
    ) -> None:
        """A tree search goes down by `action`, to a node at which `role` chooses."""
        self._add({"enter": action, "role": role, "cell": cell})

    def leave(self, value: float | None = None) -> None:
        """It backs `value` up, and returns to the parent."""
        self._add({"leave": value})

    def cut(self, action: Action) -> None:
        """It prunes the branch `action` of the node that it is in."""
        self._add({"cut": action})

    def _add(self, event: dict[str, Any]) -> None:
        # With one too many, Mazemind says that the search was too large.
        if len(self._events) <= MOST_EVENTS:
            self._events.append(event)


def messages(log: SearchLog) -> Iterator[str]:
    """The log as the protocol's `search` messages."""
    names = Names()

    def named(event: dict[str, Any]) -> dict[str, Any]:
        kind = next(iter(event))
        return {**event, kind: names.of(event[kind])} if kind in NAMING else event

    for start in range(0, len(log._events), EVENTS_A_MESSAGE):
        events = [named(event) for event in log._events[start : start + EVENTS_A_MESSAGE]]
        yield json.dumps({"type": "search", "events": events}, default=as_json, skipkeys=True)


def identity(node: object) -> object:
    """What equal nodes share, even those that hold a list and so cannot be hashed."""
    try:
        hash(node)
    except TypeError:
        return repr(node)
    return node


class Names:
    """A text for each node. Different nodes may print alike, and must not get the same one."""

    def __init__(self) -> None:
        self.names: dict[object, str] = {}
        self.taken: set[str] = set()

    def of(self, node: object) -> str:
        key = identity(node)
        if key not in self.names:
            name = str(node)
            self.names[key] = f"{name} #{len(self.names)}" if name in self.taken else name
            self.taken.add(name)
        return self.names[key]


def as_json(value: Any) -> Any:
    """Never raises, so that a bad event gets a message and does not cost the game."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return float(value) if hasattr(value, "__float__") else repr(value)
