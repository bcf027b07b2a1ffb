import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import mazemind.envs

IDS = [name for name in gymnasium.registry if name.startswith("mazemind/")]


def ours_and_gymnasiums(name, mode=AutoresetMode.NEXT_STEP, **options):
    native = gymnasium.make_vec(name, 3, autoreset_mode=mode, **options)
    assert isinstance(native, mazemind.envs.GameVectorEnv) and native.metadata["autoreset_mode"] == mode
    return native, gymnasium.make_vec(name, 3, "sync", {"autoreset_mode": mode}, **options)


def agreed(pair, call):
    ours, theirs = map(call, pair)
    assert data_equivalence(ours, theirs, exact=True)
    return ours


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("limit", ["max_ticks", "max_episode_steps"])
@pytest.mark.parametrize("name", IDS)
def test_the_vector_environment_agrees_with_gymnasiums_own_over_several_episodes(name, limit, mode):
    pair = ours_and_gymnasiums(name, mode, **{limit: 12})
    agreed(pair, lambda envs: envs.reset(seed=[2, 3, 4] if "Cave" in name else 2))
    pair[0].action_space.seed(0)
    for step in range(30):
        actions = pair[0].action_space.sample()
        _, _, terminated, truncated, _ = agreed(pair, lambda envs, actions=actions: envs.step(actions))
        mask = (terminated | truncated) & (mode == AutoresetMode.DISABLED)
        mask[1] |= step == 4
        if mask.any():
            agreed(pair, lambda envs, mask=mask: envs.reset(options={"reset_mask": mask}))
    agreed(pair, lambda envs: envs.reset(seed=[7, None, 9]))


def test_the_caves_of_one_seed_do_not_begin_alike():
    envs = gymnasium.make_vec("mazemind/Cave-v0", 64, map="-----\n--c--\n-----\nwwwww\nAxe..", rules={"quota": 1})
    envs.reset(seed=0)
    wait, monsters = 5, 5
    for _ in range(2):
        observations, *_ = envs.step(np.full(64, wait))
    _, counts = np.unique(observations[:, monsters], axis=0, return_counts=True)
    assert counts.max() < 32


def test_a_copy_starts_again_on_the_step_after_its_end():
    envs = gymnasium.make_vec("mazemind/Puzzle-v0", 2, map="1 2 3 4 5 6 7 0 8")
    start, _ = envs.reset(seed=0)
    left, right = 2, 3
    assert envs.step([right, left])[2].tolist() == [True, False]
    observations, rewards, terminated, _, _ = envs.step([left, left])
    assert (rewards[0], terminated[0]) == (0, False)
    assert np.array_equal(observations[0], start[0]) and not np.array_equal(observations[1], start[1])


@pytest.mark.parametrize(
    ("mask", "error"), [([True] * 3, TypeError), (np.ones(2, bool), ValueError), (np.zeros(3, bool), ValueError)]
)
def test_a_bad_mask_is_refused_as_gymnasium_refuses_it(mask, error):
    for envs in ours_and_gymnasiums("mazemind/Puzzle-v0"):
        with pytest.raises(error, match="reset_mask"):
            envs.reset(options={"reset_mask": mask})


def test_a_copy_with_no_game_cannot_be_stepped():
    envs = gymnasium.make_vec("mazemind/Puzzle-v0", 1, max_episode_steps=1, autoreset_mode="Disabled")
    for _ in range(2):
        with pytest.raises(gymnasium.error.ResetNeeded):
            envs.step([0])
        envs.reset()
        assert envs.step([0])[3].all()
