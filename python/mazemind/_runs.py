"""Playing, saving and drawing one run."""

from collections.abc import Iterable
from typing import Any

from . import _core
from ._agents import Agent, Registry
from ._core import Game, State
from ._games import load
from ._options import Path, Settings, check_count, check_counts, pairs, span, to_json, warn


class Run:
    """A game that has been played. `run` and `open_run` make one."""

    def __init__(self, recording: _core.Recording) -> None:
        self._recording = recording
        summary, self._sentence = recording.summary()
        self.summary: dict[str, Any] = summary
        """What `mazemind run --json` prints."""
        self.outcome: str = summary["outcome"]
        self.ticks: int = summary["ticks"]
        self.score: int = summary["score"]
        self.remaining: int = summary["remaining"]
        self.states: int = summary["states"]
        """How many states the agents evaluated."""
        self.actions: str = summary["actions"]
        """The letters played."""

    def state_at(self, tick: int) -> State:
        """The state after `tick` actions."""
        return self._recording.state_at(self._checked(tick))

    def search_at(self, tick: int) -> list[dict[str, Any]]:
        """The search behind the decision at `tick`, as the rows of `--search-log`. It is empty if none was made."""
        return self._recording.search_at(self._checked(tick))["rows"]

    def findings_at(self, tick: int) -> list[dict[str, Any]]:
        """What is wrong with that search. Each finding has a `step`, a `title` and a `text`."""
        return self._recording.search_at(self._checked(tick))["findings"]

    def _checked(self, tick: int) -> int:
        if not 0 <= tick <= self.ticks:
            raise ValueError(f"the run has {self.ticks} ticks; choose a tick from 0 to {self.ticks}")
        return tick

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes a run file, which the window and every command open.

        A file that is not an earlier run is replaced only with `force`, and an input never.
        """
        self._recording.save(path, force)

    def export(
        self,
        path: Path,
        *,
        ticks: int | range | None = None,
        steps: int | range | None = None,
        width: int | None = None,
        size: tuple[int, int] | None = None,
        fps: int | None = None,
        title: str = "",
        follow: bool = False,
        zoom: float | None = None,
        centre: tuple[float, float] | None = None,
        why: bool = False,
        search: bool = False,
        exercise: str | None = None,
        speed: float | None = None,
        hold: float | None = None,
        overlay: bool = False,
        show: str | Iterable[str] = (),
        hide: str | Iterable[str] = (),
        caption: bool = True,
        light: bool = False,
        beside: "Run | Iterable[Run] | None" = None,
        force: bool = False,
    ) -> None:
        """Writes an MP4, a WebM, a GIF, or one tick as PNG or SVG. The options are `mazemind export`'s.

        A game of `boulders` can also be written as a `.bd` file with a replay.
        """
        check_counts(width=width, size=size, fps=fps)
        options = {
            "ticks": span(ticks, "ticks"),
            "steps": span(steps, "steps"),
            "width": width,
            "size": size,
            "fps": fps,
            "title": title or None,
            "follow": follow,
            "zoom": zoom,
            "centre": centre,
            "why": why,
            "search": search,
            "exercise": exercise,
            "speed": speed,
            "hold": hold,
            "overlay": overlay,
            "show": [show] if isinstance(show, str) else list(show),
            "hide": [hide] if isinstance(hide, str) else list(hide),
            "no_caption": not caption,
            "light": light,
        }
        others = [beside] if isinstance(beside, Run) else beside or []
        self._recording.export(path, [other._recording for other in others], to_json(options), force)

    def __repr__(self) -> str:
        return self._sentence

    def _repr_svg_(self) -> str:
        return self.state_at(self.ticks)._repr_svg_()


def run(
    game: Game | str,
    agent: str | Agent | None = None,
    *,
    params: Settings | None = None,
    opponent: str | Agent | None = None,
    opponent_params: Settings | None = None,
    max_ticks: int | None = None,
) -> Run:
    """Plays `game` to its end. An agent is a name, or any function from a state to an action.

    A function's keyword arguments are its parameters. It may return a `Move`, to explain itself.
    """
    check_count(max_ticks, "max_ticks")
    own, others = pairs(params, "params"), pairs(opponent_params, "opponent_params")
    registry = Registry((params or {}).items(), (opponent_params or {}).items())
    seats = [
        (None if player is None else registry.name(player), settings)
        for player, settings in [(agent, own), (opponent, others)]
    ]
    loaded = load(game) if isinstance(game, str) else game
    recording, warnings = _core.play(loaded, max_ticks, seats, registry.agents)
    warn(warnings)
    played = Run(recording)
    if "error" in played.summary:
        warn([played.summary["error"]])
    return played


def open_run(path: Path, *, replay: int | None = None) -> Run:
    """Opens a run file, and checks every tick of it against the rules. No program is started.

    Of a `.bd` file it opens the only replay, or the one that `list_parts` numbers `replay`.
    """
    check_count(replay, "replay")
    recording, warnings = _core.Recording.open(path, replay)
    warn(warnings)
    return Run(recording)


def list_parts(path: Path, *, rules: Settings | None = None) -> list[dict[str, Any]]:
    """The caves of a `.bd` file. Each has a `name`, `about`, the `rules` that choose it, `refusal` and `replays`."""
    return _core.list_parts(path, pairs(rules, "rules"))
