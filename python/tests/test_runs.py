import json
import math
import pathlib
import signal
import subprocess
import sys
import threading
import time
import traceback

import numpy as np
import pytest

import mazemind

FOREVER = 'mazemind.run("connect-four", "alphabeta", params={"depth": 42, "budget": 2_000_000_000})'


def first(state):
    return state.legal_actions()[0]


@pytest.mark.filterwarnings("ignore:The search ran out")
def test_runs_equal_the_command_lines(game, cli):
    loaded = mazemind.load(game, seed=3)
    for agent in [loaded.agents[0], "random"]:
        run = mazemind.run(loaded, agent, max_ticks=60)
        run.save("python.ron")
        printed = cli("run", game, "--agent", agent, "--seed=3", "--max-ticks=60", "--save=cli.ron", "--json")
        assert run.summary == json.loads(printed)
        assert pathlib.Path("python.ron").read_text() == pathlib.Path("cli.ron").read_text()


def test_a_function_sees_the_states_of_the_real_game(game, cli):
    seen = {}

    def agent(state):
        seen[state.tick] = state
        return state.legal_actions()[-1 if state.tick % 3 else 0]

    run = mazemind.run(mazemind.load(game, seed=5), agent, max_ticks=20)
    lines = cli("run", game, "--seed=5", f"--actions={run.actions}", "--states").splitlines()
    for line in map(json.loads, lines):
        tick = line.pop("tick") + 1
        if tick in seen:
            del line["action"], line["outcome"]
            assert line.items() <= seen[tick].fields.items()
            assert seen[tick] == run.state_at(tick)
    assert len(seen) > 1


def test_what_an_agent_says_is_saved_replayed_and_exported(cli):
    def explains(state, depth=1):
        action = first(state)
        paint = {"looked at": {(1, 1), (2, 1)}, "path": np.array([[1, 1], [1, 2]])}
        return mazemind.Move(action, {action: math.inf}, paint, f"depth {depth}", np.float32(4), states=7)

    run = mazemind.run("pacman", explains, params={"depth": 3}, max_ticks=4)
    run.save("a.ron")
    assert json.loads(cli("replay", "a.ron", "--json")) == mazemind.open_run("a.ron").summary == run.summary
    assert (run.summary["agent"], run.states) == ("python:explains", 28)
    assert "depth 3" in pathlib.Path("a.ron").read_text()
    run.export("a.svg", ticks=1, overlay=True, why=True, size=(640, 360), title="Mine")
    assert ">depth 3<" in pathlib.Path("a.svg").read_text()
    assert ">Looked at<" in pathlib.Path("a.svg").read_text()
    run.export(pathlib.Path("a.gif"), width=200, beside=run)
    assert pathlib.Path("a.gif").read_bytes().startswith(b"GIF89a")
    assert "<svg" in run._repr_svg_()


def test_a_sweep_gives_the_command_lines_games(cli):
    depths = []

    def mine(state, depth=1):
        depths.append(depth)
        return first(state)

    rules = {"start": "random"}
    swept = mazemind.sweep(
        "pacman", agents=["minimin", mine], vary={"depth": [2, 3]}, rules=rules, seeds=range(3), max_ticks=15
    )
    assert [(row["agent"], row["depth"]) for row in swept.rows[::3]] == [
        ("minimin", 2),
        ("minimin", 3),
        ("python:mine", 2),
        ("python:mine", 3),
    ]
    assert set(depths) == {2, 3}
    row = swept.rows[4]
    alone = cli(
        "run", "pacman", "--set=depth=3", "--rule=start=random", f"--seed={row['seed']}", "--max-ticks=15", "--json"
    )
    assert (row["actions"], row["states"]) == (json.loads(alone)["actions"], json.loads(alone)["states"])
    assert "python:mine" in repr(swept)
    assert [setting["name"] for setting in swept.settings[:2]] == ["minimin depth=2", "minimin depth=3"]
    assert (len(swept.comparisons), swept.comparisons[0]["shared"]) == (6, 3)


def test_a_sweep_plays_presets_and_never_says_that_a_functions_seeds_cannot_matter():
    pathlib.Path("shallow.ron").write_text('(version: 1, game: "pacman", agent: "minimin", settings: {"depth": "1"})')
    swept = mazemind.sweep("pacman", agents=[first], presets=["shallow.ron"], max_ticks=3)
    assert "--set 'depth=1'" in swept.rows[1]["play"]
    assert "cannot matter" not in repr(swept)


def test_any_keyword_argument_is_a_parameter():
    given = {}

    def agent(state, depth, weight=1, style="bold", limit=None, careful=False, untouched=None):
        given.update(depth=depth, weight=weight, style=style, limit=limit, careful=careful)
        return first(state)

    params = {"depth": np.int64(3), "weight": 0.5, "style": "shy", "limit": 7, "careful": True}
    mazemind.run("cave", agent, params=params, max_ticks=1)
    assert given == params


def test_two_nameless_functions_are_two_agents_in_a_report():
    swept = mazemind.sweep("connect-four", agents=[lambda s: first(s), lambda s: s.legal_actions()[-1]], report="out")
    assert {row["agent"] for row in swept.rows} == {"python:lambda", "python:lambda-2"}
    assert "python:lambda-2" in pathlib.Path("out/index.html").read_text()


