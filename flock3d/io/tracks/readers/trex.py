"""TRex: a file for each animal, in centimetres, as NPZ or CSV. Its plain X and Y are the head's."""

from dataclasses import replace

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.cells import numbers_or_nan
from flock3d.io.tracks.parsing.raw_table import Sheet
from flock3d.io.tracks.parsing.roles import NONE
from flock3d.sim.recording.report import left_out

POINTS = {"wcentroid": "#wcentroid", "centroid": "#centroid", "pcentroid": "#pcentroid", "head": ""}  # the best first


def recognizes(source: Source) -> bool:
    has_centroid = any(source.has(f"X{suffix}") for suffix in POINTS.values() if suffix)
    return has_centroid or source.has("cm_per_pixel", "X")


def read(source: Source) -> Sheet:
    table, suffix = source.table, _suffix(source)
    wanted = {"frame": "frame", "t": "time", "id": "id", "x": f"X{suffix}", "y": f"Y{suffix}"}
    roles = {role: source.column(title) for role, title in wanted.items()}
    roles |= dict.fromkeys(("vx", "vy"), NONE)  # they are the head's
    if roles["frame"] == roles["t"] == NONE:
        del roles["frame"]
    is_calibrated = not (source.has("cm_per_pixel") and (numbers_or_nan(source.cells("cm_per_pixel")) == 1).all())
    # A missing animal has a position all the same, if TRex was told to interpolate.
    cells = table.cells[numbers_or_nan(source.cells("missing")) != 1] if source.has("missing") else table.cells
    notes = left_out(len(table.cells) - len(cells), "rows that are marked as missing, which are gaps")
    unit = "cm" if is_calibrated else "px"
    return replace(
        table, format="TRex", cells=cells, roles=roles, length_unit=unit, from_video=True, has_points=True, notes=notes
    )


def _suffix(source: Source) -> str:
    points = {name: suffix for name, suffix in POINTS.items() if source.has(f"X{suffix}", f"Y{suffix}")}
    if not points:
        raise TrackFault("it is TRex's, but has no pair of X and Y; add them to output_fields, and export again")
    point = source.settings.point.lower() or next(iter(points))
    if point not in points:
        raise TrackFault(f"it has no body point '{source.settings.point}'; it has {', '.join(points)}")
    return points[point]
