"""Tracks as CSV, written a frame at a time so that memory does not grow with the run."""

from collections.abc import Iterator
from contextlib import contextmanager

from flock3d.core.files.csv_output import csv_writer
from flock3d.io.exports.base import ExportRequest, FrameWriter, TrackFormat
from flock3d.io.exports.tracks import columns_of
from flock3d.scene.files.storage import scene_text
from flock3d.sim.frame import Frame
from flock3d.sim.recording.columns import COLUMNS


@contextmanager
def open_csv(request: ExportRequest) -> Iterator[FrameWriter]:
    with csv_writer(request.path, scene_text(request.scene, request.path)) as write_rows:

        def write(frame: Frame) -> None:
            # numpy prints the fewest digits that read back as the same float32.
            columns = [column.astype(str).tolist() for column in columns_of(frame)]
            write_rows(zip(*columns, strict=True))

        write_rows([COLUMNS])
        yield write


FORMAT = TrackFormat(name="CSV", suffixes=(".csv",), opener=open_csv)
