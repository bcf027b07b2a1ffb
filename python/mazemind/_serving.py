"""An agent as a program, which the window and the commands play through the agent protocol."""

import json
import os
import sys
from collections.abc import Mapping
from typing import Any, TextIO

from ._agents import Agent, Ranges, act, declarations, end_game, keyword_defaults, wants_the_end
from ._core import Game, State, slider_range


def serve(agent: Agent, ranges: Ranges | None = None, *, changes: bool = True) -> None:
    """Plays `agent` for the Mazemind that started this program, until that has no more games.

    Its keyword arguments become sliders. `ranges` gives a number's least and greatest value, or a
    text's options. The agent looks ahead in this process, and what it prints stands beside its move.
    `changes=False` switches the window's tools off, for an agent that reads the walls from `game.map`.
    """
    parameters = declarations(keyword_defaults(agent), ranges or {}, usual_range)
    names = [parameter["name"] for parameter in parameters]
    wants = ["rolls", "next-game", *(["end"] if wants_the_end(agent) else []), *(["changes"] if changes else [])]
    ready = {"type": "ready", "protocol": 1, "parameters": parameters, "wants": wants}
    replies = take_standard_output()
    state: State | None = None
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "hello":
            state = None
            print(json.dumps(ready), file=replies, flush=True)
        elif message["type"] == "turn":
            state = caught_up(state, message)
            values = {name: message["parameters"][name] for name in names}
            for reply in act(agent, state, values, message.get("watched", False)):
                sys.stderr.flush()
                print(reply, file=replies, flush=True)
        elif message["type"] == "end" and state is not None and message["outcome"] != "error":
            end_game(agent, caught_up(state, message))


def usual_range(default: float) -> tuple[float, float]:
    least, most = slider_range(default)
    # A positive integer is mostly a depth or a count, for which 0 makes no sense.
    return 1 if isinstance(default, int) and default > 0 else least, most


def take_standard_output() -> TextIO:
    """Keeps standard output for the protocol, and sends whatever else is printed to standard error."""
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return replies


def caught_up(state: State | None, turn: Mapping[str, Any]) -> State:
    """Our copy of the game, played on to `turn`."""
    if "start" in turn:
        state = Game._restore(json.dumps(turn["start"])).start()
    if state is not None:
        for action, rolls in zip(turn["played"], turn["rolls"], strict=True):
            state = changed(state, turn)._after_rolls(action, rolls)
        state = changed(state, turn)
    if state is None or state.fields != turn["state"]:
        raise RuntimeError("this package cannot follow the game; install the same version as the Mazemind that plays")
    return state


def changed(state: State, turn: Mapping[str, Any]) -> State:
    """`state` after what the user changed at its tick."""
    for change in turn.get("changes", ()):
        if change["tick"] == state.tick:
            state = state._after_change(change["tool"], change["cell"], change["to"])
    return state
