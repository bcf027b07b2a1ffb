"""A starter agent for any Mazemind game, using only the standard library.

    mazemind watch pacman --agent 'exec:python3 examples/bot.py'

It looks `depth` moves ahead by minimax, asking Mazemind where each sequence of actions leads,
so it needs no rules of its own. Start by improving `Bot.rate`.
"""

import json
import sys
from collections import Counter
from typing import Any

Message = dict[str, Any]

WIN = 1_000_000.0
PARAMETERS = [
    {"name": "depth", "default": 3, "min": 1, "max": 6, "help": "How many moves to look ahead."},
    {"name": "boredom", "default": 1.0, "min": 0.0, "max": 5.0, "help": "The cost of each earlier visit."},
]


def send(message: Message) -> None:
    # Without the flush, the line would sit in a buffer until the clock ran out.
    print(json.dumps(message), flush=True)


def place(state: Message) -> str:
    """Where the player stands, or in a board game the whole position."""
    return json.dumps(state.get("pacman") or state.get("avatar") or state)


class Bot:
    def __init__(self, hello: Message) -> None:
        self.counts_rows_upwards = hello["game"] == "berkeley"
        self.rows = len(hello["level"]["map"])
        self.visits: Counter[str] = Counter()
        self.seat = 0
        self.boredom = 0.0
        self.searched: set[tuple[int, int]] = set()

    def rate(self, position: Message) -> float:
        """How good a position is for us. Outcomes and scores are the first player's."""
        state = position["state"]
        result = {"win": WIN, "loss": -WIN}.get(position["outcome"], 0.0)
        progress: float = result + 10 * (state["score"] - state["remaining"])
        return progress if self.seat == 0 else -progress

    def value(self, actions: str, depth: int) -> float:
        """The sum of the ratings along the best line after `actions`, so that sooner is better."""
        send({"type": "simulate", "actions": actions})
        position = json.loads(sys.stdin.buffer.readline())
        if cell := position["state"].get("pacman") or position["state"].get("avatar"):
            x, y = cell
            # Paint counts rows from the top, whatever the game's own fields do.
            self.searched.add((x, self.rows - 1 - y if self.counts_rows_upwards else y))
        here = self.rate(position) - self.boredom * self.visits[place(position["state"])]
        if depth == 1 or not position["legal"]:
            return here * depth
        choose = max if position["seat"] == self.seat else min
        return here + choose(self.value(actions + action, depth - 1) for action in position["legal"])

    def act(self, turn: Message) -> Message:
        self.seat, self.boredom = turn["seat"], turn["parameters"]["boredom"]
        self.visits[place(turn["state"])] += 1
        self.searched.clear()
        values = {action: self.value(action, turn["parameters"]["depth"]) for action in turn["legal"]}
        best = max(values, key=lambda action: values[action])
        return {"type": "act", "action": best, "values": values, "paint": {"searched": sorted(self.searched)}}


def main() -> None:
    while line := sys.stdin.buffer.readline():
        message = json.loads(line)
        if message["type"] == "hello":
            bot = Bot(message)
            send({"type": "ready", "protocol": 1, "parameters": PARAMETERS, "wants": ["next-game"]})
        elif message["type"] == "turn":
            send(bot.act(message))


if __name__ == "__main__":
    main()
