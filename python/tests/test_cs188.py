import copy
import pathlib
import shlex
import sys

import pytest

import mazemind
import mazemind.cs188

PROJECT = pathlib.Path(__file__).parent / "project"
LAYOUT = "%%%%%%\n%o.%G%\n%P.  %\n%%%%%%"
# An agent that has learnt nothing goes west first, into the ghost's corridor.
CORRIDOR = "%%%%%%%%%%\n%G    P .%\n%%%%%%%%%%"


def first_state(**options):
    with pytest.raises(LookupError) as told:
        mazemind.run(mazemind.load("berkeley", map=LAYOUT, **options), mazemind.cs188.agent(PROJECT, "TellingAgent"))
    return told.value.args[0]


def as_program(*words):
    return f"exec:{shlex.join([sys.executable, '-m', 'mazemind.cs188', str(PROJECT), *words])}"


def test_an_agent_sees_the_board_from_the_bottom_left():
    state = first_state()
    assert (state.getPacmanPosition(), state.getGhostPositions(), state.getCapsules()) == ((1, 1), [(4, 2)], [(1, 2)])
    assert state.hasWall(3, 2) and not state.hasWall(3, 1) and state.hasFood(2, 2)
    assert state.getLegalActions() == ["Stop", "East", "North"]
    assert state.getPacmanState().configuration.direction == "Stop"
    later = state.generatePacmanSuccessor("North").generateSuccessor(1, "South")
    assert (later.getGhostPosition(1), later.getGhostState(1).scaredTimer) == ((4, 1.5), 39)
    assert later.getPacmanState().configuration.direction == "North"


def test_its_depth_is_a_parameter_in_process_and_when_served():
    game = mazemind.load("berkeley", seed=1, max_ticks=25)
    student = mazemind.cs188.agent(PROJECT, "MinimaxAgent")
    served = as_program("MinimaxAgent")
    actions = [mazemind.run(game, student, params={"depth": depth}).actions for depth in [1, 3]]
    assert actions[0] != actions[1]
    assert mazemind.run(game, served, params={"depth": 1, "move_time": 60}).actions == actions[0]
    assert "game" not in sys.modules


def test_the_layout_is_the_board_before_the_first_move():
    layout = first_state(rules={"ghosts": 0}).generatePacmanSuccessor("East").data.layout
    assert (layout.totalFood, layout.numGhosts, layout.capsules, layout.food[2][1]) == (2, 1, [(1, 2)], True)
    assert layout.agentPositions == [(True, (1, 1)), (False, (4, 2))]
    assert layout.isWall((3, 2)) and layout.getFurthestCorner((1, 1)) == (4, 2)
    assert str(layout.deepCopy()) == LAYOUT


def test_a_state_is_printed_copied_and_known_again_in_another_game():
    state = first_state()
    later = state.generatePacmanSuccessor("East")
    assert str(later) == "%%%%%%\n%o.%G%\n% <  %\n%%%%%%\nScore: 9\n"
    assert later.data.scoreChange == 9
    copied = copy.deepcopy(state)
    assert copied == state != later and copy.deepcopy(state.data) == state.data
    copied.getFood()[2][1] = False
    assert state.hasFood(2, 1)
    assert first_state(seed=1) in {state}


@pytest.mark.parametrize("is_served", [False, True])
def test_an_agent_is_called_in_the_courses_order_up_to_the_last_state(is_served):
    student = as_program("DiaryAgent") if is_served else mazemind.cs188.agent(PROJECT, "DiaryAgent")
    params = {"move_time": 60} if is_served else {}
    expected = []
    # A ghost's move ends the first game, and the tick limit the second.
    for max_ticks, outcome in [(100, "loss"), (2, "timeout")]:
        run = mazemind.run(mazemind.load("berkeley", map=LAYOUT, max_ticks=max_ticks), student, params=params)
        assert run.outcome == outcome
        expected += ["start", *["observe", "act on the observation"] * run.ticks, f"final {run.score}"]
    assert pathlib.Path("diary.txt").read_text().splitlines() == expected


def test_an_agent_learns_from_the_games_of_a_sweep():
    pathlib.Path("corridor.lay").write_text(CORRIDOR)
    learner = mazemind.cs188.agent(PROJECT, "PacmanQAgent", numTraining=40)
    rows = mazemind.sweep("berkeley", agents=[learner], levels=["corridor.lay"], seeds=range(45)).rows
    assert rows[0]["score"] < 508 and [row["score"] for row in rows[40:]] == [508] * 5
    with pytest.raises(ValueError, match="one at a time"):
        mazemind.sweep("berkeley", agents=[learner], jobs=2)


def test_training_games_come_before_the_first_game_on_each_level():
    learner = mazemind.cs188.agent(PROJECT, "PacmanQAgent", training=40)
    assert mazemind.run(mazemind.load("berkeley", map=CORRIDOR), learner).actions == "EE"
    assert mazemind.run(mazemind.load("berkeley", map=CORRIDOR.replace("P .", " P.")), learner).actions == "E"
    served = as_program("PacmanQAgent", "-x", "40")
    assert mazemind.run(mazemind.load("berkeley", map=CORRIDOR), served, params={"move_time": 60}).actions == "EE"


def test_a_wrong_folder_class_or_game_is_named():
    with pytest.raises(ValueError, match="has no game"):
        mazemind.cs188.agent(".", "MinimaxAgent")
    with pytest.raises(ValueError, match="has the class `Absent`"):
        mazemind.cs188.agent(PROJECT, "Absent")
    with pytest.raises(ValueError, match="plays `berkeley`"):
        mazemind.run("cave", mazemind.cs188.agent(PROJECT, "MinimaxAgent"))
