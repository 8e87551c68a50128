"""The two order parameters of Couzin et al. (2002), and the larger of them."""

import numpy as np

from flock3d.analysis.measures.definition import Category, define
from flock3d.analysis.measures.inputs import MeasureInputs
from flock3d.analysis.snapshots import Snapshots
from flock3d.engine.vectors import normalize
from flock3d.geometry.vectors import Rows, Scalars


@define("polarization", "1 when all birds fly the same way, and near 0 in disorder.", is_fraction=True)
def polarization(inputs: MeasureInputs) -> Scalars:
    return _mean_resultant_length(inputs.snapshots, inputs.snapshots.headings)


@define("angular momentum", "1 when all birds circle their centre the same way.", is_fraction=True)
def angular_momentum(inputs: MeasureInputs) -> Scalars:
    snapshots = inputs.snapshots
    outward = normalize(snapshots.offsets.T).T
    return _mean_resultant_length(snapshots, np.cross(outward, snapshots.headings))


@define(
    "order",
    "1 when all birds fly the same way or circle the same way, and near 0 when each goes its own way.",
    is_fraction=True,
    category=Category.DERIVED,
)
def order(inputs: MeasureInputs) -> Scalars:
    larger: Scalars = np.maximum(polarization.compute(inputs), angular_momentum.compute(inputs))
    return larger


def _mean_resultant_length(snapshots: Snapshots, vectors: Rows) -> Scalars:
    """(T,): the length of the mean of `vectors`, (R, 3). Order is undefined for a single bird."""
    means = snapshots.means(vectors, min_count=2)
    lengths: Scalars = np.minimum(np.linalg.norm(means, axis=1), 1)
    return lengths
