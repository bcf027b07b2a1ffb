"""Connect Four as a PettingZoo environment, with the spaces of PettingZoo's own."""

import operator
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .._games import load
from ._pictures import RENDER_MODES, check_render_mode, rgb_array

Observation = dict[str, NDArray[np.int8]]

PLAYERS = ["player_0", "player_1"]
ROWS, COLUMNS = 6, 7
FIRST_PLAYERS_REWARD = {"win": 1, "loss": -1, "draw": 0, "timeout": 0}


class ConnectFourEnv(AECEnv[str, Any, Any]):
    """An action is a column from 0. An observation has the player's own discs, then the other's."""

    metadata = {  # noqa: RUF012
        "name": "mazemind_connect_four_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        check_render_mode(render_mode)
        self.render_mode = render_mode
        self.possible_agents = list(PLAYERS)
        self.observation_spaces = {player: observation_space() for player in PLAYERS}
        self.action_spaces = {player: gymnasium.spaces.Discrete(COLUMNS) for player in PLAYERS}
        self._options = options
        self._game = load("connect-four", **options)
        self._has_openings = self._game.rules["opening"] > 0
        self._seeds = np.random.default_rng()

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # Only a random opening depends on the seed.
        if self._has_openings:
            if seed is None:
                seed = int(self._seeds.integers(2**62))
            else:
                self._seeds = np.random.default_rng(seed)
            self._game = load("connect-four", **{**self._options, "seed": seed})
        self._state = self._game.start()
        self.agents = list(PLAYERS)
        self.agent_selection = PLAYERS[0]
        self.rewards = dict.fromkeys(PLAYERS, 0)
        self._cumulative_rewards = dict.fromkeys(PLAYERS, 0)
        self.terminations = dict.fromkeys(PLAYERS, self._state.outcome is not None)
        self.truncations = dict.fromkeys(PLAYERS, False)
        self.infos = {player: {} for player in PLAYERS}

    def observe(self, agent: str) -> Observation:
        state = self._state
        discs = state._observation()
        planes = np.ndarray((2, ROWS, COLUMNS), np.int8, discs)
        mask = bytearray(COLUMNS)
        if agent == PLAYERS[state.player]:
            for letter in state.legal_actions():
                mask[int(letter) - 1] = 1
        else:
            planes = planes[::-1]
        return {"observation": planes.transpose(1, 2, 0).copy(), "action_mask": np.ndarray(COLUMNS, np.int8, mask)}

    def step(self, action: int | None) -> None:
        player = self.agent_selection
        if self.terminations[player] or self.truncations[player]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError("the game goes on, so the action must be a column from 0 to 6")
        try:
            self._state = self._state.child(operator.index(action) + 1)
        except ValueError:
            raise ValueError(f"column {action} is full or off the board; choose from the action mask") from None
        self.agent_selection = PLAYERS[self._state.player]
        outcome = self._state.outcome
        if outcome is not None:
            reward = FIRST_PLAYERS_REWARD[outcome]
            self.rewards = {PLAYERS[0]: reward, PLAYERS[1]: -reward}
            self._accumulate_rewards()
            self.truncations = dict.fromkeys(PLAYERS, outcome == "timeout")
            self.terminations = dict.fromkeys(PLAYERS, outcome != "timeout")

    def render(self) -> NDArray[np.uint8] | None:
        return rgb_array(self._state._pixels()) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to let go of."""


def observation_space() -> gymnasium.spaces.Dict:
    return gymnasium.spaces.Dict(
        {
            "observation": gymnasium.spaces.Box(0, 1, (ROWS, COLUMNS, 2), np.int8),
            "action_mask": gymnasium.spaces.Box(0, 1, (COLUMNS,), np.int8),
        }
    )
