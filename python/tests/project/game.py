"""A stand-in for the few of the course's types that the adapter uses."""


class Actions:
    _directionsAsList = tuple((name, None) for name in ["West", "Stop", "East", "North", "South"])


class Grid(list):
    def __init__(self, width, height, value):
        super().__init__([value] * height for _ in range(width))


class Configuration:
    def __init__(self, pos, direction):
        self.pos, self.direction = pos, direction


class AgentState:
    def __init__(self, start, is_pacman):
        self.start, self.isPacman = start, is_pacman
