"""Many copies of a one-player game as a Gymnasium vector environment."""

import operator
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._copies import SEEDS, Copies, Flags, Info, Planes
from ._pictures import check_render_mode
from ._single import GameEnv


class GameVectorEnv(VectorEnv[Any, Any, Any]):
    """Behaves as Gymnasium's `SyncVectorEnv` of `GameEnv`s does, but steps all the copies in one call."""

    metadata = {**GameEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        check_render_mode(render_mode)
        if num_envs < 1:
            raise ValueError("`num_envs` must be at least 1")
        # As in `gymnasium.make`, -1 means no limit.
        self.max_episode_steps = None if max_episode_steps == -1 else max_episode_steps
        if self.max_episode_steps is not None and self.max_episode_steps < 1:
            raise ValueError("`max_episode_steps` must be at least 1")
        self.render_mode = render_mode
        self.num_envs = num_envs
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self._copies = Copies(game, num_envs, **options)
        self.single_observation_space = self._copies.observation_space
        self.single_action_space = self._copies.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        # Each copy that has been reset has a generator, which draws the seeds of its later episodes.
        self._generators: dict[int, np.random.Generator] = {}
        self._steps = np.zeros(num_envs, np.int64)
        self._has_ended = np.zeros(num_envs, bool)

    def reset(
        self, *, seed: int | Iterable[int | None] | None = None, options: Info | None = None
    ) -> tuple[Planes, Info]:
        """Resets every copy, or those of `options["reset_mask"]`. A list gives each copy its own seed."""
        seeds = self._seeds(seed)
        chosen = self._checked_mask((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        super().reset(seed=seeds[0])
        for copy in np.flatnonzero(chosen).tolist():
            self._reset_copy(copy, seeds[copy])
        return self._copies.observations(), self._info(chosen)

    def _seeds(self, seed: int | Iterable[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Iterable):
            if seed < 0:
                raise ValueError(f"a seed must not be negative, and this one is {seed}")
            return [following % SEEDS for following in self._copies.batch.seeds_from(operator.index(seed) % SEEDS)]
        seeds = [None if own is None else operator.index(own) for own in seed]
        if len(seeds) != self.num_envs:
            raise ValueError(f"give one seed, or a list of {self.num_envs}")
        return seeds

    def _checked_mask(self, mask: object) -> Flags:
        if not isinstance(mask, np.ndarray) or mask.dtype != bool:
            raise TypeError("`reset_mask` must be a NumPy array of booleans")
        if mask.shape != (self.num_envs,) or not mask.any():
            raise ValueError(f"`reset_mask` must have the shape ({self.num_envs},), and at least one True")
        return mask

    def _reset_copy(self, copy: int, seed: int | None = None) -> None:
        if seed is not None or copy not in self._generators:
            self._generators[copy], _ = seeding.np_random(seed)
        self._copies.reset(copy, seed, self._generators[copy])
        self._steps[copy] = 0
        self._has_ended[copy] = False

    def step(self, actions: Any) -> tuple[Planes, NDArray[np.float64], Flags, Flags, Info]:
        ended_before = np.flatnonzero(self._has_ended)
        if len(self._generators) < self.num_envs or (
            ended_before.size and self.autoreset_mode is AutoresetMode.DISABLED
        ):
            raise gymnasium.error.ResetNeeded("a copy has no game to play; call `reset`")
        rewards, terminated, truncated = self._copies.step(actions)
        self._steps += 1
        if self.max_episode_steps is not None:
            truncated |= self._steps >= self.max_episode_steps
        for copy in ended_before.tolist():
            rewards[copy], terminated[copy], truncated[copy] = 0, False, False
            self._reset_copy(copy)
        self._has_ended = terminated | truncated
        finals = self._reset_ended() if self.autoreset_mode is AutoresetMode.SAME_STEP else {}
        info = self._info(np.ones(self.num_envs, bool))
        return self._copies.observations(), rewards, terminated, truncated, {**finals, **info}

    def _reset_ended(self) -> Info:
        """Gives the last observations of the episodes that have just ended, as Gymnasium lays them out."""
        finals: Info = {}
        if self._has_ended.any():
            observations, masks = self._copies.observations(), self._copies.action_masks()
            for copy in np.flatnonzero(self._has_ended).tolist():
                final = {"final_obs": observations[copy], "final_info": {"action_mask": masks[copy]}}
                finals = self._add_info(finals, final, copy)
                self._reset_copy(copy)
        return finals

    def _info(self, copies: Flags) -> Info:
        masks = self._copies.action_masks()
        masks[~copies] = 0
        return {"action_mask": masks, "_action_mask": copies.copy()}

    def render(self) -> Any:
        return self._copies.pictures() if self.render_mode else None
