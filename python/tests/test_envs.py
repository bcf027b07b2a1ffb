import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import mazemind
import mazemind.envs

IDS = [name for name in gymnasium.registry if name.startswith("mazemind/")]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", IDS)
def test_gymnasium_accepts_the_environment(name):
    check_env(gymnasium.make(name, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("name", IDS)
def test_an_episode_is_the_run_of_its_seed(name):
    env = gymnasium.make(name, max_ticks=80, win_reward=0, loss_reward=0)
    game = mazemind.load(env.spec.kwargs["game"], seed=6, max_ticks=80)
    run = mazemind.run(game, "random")
    _, info = env.reset(seed=6)
    total = 0
    for letter in run.actions:
        assert info["action_mask"][game.actions.index(letter)] == 1
        observation, reward, terminated, truncated, info = env.step(game.actions.index(letter))
        total += reward
    assert (total, truncated, terminated) == (run.score - game.start().score, run.outcome == "timeout", not truncated)
    assert observation.tobytes() == run.state_at(run.ticks)._observation()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_the_caves_planes_show_its_map():
    env = gymnasium.make("mazemind/Cave-v0", map="w.xo\nA-ec", rules={"quota": 0})
    planes, _ = env.reset(seed=0)
    cells = [np.argwhere(plane).tolist() for plane in planes]
    assert cells == [[[0, 0]], [[0, 1]], [[0, 2]], [[1, 2]], [[0, 3]], [[1, 3]], [[1, 0]], [[1, 1]], [[1, 2]]]


def test_a_win_is_rewarded_and_an_illegal_move_uses_up_a_step():
    env = gymnasium.make("mazemind/Puzzle-v0", map="1 2 3 4 5 6 7 0 8", max_ticks=2)
    start, _ = env.reset()
    down, right = 1, 3
    assert np.array_equal(env.step(down)[0], start)
    assert env.step(down)[1:4] == (0, False, True)
    env.reset()
    assert env.step(right)[1:4] == (11, True, False)
    env.reset()
    with pytest.raises(ValueError, match="from 0 to 3"):
        env.step(260)


@pytest.mark.parametrize("name", IDS)
def test_the_vector_environment_agrees_with_gymnasiums_own(name):
    native = gymnasium.make_vec(name, 3, max_ticks=12)
    plain = gymnasium.make_vec(name, 3, vectorization_mode="sync", max_ticks=12)
    assert isinstance(native, mazemind.envs.GameVectorEnv)
    assert np.array_equal(native.reset(seed=2)[0], plain.reset(seed=2)[0])
    native.action_space.seed(0)
    ended = np.zeros(3, bool)
    while not ended.any():
        actions = native.action_space.sample()
        ours, theirs = native.step(actions), plain.step(actions)
        assert all(map(np.array_equal, ours[:4], theirs[:4]))
        ended = ours[2] | ours[3]


def test_a_copy_starts_again_on_the_step_after_its_end():
    envs = gymnasium.make_vec("mazemind/Puzzle-v0", 2, map="1 2 3 4 5 6 7 0 8")
    start, _ = envs.reset(seed=0)
    left, right = 2, 3
    assert envs.step([right, left])[2].tolist() == [True, False]
    observations, rewards, terminated, _, _ = envs.step([left, left])
    assert (rewards[0], terminated[0]) == (0, False)
    assert np.array_equal(observations[0], start[0]) and not np.array_equal(observations[1], start[1])


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", [None, {"opening": 4}])
def test_pettingzoo_accepts_connect_four(rules):
    api_test(mazemind.envs.connect_four(rules=rules), num_cycles=200)
    seed_test(lambda: mazemind.envs.connect_four(rules=rules))


def test_connect_four_is_seen_from_each_side_and_pays_its_winner():
    env = mazemind.envs.connect_four(render_mode="rgb_array")
    env.reset()
    for column in [0, 1, 0, 1, 0, 1, 0]:
        env.step(column)
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert env.observe("player_0")["observation"][:, 0, 0].tolist() == [0, 0, 1, 1, 1, 1]
    assert env.observe("player_1")["observation"][:, 0, 1].tolist() == [0, 0, 1, 1, 1, 1]
    assert env.render().shape[2] == 3
