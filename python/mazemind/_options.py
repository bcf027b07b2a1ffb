"""Python's values as the text that the command line's options take."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping

Path = str | os.PathLike[str]
Settings = Mapping[str, object]


def text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def pairs(settings: Settings | None, name: str) -> list[tuple[str, str]]:
    """`settings` as names and texts. `name` is the argument that held them."""
    if settings is None:
        return []
    if not isinstance(settings, Mapping):
        raise TypeError(f"`{name}` must be a dict such as {{'depth': 4}}, not {type(settings).__name__}")
    return [(str(key), text(value)) for key, value in settings.items()]


def check_count(count: int | None, name: str) -> None:
    """A negative count would otherwise be an `OverflowError` that names nothing."""
    if count is not None and count < 0:
        raise ValueError(f"`{name}` cannot be negative")


def check_counts(**counts: int | tuple[int, ...] | None) -> None:
    for name, value in counts.items():
        for count in value if isinstance(value, tuple | list) else [value]:
            check_count(count, name)


def span(asked: int | range | None, name: str) -> tuple[int, int] | None:
    """The first of one number or of a range, and the number after its last."""
    if asked is None:
        return None
    numbers = range(asked, asked + 1) if isinstance(asked, int) else asked
    if not isinstance(numbers, range) or not numbers or numbers.start < 0 or numbers.step != 1:
        raise ValueError(f"`{name}` must be a number from 0 up, or a range such as range(40, 120)")
    return numbers.start, numbers.stop


def to_json(options: Settings) -> str:
    """NumPy's numbers count as numbers."""
    return json.dumps(options, allow_nan=False, default=lambda number: float(number) if number % 1 else int(number))


def warn(messages: Iterable[str]) -> None:
    """Points each warning at the line that called our caller."""
    for message in messages:
        warnings.warn(message, stacklevel=3)
