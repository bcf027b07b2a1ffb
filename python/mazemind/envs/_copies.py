"""Copies of one game with NumPy's arrays, of which both kinds of Gymnasium environment are made."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._games import load
from ._pictures import rgb_array

Planes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

# The core's seeds are signed 64-bit integers, and Gymnasium's may be larger.
SEEDS = 2**63


class Copies:
    def __init__(
        self, game: str, count: int, win_reward: float = 10.0, loss_reward: float = -10.0, **options: Any
    ) -> None:
        self.batch = _core.Batch(load(game, **options), count, win_reward, loss_reward)
        self.shape = self.batch.shape()
        self.actions = self.batch.action_count()
        self.observation_space = gymnasium.spaces.Box(0, 1, self.shape, np.uint8)
        self.action_space = gymnasium.spaces.Discrete(self.actions)

    def reset(self, copy: int, seed: int | None, generator: np.random.Generator) -> None:
        """Starts the game of `seed` in one copy, or with no seed a game that `generator` draws."""
        self.batch.reset(copy, int(generator.integers(SEEDS)) if seed is None else seed % SEEDS)

    def step(self, actions: Any) -> tuple[NDArray[np.float64], Flags, Flags]:
        """Gives the rewards, which copies have terminated, and which were truncated."""
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"an action is a whole number from 0 to {self.actions - 1}, not {actions!r}")
        if numbers.min() < 0 or numbers.max() >= self.actions:
            raise ValueError(f"an action is from 0 to {self.actions - 1}, not {actions!r}")
        rewards, terminated, truncated = self.batch.step(numbers.astype(np.uint8).tobytes())
        return np.frombuffer(rewards, np.float64), np.frombuffer(terminated, bool), np.frombuffer(truncated, bool)

    def observations(self) -> Planes:
        return np.frombuffer(self.batch.observations(), np.uint8).reshape(-1, *self.shape)

    def action_masks(self) -> NDArray[np.int8]:
        return np.frombuffer(self.batch.action_masks(), np.int8).reshape(-1, self.actions)

    def pictures(self) -> tuple[Planes, ...]:
        return tuple(rgb_array(pixels) for pixels in self.batch.pixels())
