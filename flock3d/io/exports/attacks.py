"""A CSV file with a row for each strike of a hunter."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flock3d.core.files.csv_output import csv_writer
from flock3d.io.exports.base import FrameWriter
from flock3d.scene.files.storage import scene_text
from flock3d.scene.settings import Scene
from flock3d.sim.attack import Attack
from flock3d.sim.frame import Frame


@contextmanager
def open_attacks_csv(path: Path, scene: Scene) -> Iterator[FrameWriter]:
    """A frame holds every attack so far, so only the last frame is kept."""
    last_frame: deque[Frame] = deque(maxlen=1)
    with csv_writer(path, scene_text(scene, path)) as write_rows:
        yield last_frame.append
        write_rows([Attack._fields])
        for frame in last_frame:
            write_rows(frame.attacks)
