"""Environments for reinforcement learning. Importing this registers them with Gymnasium.

They need the extras: `pip install 'mazemind[gymnasium]'`, or `'mazemind[pettingzoo]'`.
"""

from typing import TYPE_CHECKING, Any

import gymnasium

from ._single import GameEnv
from ._vector import GameVectorEnv

if TYPE_CHECKING:
    from ._pettingzoo import ConnectFourEnv

__all__ = ["GameEnv", "GameVectorEnv", "connect_four"]

_GAMES = {
    "Cave": "cave",
    "Boulders": "boulders",
    "Pacman": "pacman",
    "Berkeley": "berkeley",
    "Maze": "maze",
    "Puzzle": "puzzle",
}

for _title, _game in _GAMES.items():
    gymnasium.register(
        f"mazemind/{_title}-v0",
        entry_point="mazemind.envs:GameEnv",
        vector_entry_point="mazemind.envs:GameVectorEnv",
        kwargs={"game": _game},
    )


def connect_four(render_mode: str | None = None, **options: Any) -> "ConnectFourEnv":
    """Connect Four as a PettingZoo AEC environment. The options are those of `mazemind.load`."""
    # PettingZoo is an extra of its own.
    from ._pettingzoo import ConnectFourEnv

    return ConnectFourEnv(render_mode, **options)
