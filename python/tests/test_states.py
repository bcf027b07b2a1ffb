import copy
import pickle
import random
from collections import deque
from xml.etree import ElementTree

import pytest

import mazemind


def wander(state, steps, seed=0):
    dice = random.Random(seed)
    for _ in range(steps):
        if state.outcome is None:
            state = state.child(dice.choice(state.legal_actions()), sample=dice.randrange(9))
    return state


def test_a_child_leaves_its_parent_alone(game):
    start = mazemind.load(game).start()
    fields = start.fields
    child = start.child(start.legal_actions()[0])
    assert (start.fields, start.tick, child.tick) == (fields, 0, 1)
    with pytest.raises(AttributeError):
        start.score = 1


def test_a_state_survives_pickling_and_copying(game):
    state = wander(mazemind.load(game, seed=4).start(), 12)
    for twin in [pickle.loads(pickle.dumps(state)), copy.deepcopy(state)]:
        assert (twin, hash(twin), twin.fields, twin.tick) == (state, hash(state), state.fields, state.tick)


def test_a_state_draws_itself(game):
    start = mazemind.load(game).start()
    assert ElementTree.fromstring(start._repr_svg_()).tag.endswith("svg")
    assert wander(start, 7)._repr_svg_() != start._repr_svg_()


def test_breadth_first_search_meets_each_board_once():
    start = mazemind.load("puzzle", map="1 2 3 4 0 6 7 5 8").start()
    assert start.child("U").child("D") == start
    seen, frontier = {start}, deque([start])
    while frontier[0].tick < 4:
        state = frontier.popleft()
        children = {state.child(action) for action in state.legal_actions()} - seen
        seen |= children
        frontier.extend(children)
    assert len({tuple(state.fields["tiles"]) for state in seen}) == len(seen) > 20


def test_transposed_moves_are_one_state_and_other_levels_are_not():
    start = mazemind.load("connect-four").start()
    assert start.child(1).child(2).child(3) == start.child("3").child("2").child("1")
    assert start != mazemind.load("connect-four", rules={"starts": "yellow"}).start()
    assert start != mazemind.load("cave").start()


def test_a_sample_repeats_its_dice_which_are_never_the_games():
    game = mazemind.load("cave", "crab-alley", seed=0)

    def monsters(sample):
        state = game.start()
        for _ in range(10):
            state = state.child("N", sample)
        return state.fields["monsters"]

    real = mazemind.run(game, lambda state: "N", max_ticks=10).state_at(10).fields["monsters"]
    assert monsters(0) == monsters(0) != monsters(1)
    assert real not in [monsters(sample) for sample in range(5)]


def test_a_round_of_chosen_moves_gives_the_states_that_samples_do():
    start = mazemind.load("berkeley").start().child(".").child(".")
    action = start.legal_actions()[0]
    states = {start.after_move(0, action)}
    for ghost in range(1, start.movers):
        states = {state.after_move(ghost, move) for state in states for move in state.legal_moves(ghost)}
    assert states == {start.child(action, sample) for sample in range(300)}
    assert {state.tick for state in states} == {3}
    assert pickle.loads(pickle.dumps(states)) == states


def test_a_long_history_is_freed_without_recursion():
    state = mazemind.load("puzzle", map="1 2 3 4 0 6 7 5 8", max_ticks=1_000_000).start()
    for _ in range(200_000):
        state = state.child("U").child("D")
    assert state.tick == 400_000
    del state


WON = mazemind.load("connect-four", map="121212").start().child(1)
PACMAN = mazemind.load("pacman").start()


@pytest.mark.parametrize(
    ("mistake", "error", "says"),
    [
        (lambda: PACMAN.child("U"), ValueError, "`U` is not a legal action at tick 0"),
        (lambda: PACMAN.child("Left"), ValueError, "`Left` is not an action"),
        (lambda: PACMAN.child(None), TypeError, "not NoneType"),
        (lambda: PACMAN.child("L", sample="x"), TypeError, "str"),
        (lambda: PACMAN.legal_moves(0), ValueError, "only `berkeley`"),
        (lambda: WON.child(2), ValueError, "the game ended at tick 1"),
        (lambda: mazemind.load("berkeley").start().after_move(9, "N"), ValueError, "no mover 9"),
        (lambda: mazemind.load("pacmen"), ValueError, "did you mean `pacman`"),
        (lambda: mazemind.load(3), TypeError, "str"),
        (lambda: mazemind.load("cave", rules={"quota": -1}), ValueError, "from 0 to 2000"),
        (lambda: mazemind.load("cave", rules=["quota"]), TypeError, "must be a dict"),
        (lambda: mazemind.load("cave", map="A?e"), ValueError, "column 2"),
        (lambda: mazemind.load("cave", "quarry", map="Ae"), ValueError, "not both"),
        (lambda: mazemind.load("cave", max_ticks=-1), ValueError, "max_ticks"),
        (lambda: mazemind.State(), TypeError, "cannot create"),
    ],
)
def test_a_mistake_raises_a_clear_exception(mistake, error, says):
    with pytest.raises(error, match=says):
        mistake()


def test_a_finished_game_has_no_actions():
    assert (WON.outcome, WON.legal_actions()) == ("win", [])


def test_a_damaged_pickle_raises_or_gives_a_state_that_the_rules_reach():
    saved = pickle.dumps(wander(mazemind.load("pacman", "pantry").start(), 5))
    with pytest.raises(ValueError, match="damaged"):
        pickle.loads(saved.replace(b"Sampled", b"Simpled"))
    refused = 0
    for place in range(saved.index(b'{"game"'), saved.rindex(b"]}]")):
        if saved[place : place + 1].isalnum():
            try:
                pickle.loads(saved[:place] + b"9" + saved[place + 1 :]).legal_actions()
            except (ValueError, AttributeError, pickle.UnpicklingError):
                refused += 1
    assert refused > 50
