"""A search as a student might write it for the course."""

import heapq
import itertools


def nullHeuristic(state, problem=None):
    return 0


def astar(problem, heuristic=nullHeuristic):
    age, closed = itertools.count(), []
    frontier = [(0, next(age), problem.getStartState(), [], 0)]
    while True:
        _, _, state, actions, g = heapq.heappop(frontier)
        if problem.isGoalState(state):
            return actions
        if state not in closed:
            closed.append(state)
            for successor, action, cost in problem.getSuccessors(state):
                f = g + cost + heuristic(successor, problem)
                heapq.heappush(frontier, (f, next(age), successor, [*actions, action], g + cost))


def chatty(problem, heuristic):
    print(problem.isGoalState(problem.getStartState()), problem.getSuccessors(problem.getStartState()))
    return astar(problem, heuristic)


def early(problem, heuristic):
    frontier = [(problem.getStartState(), [])]
    for state, actions in frontier:
        for successor, action, _ in problem.getSuccessors(state):
            if problem.isGoalState(successor):
                return [*actions, action]
            frontier.append((successor, [*actions, action]))
