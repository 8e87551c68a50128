"""GPX 1.0 and 1.1: each track is an animal, in degrees on WGS 84 with its elevation in metres."""

import re
from collections import Counter
from xml.etree import ElementTree

import pandas as pd

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.sim.recording.report import dropped_notes

TITLES = ["id", "time", "lon", "lat", "elevation (m)"]


def recognizes(source: Source) -> bool:
    return source.suffix == ".gpx" or bool(re.search(rb"<gpx[\s>]", source.head))


def read(source: Source) -> RawTable:
    if "<!ENTITY" in source.text:  # entities can be nested to expand without bound
        raise TrackDataError("it declares XML entities, which GPX does not use")
    try:
        tracks = ElementTree.fromstring(source.text.lstrip()).findall("{*}trk")
    except ElementTree.ParseError as error:
        raise TrackDataError(f"it is damaged, or not GPX: {error}") from error
    rows = [
        (name, point.findtext("{*}time") or None, point.get("lon"), point.get("lat"), point.findtext("{*}ele"))
        for name, track in zip(_animal_names(tracks, source), tracks, strict=True)
        for point in track.iterfind("{*}trkseg/{*}trkpt")
    ]
    timed = pd.DataFrame(rows, columns=TITLES).dropna(subset="time")
    if timed.empty:
        raise TrackDataError(
            "it has no track points with a time; export the recorded track, and not a route or waypoints"
        )
    notes = dropped_notes(len(rows) - len(timed), "points with no time")
    return RawTable.from_columns("GPX", {title: timed[title].array for title in TITLES}, notes=notes)


def _animal_names(tracks: list[ElementTree.Element], source: Source) -> list[str]:
    """Loggers give every track the same name. So repeated names are numbered, and several files use their stems."""
    stem = source.path.stem if source.path else ""
    names = [(track.findtext("{*}name") or "").strip() or stem for track in tracks]
    counts = Counter(names)
    names = [f"{name} {number}" if counts[name] > 1 else name for number, name in enumerate(names, 1)]
    if not source.is_one_of_several:
        return names
    return [stem] if len(names) == 1 else [f"{stem}: {name}" for name in names]
