"""The options that say how to read tracks."""

import logging
import math
from pathlib import Path
from typing import Annotated, Any

import typer

from flock3d.core.declarations import declarations
from flock3d.core.errors import Flock3DError
from flock3d.io.tracks.loading import Z_SEEMS_UP, arrays_for
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.place import TrackColumns, TrackFile
from flock3d.sim.recording.arrays import TrackArrays

MoreFiles = Annotated[list[Path] | None, typer.Argument(metavar="[FILES]", help="Further files of the same tracks.")]
Up = Annotated[str | None, typer.Option(metavar="y|z", help="The axis that points up in tracks; by default y.")]
FrameRate = Annotated[float | None, typer.Option(help="Frames a second, of tracks that count frames.")]
Scale = Annotated[float | None, typer.Option(help="The metres in a pixel, or in whatever unit tracks have.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="ROLE=NAME|NUMBER|none", help="Say which column of tracks is id, t, x…; may be repeated."
    ),
]
Point = Annotated[str | None, typer.Option(metavar="NAME,…", help="The body points to go by; by default all.")]

log = logging.getLogger(__name__)


def reading(
    up: str | None,
    frame_rate: float | None,
    scale: float | None,
    columns: list[str] | None,
    point: str | None,
    more_files: list[Path] | None = None,
) -> dict[str, Any]:
    """The keys of the table `tracks` that these options give."""
    if up is not None and up.lower().removeprefix("+") not in ("y", "z"):
        raise Flock3DError(f"--up {up} is not allowed: use y or z")
    for option, value in (("--frame-rate", frame_rate), ("--scale", scale)):
        if value is not None and not 0 < value <= 1e6:
            raise Flock3DError(f"{option} {value:g} is not allowed: use a number above 0, up to 1,000,000")
    given = {"up": up and up[-1].lower(), "frame_rate": frame_rate, "scale": scale, "point": point}
    given |= {"more_files": [str(path.absolute()) for path in more_files or []], **dict(map(_column, columns or []))}  # type: ignore[dict-item]
    return {key: value for key, value in given.items() if value}


def track_file(paths: list[Path], reading: dict[str, Any]) -> TrackFile:
    first, *others = (path.absolute() for path in paths)
    return with_changes(TrackFile(), {"file": first, "more_files": others} | reading)


def arrays_of(scene: Scene, is_up_given: bool) -> TrackArrays:
    arrays = arrays_for(scene)
    if arrays.seems_z_up and not is_up_given:
        log.warning("%s If so, add --up z.", Z_SEEMS_UP)
    return arrays


def seconds_within(scene: Scene, is_up_given: bool, start: float, seconds: float) -> float:
    """As many of the seconds as its tracks last, if it plays any."""
    duration = arrays_of(scene, is_up_given).duration if scene.tracks.file else math.inf
    if start > duration:
        raise Flock3DError(f"--start {start:g} is past the end of the tracks, which last {duration:g} s")
    if start + seconds > duration:
        log.warning("The tracks end after %g s.", duration)
    return min(seconds, duration - start)


def _column(option: str) -> tuple[str, str]:
    role, _, wanted = (part.strip() for part in option.partition("="))
    role = "t" if role.lower() == "time" else role.lower()
    if role not in declarations(TrackColumns) or not wanted:
        roles = ", ".join(declarations(TrackColumns))
        raise Flock3DError(f"--column {option}: write ROLE=NAME or ROLE=NUMBER, where the role is one of {roles}")
    return f"columns.{role}", wanted
