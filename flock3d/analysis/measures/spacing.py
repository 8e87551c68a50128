"""How close the birds are to one another."""

from flock3d.analysis.measures.definition import define
from flock3d.analysis.measures.inputs import MeasureInputs
from flock3d.geometry.vectors import Scalars


@define("nearest bird", "The mean distance from a bird to its nearest neighbour.", unit="m")
def nearest_distance(inputs: MeasureInputs) -> Scalars:
    snapshots = inputs.snapshots
    return snapshots.means(snapshots.proximity.distances(1)[:, 0])


@define(
    "collisions",
    "How many pairs of birds are bumping at one moment: closer than 0.4 m (by default).",
    is_count=True,
    depends_on=("collision_distance",),
)
def collisions(inputs: MeasureInputs) -> Scalars:
    snapshots = inputs.snapshots
    return snapshots.proximity.count_pairs(inputs.settings.collision_distance, len(snapshots.times))
