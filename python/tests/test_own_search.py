import csv
import heapq
import itertools
import math
import pathlib
import runpy
import shlex
import sys

import pytest

import mazemind
import mazemind.cs188

HERE = pathlib.Path(__file__).parent
STARTER = HERE.parent / "examples" / "cave_astar.py"


def astar(state):
    log, frontier, closed, age = mazemind.SearchLog(), [], set(), itertools.count()

    def push(node, moves):
        fields = node.fields
        g, h = fields["cost"], sum(abs(a - b) for a, b in zip(fields["cell"], fields["goal"], strict=True))
        heapq.heappush(frontier, (g + h, h, next(age), node, moves))
        log.open(node, moves[-1:], fields["cell"], g, h)

    push(state, "")
    while True:
        *_, node, moves = heapq.heappop(frontier)
        if node not in closed:
            closed.add(node)
            log.expand(node)
            if node.outcome == "win":
                return mazemind.Move(moves[0], search=log)
            for action in node.legal_actions():
                push(node.child(action), moves + action)


def alpha_beta(state):
    log = mazemind.SearchLog()

    def value(node, action, depth, alpha, beta):
        node = node.child(action)
        maximises = node.player == state.player
        log.enter(action, "max" if maximises else "min")
        columns = [column for column in "4352617" if depth > 1 and column in node.legal_actions()]
        best = 0 if not columns else -math.inf if maximises else math.inf
        if node.outcome in ("win", "loss"):
            best = (1000 + (44 - len(node.fields["moves"])) // 2) * (-1 if maximises else 1)
        for column in columns:
            if alpha >= beta:
                log.cut(column)
            elif maximises:
                best = max(best, value(node, column, depth - 1, alpha, beta))
                alpha = max(alpha, best)
            else:
                best = min(best, value(node, column, depth - 1, alpha, beta))
                beta = min(beta, best)
        log.leave(best)
        return best

    values = {action: value(state, action, 5, -math.inf, math.inf) for action in state.legal_actions()}
    return mazemind.Move(max(values, key=values.get), search=log)


@pytest.mark.parametrize("level", ["trap", "corridors", "marsh", "open-field", "rooms", "sheet"])
def test_a_textbook_astar_has_the_log_of_our_own(level):
    game = mazemind.load("maze", level, rules={"moves": 4})
    own = mazemind.run(game, astar)
    assert own.search_at(0) == mazemind.run(game).search_at(0) != []
    assert own.findings_at(0) == []


def test_a_textbook_alpha_beta_has_the_log_of_our_own():
    game = mazemind.load("connect-four", rules={"opening": 14}, seed=2)
    ours = mazemind.run(game, "alphabeta", params={"depth": 5, "heuristic": "none"}, opponent="random")
    assert mazemind.run(game, alpha_beta, opponent="random").search_at(0) == ours.search_at(0) != []


def test_the_rows_are_those_of_the_csv(cli):
    cli("run", "maze", "--level=sheet", "--search-log=log.csv")
    rows = mazemind.run(mazemind.load("maze", "sheet")).search_at(0)
    with open("log.csv") as file:
        written = list(csv.DictReader(file))
    assert [{name: "" if value is None else str(value) for name, value in row.items()} for row in rows] == written


def test_a_function_that_only_calls_child_gets_its_tree_and_a_saved_run_keeps_it():
    kept = []

    def two_moves(state):
        for action in state.legal_actions():
            kept.append(state.child(action))
            if kept[-1].outcome is None:
                kept[-1].child("4")
        kept[0].child("1")
        return "4"

    mazemind.run("connect-four", two_moves, opponent="random", max_ticks=5).save("run.ron")
    run = mazemind.open_run("run.ron")
    assert [len(run.search_at(tick)) for tick in (0, 2)] == [1 + 14 + 1, 1 + 14]
    assert [(row["depth"], row["action"]) for row in run.search_at(2)[:4]] == [(0, ""), (1, "1"), (2, "4"), (1, "2")]


@pytest.mark.parametrize("h", [math.nan, "far", object()])
def test_a_bad_event_is_a_warning_and_the_game_goes_on(h):
    def agent(state):
        log = mazemind.SearchLog()
        log.open([0, 0], h=h)
        return mazemind.Move("N", search=log)

    with pytest.warns(UserWarning, match="event 1, "):
        assert mazemind.run("cave", agent, max_ticks=3).ticks == 3


def test_a_run_keeps_a_limited_amount_and_says_so():
    log = mazemind.SearchLog()
    for node in range(50_000):
        log.open(f"{node:060}", "R")
        log.expand(f"{node:060}")
    with pytest.warns(UserWarning, match="keeps 12 MiB"):
        run = mazemind.run("cave", lambda _: mazemind.Move("N", search=log), max_ticks=6)
    run.save("run.ron")
    assert pathlib.Path("run.ron").stat().st_size < 13 << 20
    assert [len(mazemind.open_run("run.ron").search_at(tick)) for tick in (0, 5)] == [50_000, 0]


def test_the_starter_is_short_and_wins_only_while_it_is_rock_safe():
    assert len(STARTER.read_text().splitlines()) < 100
    agent, game = runpy.run_path(STARTER)["agent"], mazemind.load("cave", "rockfall")
    safe = mazemind.run(game, agent, max_ticks=100)
    assert (safe.outcome, safe.findings_at(0)) == ("win", [])
    assert mazemind.run(game, agent, params={"rock_safe": False}, max_ticks=100).outcome == "timeout"


def test_a_served_agent_plays_on_in_a_changed_world(cli):
    poked = HERE.parent.parent / "tests" / "formats" / "run-3-pokes.ron"
    pathlib.Path("agent.py").write_text("import mazemind\nmazemind.serve(lambda state: state.legal_actions()[-1])")
    served = f"exec:{shlex.quote(sys.executable)} agent.py"
    cli("replay", str(poked), "--from=12", "--max-ticks=15", "--agent", served, "--save=on.ron")
    # `serve` fails if its copy of the game differs from the real one.
    assert mazemind.open_run("on.ron").ticks == 15


def test_an_unchanged_search_project_is_followed_through_its_expansions(capsys):
    game = mazemind.load("berkeley", map="%%%%%%\n%.  .%\n% %P %\n%.   %\n%%%%%%")

    def play(heuristic):
        return mazemind.run(game, mazemind.cs188.search(HERE / "project", "astar", "DotsProblem", heuristic))

    run = play("farthest")
    expanded = capsys.readouterr().out.splitlines()
    *rows, goal = run.search_at(0)
    assert [f"expanded {row['x']} {row['y']}" for row in rows] == expanded
    assert (run.outcome, run.states, goal["g"], run.findings_at(0)) == ("win", len(expanded), run.ticks, [])
    assert max(row["h"] for row in rows) == 5
    assert "h overestimates" in [finding["title"] for finding in play("tripledHeuristic").findings_at(0)]


def test_a_search_project_may_print_its_successors_or_test_the_goal_early():
    game = mazemind.load("berkeley", map="%%%%%%\n% P .%\n%%%%%%")

    def expanded(function):
        run = mazemind.run(game, mazemind.cs188.search(HERE / "project", function, "DotsProblem", "farthest"))
        return [row["x"] for row in run.search_at(0)]

    assert expanded("chatty") == expanded("astar") == [2, 3, 4]
    assert expanded("early") == [2, 3]


def test_a_full_dijkstra_is_not_blamed_for_going_past_the_goal():
    def dijkstra(_):
        log = mazemind.SearchLog()
        log.open((0, 0), cell=(0, 0), g=0)
        frontier, costs = [(0, (0, 0))], {(1, 0): 9, (2, 0): 1, (0, 1): 1, (1, 1): 1, (2, 1): 1}
        while frontier:
            g, (x, y) = heapq.heappop(frontier)
            log.expand((x, y))
            for cell in [(x + 1, y), (x, y + 1), (x, y - 1)] & costs.keys():
                cost = g + costs.pop(cell)
                heapq.heappush(frontier, (cost, cell))
                log.open(cell, "R", cell, cost)
        return mazemind.Move("D", search=log)

    run = mazemind.run(mazemind.load("maze", map="S9G\n..."), dijkstra, max_ticks=1)
    assert (len(run.search_at(0)), run.findings_at(0)) == (6, [])
