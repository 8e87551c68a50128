"""How the birds divide into groups: the connected components at the linking distance."""

import numpy as np

from flock3d.analysis.measures.definition import Category, define
from flock3d.analysis.measures.inputs import MeasureInputs
from flock3d.geometry.vectors import Scalars


@define(
    "groups",
    "How many separate groups there are. Birds within 5 m (by default) are one group, and so is a lone bird.",
    is_count=True,
    depends_on=("linking_distance",),
)
def group_count(inputs: MeasureInputs) -> Scalars:
    _, first_rows = np.unique(inputs.group_labels, return_index=True)
    return np.bincount(inputs.snapshots.time_indices[first_rows], minlength=len(inputs.snapshots.times))


@define("largest group", "The share of the birds in the largest group.", is_fraction=True, category=Category.SHAPE)
def largest_share(inputs: MeasureInputs) -> Scalars:
    sizes = np.array([len(group.offsets) for group in inputs.largest_groups])
    shares: Scalars = sizes / np.maximum(inputs.snapshots.counts, 1)
    return shares
