"""A student's agent, called in the order in which the course's games call it."""

import itertools
import sys
from typing import Any

from .._agents import Move
from .._core import Game, State
from ._project import Project
from ._states import LETTERS, Course, GameState
from ._tracing import Tracer


class Episode:
    """One game of one instance. Its methods run with the project imported."""

    def __init__(self, instance: Any, course: Course, start: State) -> None:
        self.instance = instance
        self.course = course
        if hasattr(instance, "registerInitialState"):
            instance.registerInitialState(self.seen(start))

    def seen(self, state: State) -> GameState:
        # The course's games end only in a win or a loss, and its agents expect no other end.
        return GameState(self.course, state._without_tick_limit())

    def act(self, state: State) -> str:
        observation = self.seen(state)
        if hasattr(self.instance, "observationFunction"):
            observation = self.instance.observationFunction(observation)
        direction = self.instance.getAction(observation)
        if direction not in LETTERS:
            raise ValueError(f"`getAction` must return a direction such as 'North', not {direction!r}")
        return LETTERS[direction]

    def end(self, state: State) -> None:
        if hasattr(self.instance, "final"):
            self.instance.final(self.seen(state))


class Player:
    """Instances of the student's class, which last from game to game as they do in the course."""

    def __init__(self, project: Project, kind: Any, arguments: dict[str, object], training: int) -> None:
        self.project = project
        self.kind = kind
        self.arguments = arguments
        self.training = training
        with project.imported():
            # Making one now shows its depth, and reports a wrong option at once.
            self.unused = [kind(**arguments)]
        self.depth = project.depth_of(self.unused[0])
        self.instances: dict[object, Any] = {}
        self.episode: Episode | None = None
        self.expected: tuple[int, int | None] | None = None

    def act(self, state: State, depth: int | None) -> str | Move:
        with self.project.imported():
            is_new = self.episode is None or (state.tick, depth) != self.expected
            self.expected = (state.tick + 1, depth)
            if self.episode is not None and not is_new:
                return self.episode.act(state)
            return self.begin(state, depth)

    def begin(self, state: State, depth: int | None) -> str | Move:
        """The first move of a game, in which a search agent makes its search."""
        course, module = Course(self.project.game_module, state.game), sys.modules[self.kind.__module__]
        if not issubclass(self.kind, getattr(module, "SearchAgent", ())):
            self.episode = Episode(self.instance(course, state.game, depth), course, state)
            return self.episode.act(state)
        tracer = Tracer(state._is_watched())
        with tracer.following_heuristics([module, module.search], self.arguments.get("heuristic")):
            # The course's search agents play one game only, and look up their heuristic when they are made.
            instance = self.kind(**self.arguments)
            if make_problem := getattr(instance, "searchType", None):
                instance.searchType = lambda state: tracer.follow(make_problem(state))
            self.episode = Episode(instance, course, state)
        log = tracer.log(str(self.arguments.get("fn", "")), course.layout.height)
        return Move(self.episode.act(state), states=tracer.count(), search=log)

    def end_game(self, state: State) -> None:
        episode, self.episode = self.episode, None
        if episode is not None:
            with self.project.imported():
                episode.end(state)

    def instance(self, course: Course, game: Game, depth: int | None) -> Any:
        """Each depth has an instance, and so has each level that an agent is trained on."""
        key = (depth, repr((game.map, game.rules)) if self.training else None)
        if key not in self.instances:
            if self.unused and depth == self.depth:
                instance = self.unused.pop()
            else:
                instance = self.kind(**self.arguments | ({} if depth is None else {"depth": str(depth)}))
            train(instance, course, game, self.training)
            self.instances[key] = instance
        return self.instances[key]


def train(instance: Any, course: Course, game: Game, episodes: int) -> None:
    """Plays games that nobody sees. Their ghosts draw sampled random numbers, never those of a real game."""
    samples = itertools.count()
    for _ in range(episodes):
        state = game.start()
        episode = Episode(instance, course, state)
        while state.outcome is None:
            state = state.child(episode.act(state), next(samples))
        episode.end(state)
