"""idtracker.ai's CSV, wide or tidy, in pixels. Its times are rounded, and the frame rate is in a JSON sidecar."""

import json
from dataclasses import replace

import pandas as pd

from flock3d.core.files.paths import exists
from flock3d.core.files.reading import read_text
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.limits import MAX_MEGABYTES
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import NO_COLUMN

TIDY_NAMES = ["frame", "time", "individual", "x", "y", "probability"]
TIME_NAMES = ("time", "seconds")  # of a wide file's optional first column
SINGLE_ANIMAL_NAMES = ["trajectories1", "trajectories2"]  # its x and y


def recognizes(source: Source) -> bool:
    first_axes = [name for name in source.column_names[:3] if name not in TIME_NAMES][:2]
    has_known_titles = _is_tidy(source) or first_axes in (["x1", "y1"], SINGLE_ANIMAL_NAMES)
    if not (source.path and has_known_titles):
        return False
    return source.path.stem.startswith("trajectories") or "frames_per_second" in _read_attributes(source)


def read(source: Source) -> RawTable:
    attributes = _read_attributes(source)
    rate = attributes.get("frames_per_second")
    table = replace(
        source.table,
        format_name="idtracker.ai",
        roles=dict(zip("xy", SINGLE_ANIMAL_NAMES, strict=True)) if source.has_columns(*SINGLE_ANIMAL_NAMES) else {},
        frame_rate=rate if isinstance(rate, int | float) and rate > 0 else 0.0,
        length_unit="px",
        y_is_down=True,
    )
    if _is_tidy(source) and attributes:
        table.roles["t"] = NO_COLUMN  # go by the frames: without a rate, idtracker.ai writes them as the times too
    elif source.column_names[0] in TIME_NAMES:
        # Each row is a frame. Numbering them lets the rounded times be restored.
        rows = table.cells.dropna(how="all")
        table.cells = rows.join(pd.Series(range(len(rows)), rows.index, name=len(table.titles)))
        table.titles = [*table.titles, "frame"]
    return table


def _is_tidy(source: Source) -> bool:
    return source.column_names == TIDY_NAMES


def _read_attributes(source: Source) -> dict[str, object]:
    assert source.path
    path = source.path.with_name("attributes_tidy.json" if _is_tidy(source) else "attributes.json")
    try:
        attributes = json.loads(read_text(path, MAX_MEGABYTES)) if exists(path) else {}
    except ValueError as error:
        raise TrackDataError(f"{path.name}, beside it, is not valid JSON") from error
    return attributes if isinstance(attributes, dict) else {}
