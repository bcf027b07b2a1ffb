"""Loading a game."""

import os

from ._core import Game
from ._options import Path, Settings, check_count, pairs, warn


def load(
    game: str,
    level: Path | None = None,
    *,
    map: str | None = None,
    rules: Settings | None = None,
    seed: int = 0,
    max_ticks: int | None = None,
) -> Game:
    """Loads a level of `game`: a bundled one, `generated`, a file, or the text of a `map`.

    The names, the defaults and the seed mean what they do on the command line.
    """
    if level is not None and map is not None:
        raise ValueError("give a `level` or a `map`, not both")
    check_count(max_ticks, "max_ticks")
    name_or_path = None if level is None else os.fspath(level)
    loaded = Game._load(game, name_or_path, map, pairs(rules, "rules"), seed, max_ticks)
    warn(loaded._fact("warnings"))
    return loaded
