"""TrackMate's table of spots. ID is a spot's, and TRACK_ID the animal's. Since version 7, a line gives the units."""

from dataclasses import replace

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.parsing.cells import numbers_or_nan
from flock3d.io.tracks.parsing.raw_table import Sheet, refuse
from flock3d.io.tracks.parsing.roles import NONE, column_of
from flock3d.io.tracks.parsing.units import SECONDS
from flock3d.sim.recording.report import left_out

COLUMNS = {"id": "TRACK_ID", "frame": "FRAME", "x": "POSITION_X", "y": "POSITION_Y"}


def recognizes(source: Source) -> bool:
    return source.has(*COLUMNS.values())


def read(source: Source) -> Sheet:
    table = source.table
    roles = {role: source.column(title) for role, title in COLUMNS.items()}
    roles["z"] = source.column("POSITION_Z") if _varies(source, "POSITION_Z") else NONE
    roles["t"] = source.column("POSITION_T") if _has_times(source) else NONE
    frames, tracks = numbers_or_nan(source.cells("FRAME")), numbers_or_nan(source.cells("TRACK_ID"))
    kept = table.cells[frames.notna() & tracks.notna()]
    if "id" not in source.settings.chosen:
        branches = kept.duplicated([source.place(title) for title in ("TRACK_ID", "FRAME")]) & ~kept.duplicated()
        reason = "splits or merges, so it is not one animal; in TrackMate, track again without splitting and merging"
        refuse(source.cells("TRACK_ID")[kept.index][branches], reason)
    notes = left_out((frames.notna() & tracks.isna()).sum(), "spots that are in no track")
    unit = "units"  # an image's calibration may be in anything
    return replace(table, format="TrackMate", cells=kept, roles=roles, length_unit=unit, from_video=True, notes=notes)


def _varies(source: Source, title: str) -> bool:
    return source.has(title) and numbers_or_nan(source.cells(title)).nunique() > 1


def _has_times(source: Source) -> bool:
    """Of an image with no frame interval, they are frames or all 0."""
    if not _varies(source, "POSITION_T"):
        return False
    title = source.table.titles[source.place("POSITION_T")]
    return column_of(0, title).unit in SECONDS or source.settings.time_unit != "auto"
