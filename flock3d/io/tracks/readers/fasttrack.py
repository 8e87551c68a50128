"""FastTrack's tracking.txt: a row for each object and image, with its head, body and tail in pixels."""

from dataclasses import replace

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.parsing.poses import unknown_point_error
from flock3d.io.tracks.parsing.raw_table import RawTable

POINTS = ("body", "head", "tail")  # in order of preference


def recognizes(source: Source) -> bool:
    return source.has_columns("imageNumber") and bool(_points_in(source))


def read(source: Source) -> RawTable:
    points = _points_in(source)
    point = source.settings.point.lower() or points[0]
    if point not in points:
        raise unknown_point_error(source.settings.point, points)
    titles = {"frame": "imageNumber", "id": "id", "x": f"x{point}", "y": f"y{point}"}
    roles = {role: source.column_number(title) for role, title in titles.items()}
    return replace(
        source.table, format_name="FastTrack", roles=roles, length_unit="px", y_is_down=True, has_body_points=True
    )


def _points_in(source: Source) -> list[str]:
    return [point for point in POINTS if source.has_columns(f"x{point}", f"y{point}")]
