import pathlib
import shlex
import sys

import pytest

import mazemind
import mazemind.cs188

PROJECT = pathlib.Path(__file__).parent / "project"
LAYOUT = "%%%%%%\n%o.%G%\n%P.  %\n%%%%%%"


def test_an_agent_sees_the_board_from_the_bottom_left():
    with pytest.raises(LookupError) as told:
        mazemind.run(mazemind.load("berkeley", map=LAYOUT), mazemind.cs188.agent(PROJECT, "TellingAgent"))
    state = told.value.args[0]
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
    served = f"exec:{shlex.join([sys.executable, '-m', 'mazemind.cs188', str(PROJECT), 'MinimaxAgent'])}"
    actions = [mazemind.run(game, student, params={"depth": depth}).actions for depth in [1, 3]]
    assert actions[0] != actions[1]
    assert mazemind.run(game, served, params={"depth": 1, "move_time": 60}).actions == actions[0]
    assert "game" not in sys.modules


def test_a_wrong_folder_class_or_game_is_named():
    with pytest.raises(ValueError, match="has no game"):
        mazemind.cs188.agent(".", "MinimaxAgent")
    with pytest.raises(ValueError, match="has the class `Absent`"):
        mazemind.cs188.agent(PROJECT, "Absent")
    with pytest.raises(ValueError, match="plays `berkeley`"):
        mazemind.run("cave", mazemind.cs188.agent(PROJECT, "MinimaxAgent"))
