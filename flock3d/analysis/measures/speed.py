"""How fast the birds fly."""

from flock3d.analysis.measures.definition import define
from flock3d.analysis.measures.inputs import MeasureInputs
from flock3d.geometry.vectors import Scalars


@define("mean speed", "The mean of the birds' speeds.", unit="m/s")
def mean_speed(inputs: MeasureInputs) -> Scalars:
    return inputs.snapshots.means(inputs.snapshots.speeds)
