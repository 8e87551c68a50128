"""Tracks as CSV, written a frame at a time so that memory does not grow with the run."""

import csv
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from flock3d.core.files.writing import atomic_write
from flock3d.io.exports.base import ExportRequest, FrameWriter, TrackFormat
from flock3d.io.exports.tracks import columns_of
from flock3d.scene.files.storage import scene_text
from flock3d.sim.frame import Frame
from flock3d.sim.recording.channels import absent_values
from flock3d.sim.recording.columns import COLUMNS


@contextmanager
def open_csv(request: ExportRequest) -> Iterator[FrameWriter]:
    sidecar = scene_text(request.scene, request.path)
    with atomic_write(request.path, sidecar) as draft, draft.open("w+", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        titles = list(COLUMNS)

        def write(frame: Frame) -> None:
            columns = columns_of(frame)
            new_titles = [title for title in columns if title not in titles]
            if new_titles:
                _add_columns(file, new_titles, draft.parent)
                titles.extend(new_titles)
            count = len(columns["id"])
            cells = [_as_text(columns[title] if title in columns else absent_values(title, count)) for title in titles]
            writer.writerows(zip(*cells, strict=True))

        writer.writerow(titles)
        yield write


def _as_text(values: NDArray[Any]) -> list[str]:
    """numpy prints the fewest digits that read back as the same float32. NaN is an empty cell."""
    cells = values.astype(str)
    if values.dtype.kind == "f":
        cells[np.isnan(values)] = ""
    return cells.tolist()  # type: ignore[no-any-return]


def _add_columns(file: IO[str], titles: list[str], folder: Path) -> None:
    """Rewrite the file, with the new channels absent from the rows so far."""
    padding = "".join(f",{_as_text(absent_values(title, 1))[0]}" for title in titles)
    with tempfile.TemporaryFile("w+", newline="", encoding="utf-8", dir=folder) as old:
        file.seek(0)
        shutil.copyfileobj(file, old)
        old.seek(0)
        file.seek(0)
        file.write(",".join([old.readline().rstrip("\n"), *titles]) + "\n")
        file.writelines(line.rstrip("\n") + padding + "\n" for line in old)


FORMAT = TrackFormat(name="CSV", suffixes=(".csv",), opener=open_csv)
