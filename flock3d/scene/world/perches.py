"""Perches, and placing them along branches."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

import numpy as np
import scipy

from flock3d.engine.vectors import left_of, length, normalize
from flock3d.geometry.vectors import UP, Indices, Mask, Vectors
from flock3d.scene.world.branches import Branches

STANDING_HEIGHT = 0.15  # wingspans, from the feet to the centre of the body
APPROACH_HEIGHT = 0.5  # wingspans above a perch; a landing bird needs a clear line to that point
MAX_BRANCH_SINE = 0.6691306063588582  # of 42°, the steepest branch that has perches
MAX_PER_BRANCH = 5000


@dataclass(frozen=True, eq=False)
class Perches:
    positions: Vectors  # (3, P) m, the centre of the sitting bird
    facings: Vectors  # (3, P) unit and level
    branches: Indices  # (P,) the branch that each lies on

    def __len__(self) -> int:
        return len(self.branches)

    def equals(self, other: "Perches") -> bool:
        return self is other or np.array_equal(self.positions, other.positions)

    def take(self, which: Indices | Mask | slice) -> "Perches":
        return Perches(self.positions[:, which], self.facings[:, which], self.branches[which])

    @classmethod
    def join(cls, parts: Iterable["Perches"]) -> "Perches":
        empty = cls(np.empty((3, 0), np.float32), np.empty((3, 0), np.float32), np.empty(0, int))
        parts = [empty, *parts]
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts], -1) for field in fields(cls)))


def perches_along(branches: Branches, wingspan: float) -> Perches:
    """A row of perches on top of each branch that is level enough, in the order of the branches."""
    spans = (branches.ends - branches.starts).T
    is_level = np.abs(normalize(spans)[1]) <= MAX_BRANCH_SINE
    capacities = np.clip(length(spans) // (1.02 * wingspan), 1, MAX_PER_BRANCH).astype(int)
    counts = np.where(is_level, capacities, 0)
    branch = np.repeat(np.arange(len(branches)), counts)
    rank = np.arange(len(branch)) - (np.cumsum(counts) - counts)[branch]  # on its own branch
    along = ((rank + 0.5) / counts[branch]).astype(np.float32)
    directions = normalize(spans[:, branch])
    radii = branches.radii[branch] + along * (branches.end_radii - branches.radii)[branch]
    axis_to_top = radii / np.sqrt(1 - directions[1] ** 2)
    on_axis = branches.starts.T[:, branch] + along * spans[:, branch]
    positions = on_axis + UP * (axis_to_top + STANDING_HEIGHT * wingspan)
    # Birds sit across their branch, two in three facing the same way.
    facings = left_of(directions) * np.where((rank + branch) % 3 == 2, 1, -1).astype(np.float32)
    return Perches(positions, facings, branch)


def thin_perches(perches: Perches, spacing: float, max_count: int) -> Perches:
    """Keep perches greedily, in order, so that no two are closer than `spacing`."""
    points = perches.positions.T
    kd_tree = scipy.spatial.KDTree(points)
    is_excluded = np.zeros(len(perches), bool)
    kept: list[int] = []
    for index, point in enumerate(points):
        if len(kept) == max_count:
            break
        if not is_excluded[index]:
            kept.append(index)
            is_excluded[kd_tree.query_ball_point(point, spacing)] = True
    return perches.take(np.array(kept, int))
