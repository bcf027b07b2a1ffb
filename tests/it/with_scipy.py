"""Works out a one-player sweep's intervals and p-values again from its rows, with SciPy."""

import csv
import json
import math
import sys
from pathlib import Path

from scipy.stats import binomtest

summary = json.loads(Path(sys.argv[1]).read_text())
varied = summary["settings"][0]["values"]
won: dict[str, dict[str, bool]] = {}
with open(sys.argv[2], newline="") as rows:
    for row in csv.DictReader(rows):
        name = " ".join([row["agent"]] + [f"{key}={row[key]}" for key in varied if row[key]])
        won.setdefault(name, {})[row["start"] or row["seed"]] = row["outcome"] == "win"


def agree(ours: float, scipys: float) -> None:
    assert math.isclose(ours, scipys, rel_tol=1e-9, abs_tol=1e-300), (ours, scipys)


for setting in summary["settings"]:
    games = won[setting["name"]]
    low, high = binomtest(sum(games.values()), len(games)).proportion_ci(method="wilson")
    agree(setting["interval"][0] + 1, low + 1)
    agree(setting["interval"][1], high)

pairs = sorted(summary["comparisons"], key=lambda pair: pair["p"])
assert len(pairs) == math.comb(len(won), 2)
corrected = 0.0
for smaller, pair in enumerate(pairs):
    a, b = won[pair["a"]], won[pair["b"]]
    only_a = sum(a[game] and not b[game] for game in a)
    only_b = sum(b[game] and not a[game] for game in a)
    assert (pair["only_a"], pair["only_b"]) == (only_a, only_b), pair
    p = binomtest(only_a, only_a + only_b).pvalue if only_a + only_b else 1.0
    corrected = min(1.0, max(corrected, p * (len(pairs) - smaller)))
    agree(pair["p"], p)
    agree(pair["corrected_p"], corrected)
