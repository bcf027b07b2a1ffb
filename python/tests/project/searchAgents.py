"""A stand-in for the course's search agent, with one problem whose states cannot be hashed."""

import search

STEPS = {"North": (0, 1), "South": (0, -1), "East": (1, 0), "West": (-1, 0)}


class SearchAgent:
    def __init__(self, fn, prob, heuristic):
        function, estimate = getattr(search, fn), globals().get(heuristic) or getattr(search, heuristic)
        self.searchFunction = lambda problem: function(problem, heuristic=estimate)
        self.searchType = globals()[prob]

    def registerInitialState(self, state):
        self.actions = iter(self.searchFunction(self.searchType(state)))

    def getAction(self, state):
        return next(self.actions)


class DotsProblem:
    def __init__(self, state):
        self.walls, food = state.getWalls(), state.getFood()
        dots = [(x, y) for x, column in enumerate(food) for y, has_dot in enumerate(column) if has_dot]
        self.start = (state.getPacmanPosition(), dots)

    def getStartState(self):
        return self.start

    def isGoalState(self, state):
        return not state[1]

    def getSuccessors(self, state):
        (x, y), dots = state
        print("expanded", x, y)
        cells = {action: (x + dx, y + dy) for action, (dx, dy) in STEPS.items() if not self.walls[x + dx][y + dy]}
        return [((cell, [dot for dot in dots if dot != cell]), action, 1) for action, cell in cells.items()]


def farthest(state, problem):
    (x, y), dots = state
    return max((abs(x - dot[0]) + abs(y - dot[1]) for dot in dots), default=0)


def tripledHeuristic(state, problem):
    return 3 * farthest(state, problem)
