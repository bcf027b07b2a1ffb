"""Agents as a student would write them."""

import game

print("imported", game.__name__)


class MinimaxAgent:
    def __init__(self, depth="2"):
        self.depth = int(depth)

    def value(self, state, agent, depth):
        if agent == state.getNumAgents():
            agent, depth = 0, depth - 1
        if depth == 0 or state.isWin() or state.isLose():
            return state.getScore()
        children = [state.generateSuccessor(agent, action) for action in state.getLegalActions(agent)]
        return (min if agent else max)(self.value(child, agent + 1, depth) for child in children)

    def getAction(self, state):
        return max(state.getLegalActions(), key=lambda a: self.value(state.generateSuccessor(0, a), 1, self.depth))


class TellingAgent:
    def getAction(self, state):
        raise LookupError(state)
