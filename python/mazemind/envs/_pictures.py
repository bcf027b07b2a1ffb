"""Boards as NumPy pictures."""

import numpy as np
from numpy.typing import NDArray

RENDER_MODES = ["rgb_array"]


def check_render_mode(render_mode: str | None) -> None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"the render mode must be 'rgb_array' or None, not {render_mode!r}")


def rgb_array(pixels: tuple[int, int, bytes]) -> NDArray[np.uint8]:
    width, height, rgba = pixels
    return np.frombuffer(rgba, np.uint8).reshape(height, width, 4)[:, :, :3].copy()
