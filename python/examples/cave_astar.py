"""A rock-safe A* for the cave, to step through and to improve.

    mazemind watch cave --level rockfall --agent 'exec:python3 python/examples/cave_astar.py'

On every tick it searches for the nearest gem, or for the exit once it has enough. It does not look
out for monsters: that is yours to add.
"""

import heapq
from typing import Any

import mazemind

Cell = tuple[int, int]

STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
# A rock's height is given in fifths of a cell.
FIFTHS = 5


def obstacles(cave: dict[str, Any], rock_safe: bool) -> dict[Cell, str]:
    """The cells to keep out of, each with the reason."""
    tiles, reasons = cave["tiles"], {}
    for x, top in cave["rocks"]:
        # A rock that is loose, or is dug loose, falls down through all the empty cells below it.
        y = top // FIFTHS + 1
        while rock_safe and y < len(tiles) and tiles[y][x] != "w":
            reasons[x, y] = "under a rock"
            if tiles[y][x] != "-":
                break
            y += 1
    for x, top in cave["rocks"]:
        reasons[x, top // FIFTHS] = "a rock"
    return reasons


def cells_with(letter: str, tiles: list[str]) -> set[Cell]:
    return {(x, y) for y, row in enumerate(tiles) for x, tile in enumerate(row) if tile == letter}


def search(
    start: Cell, goals: set[Cell], floor: set[Cell], blocked: dict[Cell, str], log: mazemind.SearchLog
) -> tuple[str, int]:
    """The moves of a shortest path to the nearest goal, if there is one, and the number of cells expanded."""

    def h(cell: Cell) -> int:
        return min(abs(cell[0] - x) + abs(cell[1] - y) for x, y in goals)

    # Entries are (f, h, cell, moves), so of equal f the one nearest a goal comes out first.
    frontier = [(h(start), h(start), start, "")]
    log.open(start, cell=start, g=0, h=h(start))
    closed = set()
    while frontier:
        _, _, cell, moves = heapq.heappop(frontier)
        if cell in closed:
            continue
        closed.add(cell)
        log.expand(cell)
        if cell in goals:
            log.goal(cell)
            return moves, len(closed)
        for action, (dx, dy) in STEPS.items():
            successor, g = (cell[0] + dx, cell[1] + dy), len(moves) + 1
            if successor in blocked:
                log.refuse(successor, blocked[successor], cell=successor, action=action)
            elif successor in floor and successor not in closed:
                heapq.heappush(frontier, (g + h(successor), h(successor), successor, moves + action))
                log.open(successor, action, cell=successor, g=g, h=h(successor))
    return "", len(closed)


def agent(state: mazemind.State, rock_safe: bool = True) -> mazemind.Move:
    cave = state.fields
    tiles, blocked = cave["tiles"], obstacles(cave, rock_safe)
    floor = set().union(*(cells_with(letter, tiles) for letter in "-.xe"))
    goals = cells_with("x" if state.remaining > 0 else "e", tiles) - blocked.keys()
    log = mazemind.SearchLog()
    x, y = cave["avatar"]
    moves, expanded = search((x, y), goals, floor, blocked, log) if goals else ("", 0)
    print(f"Steps to the nearest goal: {len(moves)}" if moves else "No safe path")
    path = [(x, y)]
    for action in moves:
        path.append((path[-1][0] + STEPS[action][0], path[-1][1] + STEPS[action][1]))
    return mazemind.Move(moves[:1] or "N", paint={"path": path}, states=expanded, search=log)


if __name__ == "__main__":
    mazemind.serve(agent)
