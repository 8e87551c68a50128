"""The MOTChallenge format: rows of bounding boxes in pixels, usually without titles."""

import re

import pandas as pd

from flock3d.core.files.paths import exists
from flock3d.core.files.reading import read_text
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import coerce_numbers, is_text
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.sim.recording.report import dropped_notes

# The columns. The last two are as in the ground truth; a tracker's result has a position in the world there, or -1.
FRAME, ID, LEFT, TOP, WIDTH, HEIGHT, CONFIDENCE, CLASS, VISIBILITY = range(9)
BOX_NAMES = ["bbleft", "bbtop", "bbwidth", "bbheight"]
UNSET = -1


def recognizes(source: Source) -> bool:
    has_box_titles = source.column_names[LEFT : HEIGHT + 1] == BOX_NAMES
    is_untitled_text = source.text and not any(source.column_names)
    if source.settings.by_role or not (has_box_titles or is_untitled_text):
        return False
    cells = _non_empty_cells(source)
    has_every_column = list(cells) == list(range(cells.shape[1])) and cells.shape[1] > CONFIDENCE
    if not has_every_column or any(is_text(cells[index]) for index in cells if index != ID):
        return False
    return has_box_titles or (not is_text(cells[ID]) and _looks_like_boxes(cells))


def read(source: Source) -> RawTable:
    cells = _non_empty_cells(source)
    if (coerce_numbers(cells[ID]) == UNSET).all():
        raise TrackDataError(
            "it holds MOT detections, which have no identities; give a tracker's result or the ground truth"
        )
    boxes = cells[cells[CONFIDENCE] != 0]
    columns = {
        "frame": boxes[FRAME].array,
        "id": boxes[ID].array,
        "x": (boxes[LEFT] + boxes[WIDTH] / 2).array,
        "y": (boxes[TOP] + boxes[HEIGHT] / 2).array,
    }
    notes = ["An animal is the middle of its box."]
    notes += dropped_notes(len(cells) - len(boxes), "boxes marked to be ignored")
    return RawTable.from_columns(
        "MOT boxes", columns, frame_rate=_read_frame_rate(source), length_unit="px", y_is_down=True, notes=notes
    )


def _non_empty_cells(source: Source) -> pd.DataFrame:
    return source.table.cells.dropna(how="all").dropna(how="all", axis=1)


def _looks_like_boxes(cells: pd.DataFrame) -> bool:
    """Tell boxes from other untitled tables of the same width, which tend to have velocities in the last columns."""
    if cells.shape[1] not in (9, 10):
        return False
    has_boxes = (cells[[FRAME, ID]] % 1 == 0).all(axis=None) and (cells[[WIDTH, HEIGHT]] >= 0).all(axis=None)
    has_classes = (cells[CONFIDENCE].abs() <= 1).all() and (cells[CLASS] % 1 == 0).all() and cells[CLASS].any()
    has_placeholders = (cells[VISIBILITY] == UNSET).all() or (cells[CONFIDENCE] == 1).all()
    return bool(has_boxes and (has_classes or has_placeholders))


def _read_frame_rate(source: Source) -> float:
    """The rate is in the sequence's seqinfo.ini, one folder above the boxes; 0 if it is not."""
    if not source.path:
        return 0.0
    info = source.path.absolute().parent.parent / "seqinfo.ini"
    match = re.search(r"frameRate\s*=\s*(\d+\.?\d*)", read_text(info, 1)) if exists(info) else None
    return float(match[1]) if match else 0.0
