"""Learning agents as a student would write them."""

import collections
import random


class PacmanQAgent:
    """Tabular Q-learning, which explores and learns only in its training games."""

    def __init__(self, numTraining=0):
        self.games_to_learn_from = int(numTraining)
        self.values = collections.defaultdict(float)
        self.random = random.Random(0)

    def registerInitialState(self, state):
        self.last = None

    def observationFunction(self, state):
        if self.last is not None and self.games_to_learn_from > 0:
            before, _ = self.last
            future = max((self.values[state, action] for action in state.getLegalActions()), default=0)
            self.values[self.last] = state.getScore() - before.getScore() + future
        return state

    def getAction(self, state):
        actions = state.getLegalActions()
        if self.last is not None and self.games_to_learn_from > 0 and self.random.random() < 0.3:
            action = self.random.choice(actions)
        else:
            action = max(actions, key=lambda action: self.values[state, action])
        self.last = state, action
        return action

    def final(self, state):
        self.observationFunction(state)
        self.games_to_learn_from -= 1


class DiaryAgent:
    """Stands still, and writes down each call."""

    def write(self, line):
        with open("diary.txt", "a") as diary:
            print(line, file=diary)

    def registerInitialState(self, state):
        self.write("start")

    def observationFunction(self, state):
        self.write("observe")
        return "the observation"

    def getAction(self, observation):
        self.write(f"act on {observation}")
        return "Stop"

    def final(self, state):
        self.write(f"final {state.getScore():.0f}")
