"""A level as the course describes one."""

import copy
import random
from typing import Any

from .._core import Game

Cell = tuple[int, int]

# The most that the rule `ghosts` allows.
ALL_GHOSTS = "16"


def grid(module: Any, width: int, height: int, cells: list[list[int]]) -> Any:
    """A `Grid` of the student's own `game.py`, which is true at `cells`."""
    made = module.Grid(width, height, False)
    for x, y in cells:
        made[x][y] = True
    return made


def capsules(fields: dict[str, Any]) -> list[Cell]:
    """From the bottom row up, which is how the course reads a layout."""
    return sorted(((x, y) for x, y in fields["capsule_cells"]), key=lambda cell: cell[::-1])


class Layout:
    """The board before the first move, under the names of the course's `Layout`. Its y grows upwards."""

    def __init__(self, module: Any, game: Game) -> None:
        self.layoutText = game.map
        # The course's layout has every ghost of the text, however many of them play.
        start = Game._load(game.name, None, "\n".join(game.map), [("ghosts", ALL_GHOSTS)], 0, None).start()
        fields = start.fields
        _, self.height, self.width = game._observation_shape()
        # The first plane of an observation is the walls, row by row from the top.
        walls = start._observation()[: self.width * self.height]
        rows_and_columns = (divmod(index, self.width) for index, is_wall in enumerate(walls) if is_wall)
        self.walls = grid(module, self.width, self.height, [[x, self.height - 1 - row] for row, x in rows_and_columns])
        self.food = grid(module, self.width, self.height, fields["dot_cells"])
        self.totalFood = start.remaining
        self.capsules = capsules(fields)
        self.numGhosts = len(fields["ghosts"])
        self.agentPositions = [(True, tuple(fields["pacman"])), *((False, tuple(home)) for home in fields["ghosts"])]

    def getNumGhosts(self) -> int:
        return self.numGhosts

    def isWall(self, pos: Cell) -> bool:
        return bool(self.walls[pos[0]][pos[1]])

    def getRandomLegalPosition(self) -> Cell:
        return random.choice([(x, y) for x in range(self.width) for y in range(self.height) if not self.walls[x][y]])

    def getRandomCorner(self) -> Cell:
        return random.choice(self._corners())

    def getFurthestCorner(self, pacPos: Cell) -> Cell:
        x, y = pacPos
        return max(self._corners(), key=lambda corner: (abs(corner[0] - x) + abs(corner[1] - y), corner))

    def _corners(self) -> list[Cell]:
        return [(x, y) for x in (1, self.width - 2) for y in (1, self.height - 2)]

    def deepCopy(self) -> "Layout":
        return copy.deepcopy(self)

    def __str__(self) -> str:
        return "\n".join(self.layoutText)