@pytest.mark.parametrize("play", [mazemind.run, lambda game, agent: mazemind.sweep(game, agents=[agent], jobs=2)])
def test_an_agents_exception_arrives_with_its_traceback(play):
    def brittle(state):
        return first(state) if state.tick < 2 else 1 / 0

    with pytest.raises(ZeroDivisionError) as caught:
        play("cave", brittle)
    assert traceback.extract_tb(caught.tb)[-1].name == "brittle"


@pytest.mark.parametrize(
    ("mistake", "error", "says"),
    [
        (lambda: mazemind.run("pacman", lambda state: "U"), ValueError, "not a legal action"),
        (lambda: mazemind.run("pacman", lambda state: None), TypeError, "not NoneType"),
        (lambda: mazemind.run("pacman", 3), TypeError, "an agent is a name or a function"),
        (lambda: mazemind.run("pacman", "human"), ValueError, "only in the window"),
        (lambda: mazemind.run("pacman", opponent="random"), ValueError, "has one player"),
        (lambda: mazemind.run("pacman", params={"depth": 65}), ValueError, "from 1 to 64"),
        (lambda: mazemind.run("pacman", first, params={"depth": 2}), ValueError, "unknown parameter `depth`"),
        (lambda: mazemind.sweep("pacman", agents="minimin"), TypeError, "must be a list"),
        (lambda: mazemind.sweep("pacman", seeds=[1, 5]), ValueError, "follow one another"),
        (lambda: mazemind.open_run("absent.ron"), ValueError, "absent.ron"),
        (lambda: mazemind.run("tree").export("a.jpg"), ValueError, "file ending"),
    ],
)
def test_a_mistake_raises_a_clear_exception(mistake, error, says):
    with pytest.raises(error, match=says):
        mistake()


def test_a_breakpoint_stops_inside_the_agent():
    pathlib.Path("debug.py").write_text(
        "import mazemind\n"
        "def agent(state):\n"
        "    breakpoint()\n"
        "    return 'N'\n"
        "print(mazemind.run('cave', agent, max_ticks=1).outcome)\n"
    )
    done = subprocess.run(
        [sys.executable, "debug.py"], input="p 'at', state.tick\nc\n", capture_output=True, text=True, check=True
    )
    assert "('at', 0)" in done.stdout and "timeout" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="signals cannot be sent there")
def test_ctrl_c_stops_a_long_search():
    script = f"import mazemind, signal\nsignal.signal(2, signal.default_int_handler)\nprint(flush=True)\n{FOREVER}"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as python:
        python.stdout.readline()
        time.sleep(0.5)
        python.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in python.communicate(timeout=60)[1]


def test_a_built_in_agent_releases_the_gil():
    # A thread that held the GIL would keep this one from waking until it had finished.
    search = threading.Thread(target=mazemind.run, args=["pacman", "planner"])
    wakes = 0
    search.start()
    while search.is_alive():
        time.sleep(0.001)
        wakes += 1
    assert wakes > 20


def test_only_an_earlier_output_is_replaced_unless_forced() -> None:
    level = pathlib.Path("level.txt")
    level.write_text("#####\n#P..#\n#####\n")
    run = mazemind.run(mazemind.load("pacman", level="level.txt"))
    with pytest.raises(ValueError, match="is an input"):
        run.save(level, force=True)
    pathlib.Path("out").mkdir()
    for name in ["a.ron", "a.svg", "out/report.tex"]:
        pathlib.Path(name).write_text("My essay")
    for write in [
        lambda force: run.save("a.ron", force=force),
        lambda force: run.export("a.svg", force=force),
        lambda force: mazemind.sweep("tree", report="out", force=force),
    ]:
        with pytest.raises(ValueError, match="force=True"):
            write(False)
        write(True)
        write(False)
    with pytest.raises(ValueError, match="is an input"):
        mazemind.open_run("a.ron").save("a.ron", force=True)


def test_an_export_has_the_command_lines_options(cli):
    run = mazemind.run("cave", max_ticks=8)
    run.save("a.ron")
    run.export("a.png", ticks=3, size=(640, 360), zoom=2, centre=(4, 3), hide="frontier", search=True)
    cli(
        "export",
        "a.ron",
        "b.png",
        "--ticks=3",
        "--size=640x360",
        "--zoom=2",
        "--centre=4,3",
        "--hide=Frontier",
        "--search",
    )
    assert pathlib.Path("a.png").read_bytes() == pathlib.Path("b.png").read_bytes()
    with pytest.raises(ValueError, match="unknown overlay"):
        run.export("a.png", show=["nothing"])


def test_a_lesson_is_exported_as_a_film_or_as_slides():
    written = mazemind.export_lesson("tour", "tour.gif", size=(320, 180), fps=2, scenes=range(1, 3))
    assert [path.name for path in written] == ["tour.gif", "tour.vtt"]
    assert "ignores the rocks" in written[1].read_text()
    assert len(mazemind.export_lesson("cave", "slides", size=(640, 360), scenes=2)) == 1
