"""Playing levels x agents x parameters x seeds."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _core
from ._agents import Agent, Registry, wants_the_end
from ._options import Path, Settings, check_count, pairs, text, warn


@dataclass(frozen=True, repr=False)
class Sweep:
    """The games of a sweep. Printing it gives the tables that `mazemind sweep` prints."""

    rows: list[dict[str, Any]]
    """A dict a game, ready for `pandas.DataFrame`."""
    tables: str
    settings: list[dict[str, Any]]
    """A dict a setting, with its `games`, `wins` and `interval`, as in `mazemind sweep --json`."""
    comparisons: list[dict[str, Any]]
    """A dict a pair of settings, with `only_a`, `only_b`, `p` and `corrected_p`."""

    def __repr__(self) -> str:
        return self.tables


def sweep(
    game: str,
    *,
    agents: Iterable[str | Agent] = (),
    presets: Iterable[Path] = (),
    levels: Iterable[Path] = (),
    params: Settings | None = None,
    vary: Mapping[str, Iterable[object]] | None = None,
    rules: Settings | None = None,
    seeds: Iterable[int] = range(1),
    max_ticks: int | None = None,
    opponent: str | Agent | None = None,
    opponent_params: Settings | None = None,
    jobs: int | None = None,
    report: Path | None = None,
    force: bool = False,
) -> Sweep:
    """Plays every combination, as `mazemind sweep` does. `report` is a folder to write one into.

    Each agent takes those parameters that it has. With a Python agent the games are played one at
    a time unless `jobs` says otherwise, so that an agent with a memory sees each game whole.
    """
    check_count(max_ticks, "max_ticks")
    if jobs is not None and jobs < 1:
        raise ValueError("`jobs` must be at least 1")
    players = listed(agents, "agents")
    if jobs is not None and jobs > 1 and any(map(wants_the_end, [*players, opponent])):
        raise ValueError("an agent that learns must see its games one at a time; leave `jobs` out")
    fixed, others = pairs(params, "params"), pairs(opponent_params, "opponent_params")
    varied = {name: listed(values, name) for name, values in (vary or {}).items()}
    each_varied = [(name, value) for name, values in varied.items() for value in values]
    registry = Registry((params or {}).items(), each_varied, (opponent_params or {}).items())
    study: dict[str, object] = {
        "game": game,
        "agents": [registry.name(agent) for agent in players],
        "presets": [os.fspath(preset) for preset in listed(presets, "presets")],
        "levels": [os.fspath(level) for level in listed(levels, "levels")],
        "set": dict(fixed),
        "vary": [(name, [text(value) for value in values]) for name, values in varied.items()],
        "rules": dict(pairs(rules, "rules")),
        "seeds": ends(seeds),
        "opponent": None if opponent is None else registry.name(opponent),
        "set_opponent": dict(others),
    }
    if max_ticks is not None:
        study["max_ticks"] = max_ticks
    if jobs is None and registry.agents:
        jobs = 1
    rows, summary, tables, warnings = _core.sweep(json.dumps(study), registry.agents, jobs, report, force)
    warn(warnings)
    return Sweep(rows, tables, summary["settings"], summary["comparisons"])


def listed(values: Iterable[Any], name: str) -> list[Any]:
    # A text would be taken letter by letter.
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"`{name}` must be a list, such as [{values!r}]")
    return list(values)


def ends(seeds: Iterable[int]) -> tuple[int, int]:
    """The first seed and the one after the last."""
    if isinstance(seeds, range) and seeds.step == 1:
        return seeds.start, seeds.stop
    numbers: Sequence[int] = [int(seed) for seed in listed(seeds, "seeds")]
    if not numbers or numbers != list(range(numbers[0], numbers[-1] + 1)):
        raise ValueError("`seeds` must follow one another, such as range(20)")
    return numbers[0], numbers[-1] + 1
