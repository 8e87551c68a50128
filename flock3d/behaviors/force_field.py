"""The force field: the simple way to avoid solids. It fails head-on, and deflects birds that would have passed."""

from flock3d.behaviors.bird import FLOCKING, Bird, offset_from_axis
from flock3d.behaviors.registry import behavior
from flock3d.engine.algebra import length, normalize
from flock3d.engine.values import Vector

REACH = 8.0  # wingspans from the surface


@behavior(
    priority=94,
    color="#8e44c8",
    on=lambda context: context.settings.avoidance.method == "field" and context.solids.count,
    states=FLOCKING,
)
def force_field(bird: Bird) -> Vector:
    """Push straight away from each surface, harder the closer it is."""
    reach = REACH * bird.limits.wingspan
    solids = bird.solids_near(bird.position, reach)
    outward = offset_from_axis(solids, bird.position)
    closeness = 1 - (length(outward) - solids.radius) / reach
    return bird.limits.max_acceleration * solids.sum(closeness**2 * normalize(outward))
