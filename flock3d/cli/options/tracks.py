"""The options that say how to read recorded tracks."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from flock3d.analysis.tracks.dataset import Dataset
from flock3d.cli.options.changes import Change, apply_changes, values_by_key
from flock3d.cli.progress import progress_bar
from flock3d.core.declarations import declarations
from flock3d.core.errors import Flock3DError
from flock3d.io.tracks.history import measured_spans
from flock3d.io.tracks.loading import Z_UP_HINT, arrays_for
from flock3d.io.tracks.opening import open_tracks
from flock3d.io.tracks.recorded_frames import RecordedFrames
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.tracks import TrackColumns, TrackFile
from flock3d.sim.recording.arrays import TrackArrays

MAX_FACTOR = 1_000_000  # for a frame rate or a scale

log = logging.getLogger(__name__)

TracksArgument = Annotated[
    list[Path], typer.Argument(help="A file of tracks, or a file for each animal, or their folder.")
]
MoreFiles = Annotated[list[Path] | None, typer.Argument(metavar="[FILES]", help="Further files of the same tracks.")]


@dataclass(frozen=True)
class TrackOptions:
    """Each field sets the key of the same name in the scene's table `tracks`."""

    up: Annotated[str | None, typer.Option(metavar="y|z", help="The axis that points up in tracks; by default y.")] = (
        None
    )
    frame_rate: Annotated[float | None, typer.Option(help="Frames a second, for tracks that count frames.")] = None
    scale: Annotated[float | None, typer.Option(help="The metres in one unit of the tracks, such as a pixel.")] = None
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="ROLE=NAME|NUMBER|none",
            help="Say which column of tracks is id, t, x…; may be repeated.",
        ),
    ] = None
    point: Annotated[str | None, typer.Option(metavar="NAME,…", help="The body points to use; by default all.")] = None

    def settings(self, more_files: Sequence[Path] | None = None) -> dict[str, Any]:
        """The keys of the table `tracks` that were given."""
        settings = asdict(self)
        if self.up is not None:
            settings["up"] = _parse_up_axis(self.up)
        for flag, value in (("--frame-rate", self.frame_rate), ("--scale", self.scale)):
            if value is not None and not 0 < value <= MAX_FACTOR:
                raise Flock3DError(f"{flag} {value:g} is not allowed: use a number above 0, up to {MAX_FACTOR:,}")
        settings["more_files"] = [str(path.absolute()) for path in more_files or []]
        settings.update(map(_parse_column, settings.pop("columns") or []))
        return {key: value for key, value in settings.items() if value}

    def load(self, scene: Scene) -> TrackArrays:
        """The tracks that a scene plays, with a warning if `--up` seems to be needed."""
        arrays = arrays_for(scene)
        if arrays.seems_z_up and self.up is None:
            log.warning("%s If so, add --up z.", Z_UP_HINT)
        return arrays

    def open(self, paths: list[Path], changes: list[Change]) -> Dataset:
        """Read tracks to measure them. The `changes` are made to the scene that they are measured in."""
        first, *others = paths
        track_file = with_changes(TrackFile(), {"file": first.absolute()} | self.settings(others))
        with progress_bar(1, "Reading") as progress:
            _, scene = open_tracks(track_file, values_by_key(changes), progress)
        scene = apply_changes(scene, changes)
        arrays = self.load(scene)
        return Dataset(
            arrays, scene, list(measured_spans(scene, arrays.sample_times)), RecordedFrames(scene, arrays).at
        )


def _parse_up_axis(text: str) -> str:
    axis = text.lower().removeprefix("+")
    if axis not in ("y", "z"):
        raise Flock3DError(f"--up {text} is not allowed: use y or z")
    return axis


def _parse_column(text: str) -> tuple[str, str]:
    """The key and value for `ROLE=NAME`."""
    role, _, column = (part.strip() for part in text.partition("="))
    role = "t" if role.lower() == "time" else role.lower()
    roles = declarations(TrackColumns)
    if role not in roles or not column:
        raise Flock3DError(
            f"--column {text}: write ROLE=NAME or ROLE=NUMBER, where the role is one of {', '.join(roles)}"
        )
    return f"columns.{role}", column
