"""A student's project folder, imported apart from any other."""

import contextlib
import importlib
import inspect
import pathlib
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from .._options import Path


class Project:
    """Every project has a `game` and a `util`, so its modules are importable only while it runs."""

    def __init__(self, folder: Path) -> None:
        self.folder = pathlib.Path(folder).resolve()
        if not (self.folder / "game.py").is_file():
            raise ValueError(f"{folder} has no game.py; name the project's folder, which holds its agents")
        self.names = sorted(file.stem for file in self.folder.glob("*.py"))
        self.modules: dict[str, ModuleType] = {}
        with self.imported():
            self.game_module: Any = importlib.import_module("game")

    @contextlib.contextmanager
    def imported(self) -> Iterator[None]:
        hidden = self.take_modules()
        sys.modules.update(self.modules)
        sys.path.insert(0, str(self.folder))
        try:
            yield
        finally:
            sys.path.remove(str(self.folder))
            self.modules = self.take_modules()
            sys.modules.update(hidden)

    def take_modules(self) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in self.names if name in sys.modules}

    def agent_class(self, name: str) -> Any:
        """Looks in each file whose name ends in `Agents.py`, as the course does."""
        files = [file for file in self.names if file.endswith("gents")]
        # The course's keyboard agents need Tk, so only a file that mentions the class is imported.
        for file in sorted(files, key=lambda file: file != "multiAgents"):
            if name.encode() in (self.folder / f"{file}.py").read_bytes():
                with self.imported():
                    module = importlib.import_module(file)
                if hasattr(module, name):
                    return getattr(module, name)
        raise ValueError(f"no file of {self.folder} whose name ends in Agents.py has the class `{name}`")

    @staticmethod
    def depth_of(agent: Any) -> int | None:
        """The agent's depth, if its class can be given another."""
        depth = getattr(agent, "depth", None)
        takes_depth = "depth" in inspect.signature(type(agent)).parameters
        return depth if takes_depth and isinstance(depth, int) else None
