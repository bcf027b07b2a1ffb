import csv
import json
import pathlib
import shlex
import sys

import pytest

import mazemind

AGENT = """
import mazemind

def agent(state, depth=2, careful=True):
    print("this goes to the log")
    def value(state, depth):
        if depth == 0 or state.outcome:
            return state.score - state.remaining + len(str(state.fields)) % 5
        return max(value(state.child(action), depth - 1) for action in state.legal_actions())
    values = {action: value(state.child(action), depth - 1) for action in state.legal_actions()}
    return mazemind.Move(max(values, key=values.get), values)

if __name__ == "__main__":
    open("starts", "a").write("x")
    mazemind.serve(agent, ranges={"depth": (1, 3)})
"""
SERVED = f"exec:{shlex.quote(sys.executable)} agent.py"
# Loading these rolls dice, and a served agent is never told the seed.
SEEDED = {
    "pacman": {"start": "random"},
    "connect-four": {"opening": 3},
    "puzzle": {"scramble": 30},
    "tree": {"shuffle": True},
}


@pytest.fixture
def agent():
    pathlib.Path("agent.py").write_text(AGENT)
    names = {"__name__": "agent"}
    exec(AGENT, names)  # noqa: S102
    return names["agent"]


def test_a_served_agent_plays_as_it_does_in_process(game, agent):
    loaded = mazemind.load(game, rules=SEEDED.get(game), seed=7, max_ticks=25)
    served = mazemind.run(loaded, SERVED, params={"depth": 1, "move_time": 60})
    assert served.actions == mazemind.run(loaded, agent, params={"depth": 1}).actions
    assert served.outcome != "error"


def test_it_is_started_once_for_a_whole_sweep(agent, cli):
    cli("sweep", "cave", "--agent", SERVED, "--set=move_time=60", "--seeds=0..4", "--max-ticks=3", "--jobs=1")
    assert pathlib.Path("starts").read_text() == "x"


def test_its_keyword_arguments_are_its_parameters(agent, cli):
    result = cli(
        "run", "cave", "--agent", SERVED, "--set=careful=false", "--set=move_time=60", "--max-ticks=1", "--json"
    )
    assert json.loads(result)["outcome"] == "timeout"
    with pytest.raises(ValueError, match="from 1 to 3"):
        mazemind.run("cave", SERVED, params={"depth": 4})


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the sandbox")
def test_a_served_agent_gets_the_same_mark_in_the_sandbox_as_outside(cli):
    entry = pathlib.Path("class/ada")
    entry.mkdir(parents=True)
    (entry / "agent.py").write_text(
        "import mazemind, numpy\n"
        "def agent(state):\n"
        "    legal = state.legal_actions()\n"
        "    return legal[numpy.argmax([state.child(action).score for action in legal])]\n"
        "mazemind.serve(agent)\n"
    )
    pathlib.Path("study.ron").write_text('(game: "pacman", seeds: (0, 2), max_ticks: 9, marking: (mark: "score"))')
    command = shlex.join([sys.executable, "agent.py"])
    marks = []
    for out, options in [("confined", []), ("trusted", ["--trusted"])]:
        cli("grade", "study.ron", "class", "--command", command, "--out", out, *options)
        marks += csv.DictReader(pathlib.Path(out, "marks.csv").read_text().splitlines())
    assert marks[0] == marks[1]
    assert marks[0]["failures"] == "0" and float(marks[0]["mark"]) > 0
