"""Writing every bird's track as CSV."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from flock3d.files import csv_table
from flock3d.sim.flyers import State
from flock3d.sim.frame import Frame

COLUMNS = ("t", "id", "kind", "state", "x", "y", "z", "vx", "vy", "vz", "ux", "uy", "uz")
STATE_NAMES = np.array([state.name.lower() for state in State])


@contextmanager
def tracks_table(path: Path) -> Iterator[Callable[[Frame], None]]:
    """Yield a function that appends a frame. Numbers have the fewest digits that give back the same float32."""
    with csv_table(path, COLUMNS) as write_rows:

        def write(frame: Frame) -> None:
            for kind, group in (("bird", frame.birds), ("predator", frame.predators)):
                numbers = np.hstack([group.positions, group.velocities, group.ups]).astype(str).tolist()
                rows = zip(group.ids.tolist(), STATE_NAMES[group.states].tolist(), numbers, strict=True)
                write_rows((round(frame.time, 9), id, kind, state, *values) for id, state, values in rows)

        yield write
