"""Where on the branches a bird can sit."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

import numpy as np
import scipy

from flock3d.geometry.vectors import UP, Indices, Mask, Vectors, left_of, length, normalize
from flock3d.scene.world.branches import Branches

STANDING_HEIGHT = 0.15  # wingspans, from the feet to the middle of the body
GATE = 0.5  # wingspans above a perch: a landing bird must have a clear line to there
STEEPEST = 0.6691306063588582  # the sine of 42°
MOST_PER_BRANCH = 5000


@dataclass(frozen=True, eq=False)
class Perches:
    positions: Vectors  # (3, P) m, the middle of the sitting bird
    facings: Vectors  # (3, P) unit and level
    branches: Indices  # (P,) the branch that each lies on

    def __len__(self) -> int:
        return len(self.branches)

    def take(self, which: Indices | Mask | slice) -> "Perches":
        return Perches(self.positions[:, which], self.facings[:, which], self.branches[which])

    @classmethod
    def join(cls, parts: Iterable["Perches"]) -> "Perches":
        none = cls(np.empty((3, 0), np.float32), np.empty((3, 0), np.float32), np.empty(0, int))
        parts = [none, *parts]
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts], -1) for field in fields(cls)))


def perches_along(branches: Branches, wingspan: float) -> Perches:
    """Places in a row on top of each branch that is level enough, in the branches' order."""
    spans = (branches.ends - branches.starts).T
    level = np.abs(normalize(spans)[1]) <= STEEPEST
    counts = np.clip(length(spans) // (1.02 * wingspan), 1, MOST_PER_BRANCH).astype(int) * level
    branch = np.repeat(np.arange(len(branches)), counts)
    rank = np.arange(len(branch)) - (np.cumsum(counts) - counts)[branch]
    along = ((rank + 0.5) / counts[branch]).astype(np.float32)
    directions = normalize(spans[:, branch])
    radii = branches.radii[branch] + along * (branches.end_radii - branches.radii)[branch]
    to_top = radii / np.sqrt(1 - directions[1] ** 2)
    positions = branches.starts.T[:, branch] + along * spans[:, branch] + UP * (to_top + STANDING_HEIGHT * wingspan)
    # Birds sit across their branch, two in three facing the same way.
    facings = left_of(directions) * np.where((rank + branch) % 3 == 2, 1, -1).astype(np.float32)
    return Perches(positions, facings, branch)


def thinned(perches: Perches, spacing: float, most: int) -> Perches:
    """Up to `most` perches no closer than `spacing`; earlier ones win."""
    points = perches.positions.T
    finder, crowded = scipy.spatial.KDTree(points), np.zeros(len(perches), bool)
    kept: list[int] = []
    for index, point in enumerate(points):
        if len(kept) == most:
            break
        if not crowded[index]:
            kept.append(index)
            crowded[finder.query_ball_point(point, spacing)] = True
    return perches.take(np.array(kept, int))
