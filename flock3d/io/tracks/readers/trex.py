"""TRex's NPZ or CSV: a file for each animal, in centimetres. Its plain X and Y are those of the head."""

from dataclasses import replace

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import coerce_numbers
from flock3d.io.tracks.parsing.poses import unknown_point_error
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import NO_COLUMN
from flock3d.sim.recording.report import dropped_notes

# What follows X or Y in the title of each body point, in order of preference.
POINT_TAGS = {"wcentroid": "#wcentroid", "centroid": "#centroid", "pcentroid": "#pcentroid", "head": ""}


def recognizes(source: Source) -> bool:
    has_centroid = any(source.has_columns(f"X{tag}") for tag in POINT_TAGS.values() if tag)
    return has_centroid or source.has_columns("cm_per_pixel", "X")


def read(source: Source) -> RawTable:
    tag = _point_tag(source)
    titles = {"frame": "frame", "t": "time", "id": "id", "x": f"X{tag}", "y": f"Y{tag}"}
    roles = {role: source.column_number(title) for role, title in titles.items()}
    roles |= {"vx": NO_COLUMN, "vy": NO_COLUMN}  # VX and VY are the head's, whichever point is used
    if roles["frame"] == roles["t"] == NO_COLUMN:
        del roles["frame"]  # so that other columns are still checked for being the time
    cells = source.table.cells
    if source.has_columns("missing"):  # a missing animal still has a position, if TRex was told to interpolate
        cells = cells[coerce_numbers(source.column_cells("missing")) != 1]
    return replace(
        source.table,
        format_name="TRex",
        cells=cells,
        roles=roles,
        length_unit="px" if _is_uncalibrated(source) else "cm",
        y_is_down=True,
        has_body_points=True,
        notes=dropped_notes(len(source.table.cells) - len(cells), "rows that are marked as missing, which are gaps"),
    )


def _is_uncalibrated(source: Source) -> bool:
    return source.has_columns("cm_per_pixel") and bool((coerce_numbers(source.column_cells("cm_per_pixel")) == 1).all())


def _point_tag(source: Source) -> str:
    points = [point for point, tag in POINT_TAGS.items() if source.has_columns(f"X{tag}", f"Y{tag}")]
    if not points:
        raise TrackDataError("it is TRex's, but has no pair of X and Y; add them to output_fields, and export again")
    point = source.settings.point.lower() or points[0]
    if point not in points:
        raise unknown_point_error(source.settings.point, points)
    return POINT_TAGS[point]
