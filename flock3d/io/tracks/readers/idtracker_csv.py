"""idtracker.ai's CSV, wide or tidy, in pixels. Its times are rounded, and the rate is in a JSON file beside it."""

import json
from dataclasses import replace
from typing import Any

import pandas as pd

from flock3d.core.files import exists, read_text
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.limits import MOST_MEGABYTES, TrackFault
from flock3d.io.tracks.parsing.raw_table import Sheet
from flock3d.io.tracks.parsing.roles import NONE

TIDY = ["frame", "time", "individual", "x", "y", "probability"]
ONE_ANIMAL = ["trajectories1", "trajectories2"]  # its x and y


def recognizes(source: Source) -> bool:
    first = [title for title in source.names[:3] if title not in ("time", "seconds")][:2]
    has_its_titles = source.names == TIDY or first in (["x1", "y1"], ONE_ANIMAL)
    if not (source.path and has_its_titles):
        return False
    return source.path.stem.startswith("trajectories") or "frames_per_second" in _attributes(source)


def read(source: Source) -> Sheet:
    attributes = _attributes(source)
    rate = attributes.get("frames_per_second")
    roles = dict(zip("xy", ONE_ANIMAL, strict=True)) if source.has(*ONE_ANIMAL) else {}
    sheet = replace(source.table, format="idtracker.ai", roles=roles, length_unit="px", from_video=True)
    if source.names == TIDY and attributes:  # with no rate, it writes the frames as the times
        sheet.roles["t"] = NONE
    elif source.names[0] in ("time", "seconds"):  # a row is a frame
        rows = sheet.cells.dropna(how="all")
        sheet.cells = rows.join(pd.Series(range(len(rows)), rows.index, name=len(sheet.titles)))
        sheet.titles = [*sheet.titles, "frame"]
    return replace(sheet, frame_rate=rate if isinstance(rate, int | float) and rate > 0 else 0.0)


def _attributes(source: Source) -> dict[str, Any]:
    assert source.path
    path = source.path.with_name("attributes_tidy.json" if source.names == TIDY else "attributes.json")
    try:
        attributes = json.loads(read_text(path, MOST_MEGABYTES)) if exists(path) else {}
    except ValueError as error:
        raise TrackFault(f"{path.name}, beside it, is not valid JSON") from error
    return attributes if isinstance(attributes, dict) else {}
