"""The measures of one frame."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, fields
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from flock3d.files import csv_table
from flock3d.geometry.vectors import length, unit
from flock3d.scene.settings import Scene
from flock3d.scene.storage import scene_beside
from flock3d.sim.flyers import State
from flock3d.sim.frame import Frame


@dataclass(frozen=True)
class Metrics:
    """Of the airborne birds; perched birds and predators are left out. A measure with too few birds is 0."""

    polarization: float  # the length of the mean heading: 1 when all fly the same way, near 0 in disorder
    mean_speed: float  # m/s
    nearest_distance: float  # m, the mean distance from a bird to the bird nearest to it


def measure(frame: Frame) -> Metrics:
    airborne = frame.birds.states != State.PERCHED
    positions, velocities = frame.birds.positions[airborne], frame.birds.velocities[airborne].T.astype(float)
    if not len(positions):
        return Metrics(0.0, 0.0, 0.0)
    nearest = KDTree(positions).query(positions, k=2)[0][:, 1].mean() if len(positions) > 1 else 0.0
    return Metrics(
        polarization=min(float(np.linalg.norm(unit(velocities).mean(axis=1))), 1.0),
        mean_speed=float(length(velocities).mean()),
        nearest_distance=float(nearest),
    )


@contextmanager
def metrics_table(path: Path, scene: Scene) -> Iterator[Callable[[Frame], None]]:
    """Yield a function that appends a frame's measures to a CSV file."""
    with scene_beside(path, scene), csv_table(path, ["t", *(field.name for field in fields(Metrics))]) as write_rows:
        yield lambda frame: write_rows([(round(frame.time, 9), *astuple(measure(frame)))])
