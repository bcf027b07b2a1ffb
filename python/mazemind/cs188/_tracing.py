"""Follows an unchanged `search.py`, through the calls that it makes to its problem and its heuristic."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from .._search_log import SearchLog, identity
from ._layout import Cell
from ._states import LETTERS

# Editions of the course have one name or the other.
SUCCESSOR_METHODS = ("getSuccessors", "expand")
MOST_DOTS_LISTED = 4

Successor = tuple[object, str, float]


class Tracer:
    """Notes what one search does with one problem. A heuristic's own searches are left out."""

    def __init__(self) -> None:
        self.problem: Any = None
        self.is_in_heuristic = False
        self.expansions: list[tuple[object, list[Successor]]] = []
        self.estimates: dict[object, float] = {}
        self.goals: list[object] = []

    def wrap_heuristics(self, modules: Iterable[ModuleType], chosen: object) -> None:
        for module in modules:
            for name, function in list(vars(module).items()):
                if callable(function) and (name.endswith("Heuristic") or name == chosen):
                    setattr(module, name, self.traced_heuristic(function))

    def traced_heuristic(self, heuristic: Callable[..., float]) -> Callable[..., float]:
        @functools.wraps(heuristic)
        def traced(*arguments: Any, **keywords: Any) -> float:
            is_outermost, self.is_in_heuristic = not self.is_in_heuristic, True
            try:
                value = heuristic(*arguments, **keywords)
            finally:
                self.is_in_heuristic = not is_outermost
            if is_outermost and arguments:
                self.estimates[identity(arguments[0])] = value
            return value

        return traced

    def follow(self, problem: Any) -> Any:
        """Begins again with `problem`, and gives it back with its methods traced."""
        self.problem, self.expansions, self.estimates, self.goals = problem, [], {}, []
        name = next(name for name in SUCCESSOR_METHODS if hasattr(problem, name))
        successors_of, is_goal = getattr(problem, name), problem.isGoalState

        def traced_successors(state: object) -> Any:
            successors = successors_of(state)
            if not self.is_in_heuristic and isinstance(successors, list | tuple):
                self.expansions.append((state, list(successors)))
            return successors

        def traced_goal_test(state: object) -> Any:
            result = is_goal(state)
            if result and not self.is_in_heuristic:
                self.goals.append(state)
            return result

        setattr(problem, name, traced_successors)
        problem.isGoalState = traced_goal_test
        return problem

    def log(self, function_name: str, height: int) -> SearchLog:
        """The search, in which the goal is the last node to be expanded, as in our own."""
        log = SearchLog()
        # The cost of each path by which a state has been generated and not yet expanded.
        paths: dict[object, list[float]] = defaultdict(list)

        def generate(state: object, direction: str | None, g: float) -> None:
            position, key = position_in(state), identity(state)
            cell = None if position is None else (position[0], height - 1 - position[1])
            action = LETTERS.get(str(direction))
            if self.estimates and key not in self.estimates and direction is not None:
                log.refuse(Node(key, state), "the heuristic is never asked about it", cell, action)
            else:
                paths[key].append(g)
                log.open(Node(key, state), action, cell, g, self.estimates.get(key))

        generate(self.problem.getStartState(), None, 0)
        goal: list[tuple[object, list[Successor]]] = [(state, []) for state in self.goals[-1:]]
        for state, successors in itertools.chain(self.expansions, goal):
            node = Node(identity(state), state)
            log.expand(node)
            g = take_path(paths[node.key], function_name)
            for successor, direction, cost in successors:
                generate(successor, direction, g + cost)
        for state, _ in goal:
            log.goal(Node(identity(state), state))
        return log


def take_path(costs: list[float], function_name: str) -> float:
    """Removes the path to a state that this kind of search would expand."""
    name = function_name.lower()
    if not costs:
        return 0
    if name.startswith(("dfs", "depth")):
        return costs.pop()
    return costs.pop(0 if name.startswith(("bfs", "breadth")) else costs.index(min(costs)))


@dataclass(frozen=True, eq=False)
class Node:
    """A student's state, which prints as what it holds besides Pac-Man's position."""

    key: object
    state: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        if is_position(self.state) or not isinstance(self.state, tuple | list):
            return str(self.state)
        return " ".join(map(describe, self.state))


def describe(part: Any) -> str:
    if hasattr(part, "asList"):
        dots = part.asList()
        return str(dots) if len(dots) <= MOST_DOTS_LISTED else f"{len(dots)} dots"
    return str(sorted(part, key=repr) if isinstance(part, set | frozenset) else part)


def is_position(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(type(part) in (int, float) for part in value)


def position_in(state: Any) -> Cell | None:
    """Pac-Man's position is the state, or the first of its parts that is one."""
    parts = state if isinstance(state, tuple | list) else getattr(state, "__dict__", {}).values()
    return next((tuple(part) for part in [state, *parts] if is_position(part)), None)
