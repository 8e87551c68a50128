"""MOT boxes: rows of frame, id, left, top, width, height and more, with no titles, in pixels."""

import re

from flock3d.core.files import exists, read_text
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.cells import is_text, numbers_or_nan
from flock3d.io.tracks.parsing.raw_table import Sheet, Table
from flock3d.sim.recording.report import left_out

BOX = ["bbleft", "bbtop", "bbwidth", "bbheight"]


def recognizes(source: Source) -> bool:
    is_titled = source.names[2:6] == BOX
    if source.settings.chosen or not (is_titled or (source.text and not any(source.names))):
        return False
    cells = _filled(source)
    is_dense = list(cells) == list(range(cells.shape[1])) and cells.shape[1] >= 7
    if not is_dense or any(is_text(cells[place]) for place in cells if place != 1):
        return False
    return is_titled or (not is_text(cells[1]) and _has_its_columns(cells))


def read(source: Source) -> Sheet:
    cells = _filled(source)
    if (numbers_or_nan(cells[1]) == -1).all():
        raise TrackFault(
            "it holds MOT detections, which have no identities; give a tracker's result or the ground truth"
        )
    kept = cells[cells[6] != 0]
    columns = {"frame": kept[0], "id": kept[1], "x": kept[2] + kept[4] / 2, "y": kept[3] + kept[5] / 2}
    notes = ["An animal is the middle of its box.", *left_out(len(cells) - len(kept), "boxes marked to be ignored")]
    arrays = {title: column.array for title, column in columns.items()}
    return Sheet.of("MOT boxes", arrays, frame_rate=_frame_rate(source), length_unit="px", from_video=True, notes=notes)


def _filled(source: Source) -> Table:
    return source.table.cells.dropna(how="all").dropna(how="all", axis=1)


def _has_its_columns(cells: Table) -> bool:
    """After the box come a confidence, and then a class, a place in the world or -1. Other tables have velocities."""
    if cells.shape[1] not in (9, 10):
        return False
    has_boxes = (cells[[0, 1]] % 1 == 0).all(axis=None) and (cells[[4, 5]] >= 0).all(axis=None)
    has_class = (cells[6].abs() <= 1).all() and (cells[7] % 1 == 0).all() and cells[7].any()
    return bool(has_boxes and (has_class or (cells[8] == -1).all() or (cells[6] == 1).all()))


def _frame_rate(source: Source) -> float:
    """A sequence's folder has it, above the folder of the boxes."""
    about = source.path and source.path.absolute().parent.parent / "seqinfo.ini"
    found = re.search(r"frameRate\s*=\s*(\d+\.?\d*)", read_text(about, 1)) if about and exists(about) else None
    return float(found[1]) if found else 0.0
