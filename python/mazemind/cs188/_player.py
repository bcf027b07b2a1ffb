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
        self.tracer = Tracer()
        with project.imported():
            module = sys.modules[kind.__module__]
            if hasattr(module, "SearchAgent"):
                self.tracer.wrap_heuristics([module, module.search], arguments.get("heuristic"))
            # Making one now shows its depth, and reports a wrong option at once.
            self.unused = [kind(**arguments)]
        self.depth = project.depth_of(self.unused[0])
        self.instances: dict[object, Any] = {}
        self.episode: Episode | None = None
        self.expected: tuple[int, int | None] | None = None

    def act(self, state: State, depth: int | None) -> str | Move:
        with self.project.imported():
            if self.episode is None or (state.tick, depth) != self.expected:
                course = Course(self.project.game_module, state.game)
                self.episode = Episode(self.instance(course, state.game, depth), course, state)
            self.expected = (state.tick + 1, depth)
            action, tracer = self.episode.act(state), self.tracer
            if tracer.problem is None:
                return action
            log = tracer.log(str(self.arguments.get("fn", "")), self.episode.course.layout.height)
            tracer.problem = None
            return Move(action, states=len(tracer.expansions), search=log)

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
            if hasattr(instance, "searchType"):
                return self.traced(instance)
            train(instance, course, game, self.training)
            self.instances[key] = instance
        return self.instances[key]

    def traced(self, instance: Any) -> Any:
        """The course's search agents play one game only, so this one is not kept."""
        make_problem = instance.searchType
        instance.searchType = lambda state: self.tracer.follow(make_problem(state))
        return instance


def train(instance: Any, course: Course, game: Game, episodes: int) -> None:
    """Plays games that nobody sees. Their ghosts roll sampled dice, which are never a real game's."""
    samples = itertools.count()
    for _ in range(episodes):
        state = game.start()
        episode = Episode(instance, course, state)
        while state.outcome is None:
            state = state.child(episode.act(state), next(samples))
        episode.end(state)
