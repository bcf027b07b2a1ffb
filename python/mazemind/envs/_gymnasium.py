"""The one-player games as Gymnasium environments."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .. import _core
from .._games import load
from ._pictures import RENDER_MODES, check_render_mode, rgb_array

Planes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

# How `Batch.step` numbers the outcomes.
PLAYING, WIN, LOSS, DRAW, TIMEOUT = range(5)
# Drawn seeds are far apart, since the cave's dice give neighbouring seeds nearly the same first rolls.
SEEDS = 2**62


class Copies:
    """Copies of one game, with NumPy's arrays. Both kinds of environment are made of it."""

    def __init__(self, game: str, win_reward: float = 10.0, loss_reward: float = -10.0, **options: Any) -> None:
        self.game = load(game, **options)
        self.shape = self.game._observation_shape()
        self.actions = len(self.game.actions)
        self.observation_space = gymnasium.spaces.Box(0, 1, self.shape, np.uint8)
        self.bonuses = np.zeros(TIMEOUT + 1)
        self.bonuses[[WIN, LOSS]] = win_reward, loss_reward
        self.batch: _core.Batch | None = None

    def started(self) -> _core.Batch:
        if self.batch is None:
            raise gymnasium.error.ResetNeeded("call `reset` first")
        return self.batch

    def reset(self, seeds: Sequence[int]) -> None:
        self.batch = _core.Batch(self.game, seeds)

    def step(self, actions: Any) -> tuple[NDArray[np.float64], Flags, Flags]:
        """Gives the rewards, which copies have terminated, and which were truncated."""
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"an action is a whole number from 0 to {self.actions - 1}, not {actions!r}")
        if numbers.min() < 0 or numbers.max() >= self.actions:
            raise ValueError(f"an action is from 0 to {self.actions - 1}, not {actions!r}")
        gains, codes = self.started().step(numbers.astype(np.uint8).tobytes())
        outcomes = np.frombuffer(codes, np.uint8)
        truncated = outcomes == TIMEOUT
        terminated = (outcomes != PLAYING) & ~truncated
        return np.frombuffer(gains, np.int64) + self.bonuses[outcomes], terminated, truncated

    def observations(self) -> Planes:
        return np.frombuffer(self.started().observations(), np.uint8).reshape(-1, *self.shape)

    def action_masks(self) -> NDArray[np.int8]:
        return np.frombuffer(self.started().action_masks(), np.int8).reshape(-1, self.actions)

    def pictures(self) -> tuple[Planes, ...]:
        return tuple(rgb_array(pixels) for pixels in self.started().pixels())


class GameEnv(gymnasium.Env[Planes, np.int64]):
    """One game. The options are `win_reward`, `loss_reward` and those of `mazemind.load`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 8}  # noqa: RUF012

    def __init__(self, game: str, render_mode: str | None = None, **options: Any) -> None:
        check_render_mode(render_mode)
        self.render_mode = render_mode
        self._copies = Copies(game, **options)
        self._has_ended = False
        self.observation_space = self._copies.observation_space
        self.action_space = gymnasium.spaces.Discrete(self._copies.actions)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        """Starts the game of `--seed`, or with no seed one drawn from the last."""
        super().reset(seed=seed)
        self._copies.reset([int(self.np_random.integers(SEEDS)) if seed is None else seed])
        self._has_ended = False
        return self._copies.observations()[0], self._info()

    def step(self, action: np.int64) -> tuple[Planes, float, bool, bool, Info]:
        if self._has_ended:
            raise gymnasium.error.ResetNeeded("the game has ended; call `reset`")
        rewards, terminated, truncated = self._copies.step(action)
        self._has_ended = bool(terminated[0] or truncated[0])
        observation = self._copies.observations()[0]
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), self._info()

    def _info(self) -> Info:
        return {"action_mask": self._copies.action_masks()[0]}

    def render(self) -> Any:
        return self._copies.pictures()[0] if self.render_mode else None


class GameVectorEnv(VectorEnv[Any, Any, Any]):
    """Many copies of a game, stepped in one call. A copy starts again on the step after its end."""

    metadata = {**GameEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, game: str, num_envs: int = 1, render_mode: str | None = None, **options: Any) -> None:
        check_render_mode(render_mode)
        if num_envs < 1:
            raise ValueError("`num_envs` must be at least 1")
        self.render_mode = render_mode
        self.num_envs = num_envs
        self._copies = Copies(game, **options)
        self.single_observation_space = self._copies.observation_space
        self.single_action_space = gymnasium.spaces.Discrete(self._copies.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | Sequence[int] | None = None, options: Info | None = None) -> tuple[Planes, Info]:
        """Copy i starts the game of `seed + i`, as in Gymnasium's own vector environments."""
        if seed is None:
            seeds = self.np_random.integers(SEEDS, size=self.num_envs).tolist()
        else:
            seeds = list(seed) if isinstance(seed, Sequence) else [seed + index for index in range(self.num_envs)]
            if len(seeds) != self.num_envs:
                raise ValueError(f"give one seed, or a list of {self.num_envs}")
            super().reset(seed=seeds[0])
        self._copies.reset(seeds)
        return self._copies.observations(), self._info()

    def step(self, actions: Any) -> tuple[Planes, NDArray[np.float64], Flags, Flags, Info]:
        rewards, terminated, truncated = self._copies.step(actions)
        return self._copies.observations(), rewards, terminated, truncated, self._info()

    def _info(self) -> Info:
        return {"action_mask": self._copies.action_masks(), "_action_mask": np.ones(self.num_envs, np.bool_)}

    def render(self) -> Any:
        return self._copies.pictures() if self.render_mode else None
