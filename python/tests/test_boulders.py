import pathlib
import pickle

import pytest

import mazemind

CAVES = pathlib.Path(__file__).parents[2] / "tests" / "boulders" / "replays.bd"


def test_a_files_caves_are_listed_with_the_rules_that_load_them():
    first, refused, drawn = mazemind.list_parts(CAVES)
    assert first["name"] == "Café" and "ACID" in refused["refusal"]
    assert mazemind.load("boulders", CAVES, rules=drawn["rules"]).reading.startswith('cave 3 of 3, "Drawn"')
    with pytest.raises(ValueError, match="for `boulders`"):
        mazemind.load("cave", CAVES)


def test_a_replay_opens_and_exports():
    run = mazemind.open_run(CAVES, replay=1)
    run.export("again.bd")
    again = mazemind.open_run("again.bd")
    assert (again.outcome, again.score, again.actions) == ("win", 29, run.actions)
    with pytest.raises(ValueError, match="2 replays"):
        mazemind.open_run(CAVES)


def test_a_pickle_keeps_a_random_map_and_the_spaces_of_a_drawn_one():
    drawn = mazemind.load("boulders", map="[cave]\nSize=3 2\n[map]\n P \n   \n[/map]\n[/cave]")
    assert "   " in drawn.map
    for game in [drawn, mazemind.load("boulders", CAVES, rules={"cave": 3}, seed=5)]:
        state = game.start().child("N")
        assert pickle.loads(pickle.dumps(state)).fields == state.fields


def test_a_sweep_warns_of_a_refused_cave_and_plays_the_others():
    with pytest.warns(UserWarning, match="Acid"):
        swept = mazemind.sweep("boulders", levels=[CAVES], agents=["random"], vary={"cave": [1, 2, 3]})
    assert [row["level"] for row in swept.rows] == ["replays cave=1", "replays cave=3"]
