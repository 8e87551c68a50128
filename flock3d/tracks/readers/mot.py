"""MOT boxes: rows of frame, id, left, top, width, height and more, with no titles, in pixels."""

import re
from pathlib import Path

from flock3d.files import exists, read_text
from flock3d.tracks.cells import is_text
from flock3d.tracks.limits import TrackFault
from flock3d.tracks.sheet import Sheet, Table


def in_its_terms(sheet: Sheet, path: Path) -> Sheet:
    """Any other sheet is left as it is."""
    cells = sheet.cells.dropna(how="all").dropna(how="all", axis=1)
    is_titled = [title.strip().lower() for title in sheet.titles[2:6]] == ["bb_left", "bb_top", "bb_width", "bb_height"]
    is_numbers = list(cells) == list(range(cells.shape[1])) and not any(
        is_text(cells[place]) for place in cells if place != 1
    )
    if not (
        is_numbers
        and cells.shape[1] >= 7
        and (is_titled or (not any(sheet.titles) and not is_text(cells[1]) and _looks_like_it(cells)))
    ):
        return sheet
    if (cells[1] == -1).all():
        raise TrackFault(
            "it holds MOT detections, which have no identities; give a tracker's result or the ground truth"
        )
    kept = cells[cells[6] != 0]
    columns = {"frame": kept[0], "id": kept[1], "x": kept[2] + kept[4] / 2, "y": kept[3] + kept[5] / 2}
    notes = ["An animal is the middle of its box."]
    notes += [f"Left out: {len(cells) - len(kept):,} boxes that are marked to be ignored."] * (len(kept) < len(cells))
    arrays = {title: column.array for title, column in columns.items()}
    return Sheet.of("MOT boxes", arrays, frame_rate=_frame_rate(path), in_pixels=True, from_video=True, notes=notes)


def _looks_like_it(cells: Table) -> bool:
    """A wide table has positions in the seventh column too, where this has a confidence."""
    is_marked = cells.shape[1] in (9, 10) and ((cells[6].abs() <= 1).all() or (cells[8] == -1).all())
    return bool(is_marked and (cells[[0, 1]] % 1 == 0).all(axis=None) and (cells[[4, 5]] >= 0).all(axis=None))


def _frame_rate(path: Path) -> float:
    """A sequence's folder has it, above the folder of the boxes."""
    about = path.absolute().parent.parent / "seqinfo.ini"
    found = re.search(r"frameRate\s*=\s*(\d+\.?\d*)", read_text(about, 1)) if exists(about) else None
    return float(found[1]) if found else 0.0
