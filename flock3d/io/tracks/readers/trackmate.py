"""TrackMate's table of spots. ID is a spot's, and TRACK_ID the animal's. Since version 7, a line gives the units."""

from dataclasses import replace

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.parsing.cells import coerce_numbers, reject_cells, varies
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import NO_COLUMN
from flock3d.io.tracks.parsing.titles import split_unit
from flock3d.io.tracks.parsing.units import TIME_UNITS
from flock3d.sim.recording.report import dropped_notes

TITLES = {"id": "TRACK_ID", "frame": "FRAME", "x": "POSITION_X", "y": "POSITION_Y"}


def recognizes(source: Source) -> bool:
    return source.has_columns(*TITLES.values())


def read(source: Source) -> RawTable:
    roles = {role: source.column_number(title) for role, title in TITLES.items()}
    roles["z"] = source.column_number("POSITION_Z") if _has_varying_column(source, "POSITION_Z") else NO_COLUMN
    roles["t"] = source.column_number("POSITION_T") if _has_real_times(source) else NO_COLUMN
    is_spot = coerce_numbers(source.column_cells("FRAME")).notna()
    is_tracked = coerce_numbers(source.column_cells("TRACK_ID")).notna()
    spots = source.table.cells[is_spot & is_tracked]
    if "id" not in source.settings.by_role:
        track_and_frame = [source.column_index("TRACK_ID"), source.column_index("FRAME")]
        is_branch = spots.duplicated(track_and_frame) & ~spots.duplicated()
        reason = "splits or merges, so it is not one animal; in TrackMate, track again without splitting and merging"
        reject_cells(source.column_cells("TRACK_ID")[spots.index][is_branch], reason)
    return replace(
        source.table,
        format_name="TrackMate",
        cells=spots,
        roles=roles,
        length_unit="units",  # an image may be calibrated in any unit
        y_is_down=True,
        notes=dropped_notes((is_spot & ~is_tracked).sum(), "spots that are in no track"),
    )


def _has_varying_column(source: Source, title: str) -> bool:
    return source.has_columns(title) and varies(source.column_cells(title))


def _has_real_times(source: Source) -> bool:
    """If the image had no frame interval, POSITION_T holds frame numbers or zeros."""
    if not _has_varying_column(source, "POSITION_T"):
        return False
    _, unit = split_unit(source.table.titles[source.column_index("POSITION_T")])
    return unit in TIME_UNITS or source.settings.time_unit != "auto"
