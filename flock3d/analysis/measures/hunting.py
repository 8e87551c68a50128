"""The hunters' totals since the start of the run."""

import numpy as np

from flock3d.analysis.measures.definition import Category, define
from flock3d.analysis.measures.inputs import MeasureInputs
from flock3d.geometry.vectors import Scalars


@define("strikes", "How often a hunter has reached a bird so far.", is_count=True, category=Category.HUNTING)
def strikes(inputs: MeasureInputs) -> Scalars:
    return np.array([inputs.snapshots.strikes])


@define("catches", "How many birds have been caught so far.", is_count=True, category=Category.HUNTING)
def catches(inputs: MeasureInputs) -> Scalars:
    return np.array([inputs.snapshots.catches])
