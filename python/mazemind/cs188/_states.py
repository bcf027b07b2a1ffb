"""Our states behind the method names that the course gives its `GameState`."""

from functools import cached_property
from typing import Any

from .._core import Game, State
from ._layout import Cell, Layout, capsules, grid

LETTERS = {"North": "N", "South": "S", "East": "E", "West": "W", "Stop": "."}
DIRECTIONS = {letter: direction for direction, letter in LETTERS.items()}
# The course prints Pac-Man as an open mouth.
MOUTHS = {"N": "v", "S": "^", "W": ">", "E": "<", ".": "<"}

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
        self.layout = Layout(module, game)

    def agent_state(self, start: list[float], place: list[float], direction: str, is_pacman: bool) -> Any:
        agent = self.module.AgentState(self.module.Configuration(tuple(start), "Stop"), is_pacman)
        agent.configuration = self.module.Configuration(tuple(place), direction)
        return agent


class GameState:
    """What a course's agent is given. Agent 0 is Pac-Man, and the ghosts follow."""

    def __init__(self, course: Course, state: State, score_change: int = 0) -> None:
        self._course = course
        self._state = state
        self._score_change = score_change

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self._state.fields

    @cached_property
    def _food(self) -> Any:
        layout = self._course.layout
        return grid(self._course.module, layout.width, layout.height, self._fields["dot_cells"])

    @cached_property
    def data(self) -> "GameStateData":
        return GameStateData(self)

    def getLegalActions(self, agentIndex: int = 0) -> list[str]:
        letters = self._state.legal_moves(agentIndex)
        return [direction for direction in self._course.order if LETTERS[direction] in letters]

    def generateSuccessor(self, agentIndex: int, action: str) -> "GameState":
        successor = self._state.after_move(agentIndex, LETTERS.get(action, action))
        return GameState(self._course, successor, successor.score - self._state.score)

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

    def getCapsules(self) -> list[Cell]:
        return capsules(self._fields)

    def getNumFood(self) -> int:
        return self._state.remaining

    def getFood(self) -> Any:
        return self._food

    def getWalls(self) -> Any:
        return self._course.layout.walls

    def hasFood(self, x: int, y: int) -> bool:
        return bool(self._food[x][y])

    def hasWall(self, x: int, y: int) -> bool:
        return bool(self._course.layout.walls[x][y])

    def deepCopy(self) -> "GameState":
        return GameState(self._course, self._state)

    def __deepcopy__(self, _memo: object) -> "GameState":
        return self.deepCopy()

    def __eq__(self, other: object) -> bool:
        """States of games with different seeds can be equal, or a table of Q-values would never be used again."""
        if not isinstance(other, GameState) or hash(self) != hash(other):
            return False
        return self._state == other._state or self._fields == other._fields

    def __hash__(self) -> int:
        return hash(self._state)

    def __str__(self) -> str:
        layout = self._course.layout
        letters = dict.fromkeys(map(tuple, self._fields["dot_cells"]), ".")
        letters[self.getPacmanPosition()] = MOUTHS[self._fields["heading"]]
        letters |= {(int(x + 0.5), int(y + 0.5)): "G" for x, y in self.getGhostPositions()}
        letters |= dict.fromkeys(self.getCapsules(), "o")
        rows = (
            "".join(letters.get((x, y), "%" if layout.walls[x][y] else " ") for x in range(layout.width))
            for y in reversed(range(layout.height))
        )
        return "\n".join([*rows, f"Score: {self._state.score}", ""])


class GameStateData:
    """The course's own record of a state, for agents that reach past the methods."""

    def __init__(self, state: GameState) -> None:
        self._of = state
        self.score = state._state.score
        self.scoreChange = state._score_change
        self.food = state.getFood()
        self.capsules = state.getCapsules()
        self.agentStates = [state.getPacmanState(), *state.getGhostStates()]
        self.layout = state._course.layout
        self._win = state.isWin()
        self._lose = state.isLose()

    def deepCopy(self) -> "GameStateData":
        return self._of.deepCopy().data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameStateData) and self._of == other._of

    def __hash__(self) -> int:
        return hash(self._of)

    def __str__(self) -> str:
        return str(self._of)
