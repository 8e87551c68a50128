"""FastTrack's tracking.txt: a row for each object and image, with its head, body and tail in pixels."""

from dataclasses import replace

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.raw_table import Sheet

POINTS = ("body", "head", "tail")


def recognizes(source: Source) -> bool:
    return source.has("imageNumber") and bool(_points_in(source))


def read(source: Source) -> Sheet:
    points = _points_in(source)
    point = source.settings.point.lower() or points[0]
    if point not in points:
        raise TrackFault(f"it has no body point '{source.settings.point}'; it has {', '.join(points)}")
    titles = {"frame": "imageNumber", "id": "id", "x": f"x{point}", "y": f"y{point}"}
    roles = {role: source.column(title) for role, title in titles.items()}
    return replace(source.table, format="FastTrack", roles=roles, length_unit="px", from_video=True, has_points=True)


def _points_in(source: Source) -> list[str]:
    return [point for point in POINTS if source.has(f"x{point}", f"y{point}")]
