"""Follows an unchanged `search.py`, through the calls that it makes to its problem and its heuristic."""

import contextlib
import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from .._search_log import SearchLog
from ._layout import Cell
from ._states import LETTERS

# Editions of the course have one name or the other.
SUCCESSOR_METHODS = ("getSuccessors", "expand")
MOST_DOTS_LISTED = 4

Successor = tuple[object, str, float]


@dataclass(frozen=True)
class Node:
    """A student's state, which prints as what it holds besides Pac-Man's position."""

    number: int
    state: object = field(compare=False)

    def __str__(self) -> str:
        if is_position(self.state) or not isinstance(self.state, tuple | list):
            return str(self.state)
        return " ".join(map(describe, self.state))


class Tracer:
    """Notes what one search does with one problem, if it is watched. A heuristic's own searches are left out."""

    def __init__(self, is_watched: bool) -> None:
        self.is_watched = is_watched
        self.problem: Any = None
        self.is_in_heuristic = False
        self.nodes: dict[object, Node] = {}
        self.expansions: list[tuple[Node, list[Successor]]] = []
        self.estimates: dict[Node, float] = {}
        # Each node that was tested and is no goal, with the number of expansions before its first test.
        self.non_goals: dict[Node, int] = {}
        self.goal: Node | None = None

    def node(self, state: object) -> Node:
        """Hashes `state` only once, since the course's grids are slow to hash."""
        new = Node(len(self.nodes), state)
        try:
            return self.nodes.setdefault(state, new)
        except TypeError:
            return self.nodes.setdefault(repr(state), new)

    @contextlib.contextmanager
    def following_heuristics(self, modules: Iterable[ModuleType], chosen: object) -> Iterator[None]:
        heuristics = [
            (module, name, function)
            for module in modules
            for name, function in vars(module).items()
            if self.is_watched and callable(function) and (name.endswith("Heuristic") or name == chosen)
        ]
        for module, name, function in heuristics:
            setattr(module, name, self.traced_heuristic(function))
        try:
            yield
        finally:
            for module, name, function in heuristics:
                setattr(module, name, function)

    def traced_heuristic(self, heuristic: Callable[..., float]) -> Callable[..., float]:
        @functools.wraps(heuristic)
        def traced(*arguments: Any, **keywords: Any) -> float:
            is_outermost, self.is_in_heuristic = not self.is_in_heuristic, True
            try:
                value = heuristic(*arguments, **keywords)
            finally:
                self.is_in_heuristic = not is_outermost
            if is_outermost and arguments:
                self.estimates[self.node(arguments[0])] = value
            return value

        return traced

    def follow(self, problem: Any) -> Any:
        """Gives `problem` back with its methods traced."""
        self.problem = problem
        if not self.is_watched:
            return problem
        name = next(name for name in SUCCESSOR_METHODS if hasattr(problem, name))
        successors_of, is_goal = getattr(problem, name), problem.isGoalState

        def traced_successors(state: object) -> Any:
            successors = successors_of(state)
            if not self.is_in_heuristic and isinstance(successors, list | tuple):
                self.expansions.append((self.node(state), list(successors)))
            return successors

        def traced_goal_test(state: object) -> Any:
            result = is_goal(state)
            if result and not self.is_in_heuristic:
                self.goal = self.node(state)
            elif not self.is_in_heuristic:
                self.non_goals.setdefault(self.node(state), len(self.expansions))
            return result

        setattr(problem, name, traced_successors)
        problem.isGoalState = traced_goal_test
        return problem

    def count(self) -> int | None:
        """The nodes expanded, which the course's problems count for themselves."""
        return getattr(self.problem, "_expanded", len(self.expansions) or None)

    def tests_on_generation(self) -> bool:
        """A search that tests for the goal on expansion goes on to expand each new node that it has tested."""
        first = {node: index for index, (node, _) in reversed(list(enumerate(self.expansions)))}
        return any(first.get(node, len(self.expansions) + 1) > index for node, index in self.non_goals.items())

    def log(self, function_name: str, height: int) -> SearchLog | None:
        """The search, in which the goal is the last node to be expanded, as in our own."""
        if not self.is_watched or self.problem is None:
            return None
        log = SearchLog()
        # The cost of each path by which a state has been generated and not yet expanded.
        paths: dict[Node, list[float]] = defaultdict(list)
        early_goal = self.goal if self.tests_on_generation() else None

        def generate(node: Node, direction: str | None, g: float) -> None:
            position = position_in(node.state)
            cell = None if position is None else (position[0], height - 1 - position[1])
            action = LETTERS.get(str(direction))
            if direction is not None and node == early_goal:
                log.refuse(node, "it is the goal, and the search stops", cell, action)
            elif direction is not None and self.estimates and node not in self.estimates:
                log.refuse(node, "the heuristic is never asked about it", cell, action)
            else:
                paths[node].append(g)
                log.open(node, action, cell, g, self.estimates.get(node))

        generate(self.node(self.problem.getStartState()), None, 0)
        previous = None
        for node, successors in self.expansions:
            # A call that only prints a state's successors again, as the course suggests, is no expansion.
            if paths[node] and node != previous:
                log.expand(node)
                g = take_path(paths[node], function_name)
                for successor, direction, cost in successors:
                    generate(self.node(successor), direction, g + cost)
            previous = node
        if self.goal is not None and paths[self.goal]:
            log.expand(self.goal)
            log.goal(self.goal)
        return log


def take_path(costs: list[float], function_name: str) -> float:
    """Removes the path to a state that this kind of search would expand."""
    name = function_name.lower()
    if name.startswith(("dfs", "depth")):
        return costs.pop()
    return costs.pop(0 if name.startswith(("bfs", "breadth")) else costs.index(min(costs)))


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
