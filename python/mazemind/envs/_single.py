"""A one-player game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from ._copies import Copies, Info, Planes
from ._pictures import RENDER_MODES, check_render_mode


class GameEnv(gymnasium.Env[Planes, np.int64]):
    """One game. The options are `win_reward`, `loss_reward` and those of `mazemind.load`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 8}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **options: Any) -> None:
        check_render_mode(render_mode)
        self.render_mode = render_mode
        self._copies = Copies(game, 1, **options)
        self._is_playing = False
        self.observation_space = self._copies.observation_space
        self.action_space = self._copies.action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        """Starts the game of `--seed`, or with no seed one drawn from the last."""
        super().reset(seed=seed)
        self._copies.reset(0, seed, self.np_random)
        self._is_playing = True
        return self._copies.observations()[0], self._info()

    def step(self, action: np.int64) -> tuple[Planes, float, bool, bool, Info]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is being played; call `reset`")
        rewards, terminated, truncated = self._copies.step(action)
        self._is_playing = not (terminated[0] or truncated[0])
        observation = self._copies.observations()[0]
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), self._info()

    def _info(self) -> Info:
        return {"action_mask": self._copies.action_masks()[0]}

    def render(self) -> Any:
        return self._copies.pictures()[0] if self.render_mode else None
