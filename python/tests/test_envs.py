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


def test_the_planes_of_boulders_show_each_element():
    row = ".wWMxrDOcasPX"
    env = gymnasium.make("mazemind/Boulders-v0", map=f"[cave]\nSize={len(row)} 1\n[map]\n{row}\n[/map]\n[/cave]")
    planes, _ = env.reset(seed=0)
    letters = ["".join(row[x] for x in np.flatnonzero(plane)) for plane in planes]
    assert letters[:17] == [".", "w", "W", "M", "", "x", "r", "D", "D", "O", "c", "a", "s", "", "P", "X", ""]
    assert letters[17:] == ["", "", "c", "O"]


def test_the_action_space_of_boulders_leaves_out_giving_up():
    actions = mazemind.load("boulders").actions
    assert actions[-1] == "Q"
    assert gymnasium.make("mazemind/Boulders-v0").action_space.n == len(actions) - 1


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


def test_a_seed_that_scrambles_back_to_the_goal_gives_another_puzzle():
    assert mazemind.load("puzzle", seed=109).start().outcome == "win"
    env = gymnasium.make("mazemind/Puzzle-v0")
    first, _ = env.reset(seed=109)
    assert first.tobytes() != mazemind.load("puzzle", seed=109).start()._observation()
    assert np.array_equal(env.reset(seed=109)[0], first)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Puzzle", {"rules": {"scramble": 2}}),
        ("Pacman", {"level": "generated", "rules": {"start": "random"}}),
        ("Berkeley", {"level": "generated"}),
        ("Cave", {"level": "generated", "rules": {"width": 20}}),
        ("Boulders", {"level": "generated"}),
        ("Boulders", {"map": "[cave]\nRandSeed=-1\nRandomFill=BOULDER 50\n[/cave]"}),
        # Some of these mazes have a wall at the start.
        ("Maze", {"level": "generated", "rules": {"start": "2,1"}, "seed": 1}),
    ],
)
def test_every_seed_starts_a_game_that_fits_the_space(name, options):
    env = gymnasium.make(f"mazemind/{name}-v0", **options)
    for seed in [*range(12), None, 2**64]:
        observation, info = env.reset(seed=seed)
        assert observation in env.observation_space
        assert env.step(info["action_mask"].argmax())[0] in env.observation_space


def test_a_smaller_generated_board_is_at_the_top_left():
    game = next(game for seed in range(20) if len((game := mazemind.load("pacman", "generated", seed=seed)).map) == 15)
    _, rows, columns = shape = game._observation_shape()
    planes, _ = gymnasium.make("mazemind/Pacman-v0", level="generated").reset(seed=game.seed)
    assert np.array_equal(planes[:, :rows, :columns], np.ndarray(shape, np.uint8, game.start()._observation()))
    assert planes.shape == (6, 23, 27) and not planes[:, rows:].any()


def test_a_level_that_is_always_over_is_refused_when_it_is_made():
    with pytest.raises(ValueError, match="over before its first tick"):
        gymnasium.make("mazemind/Puzzle-v0", map="1 2 3 4 5 6 7 8 0")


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
