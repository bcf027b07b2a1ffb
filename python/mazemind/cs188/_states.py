"""Our states behind the method names that the course gives its `GameState`."""

from functools import cached_property
from types import SimpleNamespace
from typing import Any

from .._core import Game, State

LETTERS = {"North": "N", "South": "S", "East": "E", "West": "W", "Stop": "."}
DIRECTIONS = {letter: direction for direction, letter in LETTERS.items()}

Point = tuple[float, float]


class Course:
    """One layout, with the types of the student's own `game.py`. Its y grows upwards."""

    def __init__(self, module: Any, game: Game) -> None:
        if game.name != "berkeley":
            raise ValueError(f"a CS188 agent plays `berkeley`, not `{game.name}`")
        self.module = module
        # Editions of the course list the directions in different orders, which settle its ties.
        self.order = [direction for direction, _ in module.Actions._directionsAsList]
        self.start = game.start().fields
        _, self.height, self.width = game._observation_shape()
        # The first plane of an observation is the walls, row by row from the top.
        walls = game.start()._observation()[: self.width * self.height]
        rows_and_columns = (divmod(index, self.width) for index, is_wall in enumerate(walls) if is_wall)
        self.walls = self.grid([[x, self.height - 1 - row] for row, x in rows_and_columns])
        self.layout = SimpleNamespace(width=self.width, height=self.height, walls=self.walls)

    def grid(self, cells: list[list[int]]) -> Any:
        grid = self.module.Grid(self.width, self.height, False)
        for x, y in cells:
            grid[x][y] = True
        return grid

    def agent_state(self, start: list[float], place: list[float], direction: str, is_pacman: bool) -> Any:
        agent = self.module.AgentState(self.module.Configuration(tuple(start), "Stop"), is_pacman)
        agent.configuration = self.module.Configuration(tuple(place), direction)
        return agent


class GameState:
    """What a course's agent is given. Agent 0 is Pac-Man, and the ghosts follow."""

    def __init__(self, course: Course, state: State) -> None:
        self._course = course
        self._state = state

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self._state.fields

    @cached_property
    def _food(self) -> Any:
        return self._course.grid(self._fields["dot_cells"])

    @cached_property
    def data(self) -> SimpleNamespace:
        """The course's own record, for agents that reach past the methods."""
        return SimpleNamespace(
            score=self._state.score,
            food=self._food,
            capsules=self.getCapsules(),
            agentStates=[self.getPacmanState(), *self.getGhostStates()],
            layout=self._course.layout,
            _win=self.isWin(),
            _lose=self.isLose(),
        )

    def getLegalActions(self, agentIndex: int = 0) -> list[str]:
        letters = self._state.legal_moves(agentIndex)
        return [direction for direction in self._course.order if LETTERS[direction] in letters]

    def generateSuccessor(self, agentIndex: int, action: str) -> "GameState":
        return GameState(self._course, self._state.after_move(agentIndex, LETTERS.get(action, action)))

    def getLegalPacmanActions(self) -> list[str]:
        return self.getLegalActions(0)

    def generatePacmanSuccessor(self, action: str) -> "GameState":
        return self.generateSuccessor(0, action)

    # Some years' editions have these names instead.
    getNextState = generateChild = generateSuccessor
    getPacmanNextState = generatePacmanSuccessor

    def getNumAgents(self) -> int:
        return self._state.movers

    def getScore(self) -> float:
        return float(self._state.score)

    def isWin(self) -> bool:
        return self._state.outcome == "win"

    def isLose(self) -> bool:
        return self._state.outcome == "loss"

    def getPacmanPosition(self) -> Point:
        x, y = self._fields["pacman"]
        return x, y

    def getPacmanState(self) -> Any:
        heading = DIRECTIONS[self._fields["heading"]]
        return self._course.agent_state(self._course.start["pacman"], self._fields["pacman"], heading, True)

    def getGhostPosition(self, agentIndex: int) -> Point:
        x, y = self._fields["ghosts"][self._ghost(agentIndex)]
        return x, y

    def getGhostPositions(self) -> list[Point]:
        return [(x, y) for x, y in self._fields["ghosts"]]

    def getGhostState(self, agentIndex: int) -> Any:
        ghost = self._ghost(agentIndex)
        start, place = self._course.start["ghosts"][ghost], self._fields["ghosts"][ghost]
        heading = DIRECTIONS[self._fields["ghost_headings"][ghost]]
        state = self._course.agent_state(start, place, heading, False)
        state.scaredTimer = self._fields["scared"][ghost]
        return state

    def getGhostStates(self) -> list[Any]:
        return [self.getGhostState(index) for index in range(1, self.getNumAgents())]

    def _ghost(self, agentIndex: int) -> int:
        if not 1 <= agentIndex < self.getNumAgents():
            raise ValueError(f"agent {agentIndex} is not a ghost")
        return agentIndex - 1

    def getCapsules(self) -> list[Point]:
        """From the bottom row up, which is how the course reads a layout."""
        return sorted(((x, y) for x, y in self._fields["capsule_cells"]), key=lambda cell: cell[::-1])

    def getNumFood(self) -> int:
        return self._state.remaining

    def getFood(self) -> Any:
        return self._food

    def getWalls(self) -> Any:
        return self._course.walls

    def hasFood(self, x: int, y: int) -> bool:
        return bool(self._food[x][y])

    def hasWall(self, x: int, y: int) -> bool:
        return bool(self._course.walls[x][y])

    def deepCopy(self) -> "GameState":
        return GameState(self._course, self._state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameState) and self._state == other._state

    def __hash__(self) -> int:
        return hash(self._state)
