"""Textbook searches that report their events, with the standard library alone: `searcher.py [BUG]`.

In the maze it is A*, with one classic bug if that is named. In Connect Four it is alpha-beta.
"""

import heapq
import itertools
import json
import math
import sys

BUG = sys.argv[1] if len(sys.argv) > 1 else ""
STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0), "Q": (-1, -1), "E": (1, -1), "Z": (-1, 1), "C": (1, 1)}


def ask(message):
    print(json.dumps(message), flush=True)
    return json.loads(sys.stdin.readline())


def simulate(actions):
    return ask({"type": "simulate", "actions": actions})


def astar(turn, has_diagonals, events):
    start, goal = tuple(turn["state"]["cell"]), tuple(turn["state"]["goal"])

    def h(cell):
        dx, dy = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
        distance = min(dx, dy) * math.sqrt(2) + abs(dx - dy) if has_diagonals else dx + dy
        if BUG == "inconsistent":
            return distance * (sum(cell) % 2)
        return distance * (3 if BUG == "overestimate" else 1)

    frontier, best, closed, age = [], {}, set(), itertools.count()

    def push(cell, g, moves):
        best[cell] = g
        priority = h(cell) if BUG == "priority" else g + h(cell)
        heapq.heappush(frontier, (round(priority, 6), round(h(cell), 6), next(age), cell, g, moves))
        events.append({"open": str(cell), "action": moves[-1:], "cell": cell, "g": g, "h": h(cell)})

    push(start, 0, "")
    while True:
        *_, cell, _, moves = heapq.heappop(frontier)
        if cell in closed and BUG != "no-closed-set":
            continue
        closed.add(cell)
        if cell != goal or BUG != "quiet-goal":
            events.append({"expand": str(cell)})
        if cell == goal:
            return moves
        for action in simulate(moves)["state"]["step_costs"]:
            successor = (cell[0] + STEPS[action][0], cell[1] + STEPS[action][1])
            if successor == goal and BUG == "early-goal":
                return moves + action
            cost = round(simulate(moves + action)["state"]["cost"] - turn["state"]["cost"], 8)
            if BUG == "no-closed-set" or cost < best.get(successor, math.inf):
                push(successor, cost, moves + action)


def alpha_beta(moves, depth, alpha, beta, events):
    """Every board at the horizon is worth 0, and a sooner win is worth more."""
    position, maximises = simulate(moves), len(moves) % 2 == 0
    if position["outcome"] != "playing":
        win = 1000 + (44 - len(position["state"]["moves"])) // 2
        return 0 if position["outcome"] == "draw" else -win if maximises else win
    if depth == 0:
        return 0
    columns = [column for column in "4352617" if column in position["legal"]]
    best = -math.inf if maximises else math.inf
    for index, column in enumerate(columns):
        if alpha >= beta:
            events.extend({"cut": skipped} for skipped in columns[index:])
            break
        events.append({"enter": column, "role": "min" if maximises else "max"})
        value = alpha_beta(moves + column, depth - 1, alpha, beta, events)
        events.append({"leave": value})
        best = max(best, value) if maximises else min(best, value)
        alpha, beta = (max(alpha, best), beta) if maximises else (alpha, min(beta, best))
    return best


def rate_columns(turn, events):
    values = {}
    for column in turn["legal"]:
        events.append({"enter": column, "role": "min"})
        values[column] = alpha_beta(column, 3, -math.inf, math.inf, events)
        events.append({"leave": values[column]})
    return max(values, key=values.get)


def bad_events(events):
    if BUG in ("nan", "printf"):
        events[2]["h"] = math.nan
    elif BUG == "flood":
        events += [{"refuse": 0}] * 1_200_000
    elif BUG == "long-line":
        events[1]["padding"] = "x" * (65 << 20)
    return events


def main():
    hello = json.loads(sys.stdin.readline())
    turn = ask({"type": "ready", "protocol": 1})
    plan = ""
    while True:
        print("tick", turn["tick"], "watched" if turn["watched"] else "unwatched", file=sys.stderr)
        if not plan:
            events = []
            if hello["game"] == "maze":
                plan = astar(turn, BUG == "diagonals", events)
            else:
                plan = rate_columns(turn, events)
            message = json.dumps({"type": "search", "events": bad_events(events)})
            print(message.replace("NaN", "nan") if BUG == "printf" else message)
        turn, plan = ask({"type": "act", "action": plan[0]}), plan[1:]


main()
