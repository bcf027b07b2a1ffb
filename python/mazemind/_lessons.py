"""Lessons as films and slides."""

import os
import pathlib

from . import _core
from ._options import Path, check_counts, span, to_json


def export_lesson(
    lesson: Path,
    path: Path,
    *,
    size: tuple[int, int] | None = None,
    fps: int | None = None,
    scenes: int | range | None = None,
    light: bool = False,
    force: bool = False,
) -> list[pathlib.Path]:
    """Exports a bundled lesson or a lesson's file, as `mazemind lesson --export` does, and returns the files written.

    A `path` that ends in .mp4, .webm or .gif is one film, with its captions beside it. Any other is a folder of slides.
    """
    check_counts(size=size, fps=fps)
    options = {"size": size, "fps": fps, "scenes": span(scenes, "scenes"), "light": light}
    return _core.export_lesson(os.fspath(lesson), path, to_json(options), force)
