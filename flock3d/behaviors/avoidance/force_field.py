"""The force field: the simple way to avoid solids. It fails head-on, and deflects birds that would have passed."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.capsules import offset_from_axis
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Vector
from flock3d.engine.vectors import length, normalize

RANGE = 8.0  # wingspans from the surface


@behavior(
    priority=94,
    color="#8e44c8",
    label="avoid obstacles",
    purpose="to keep away from an obstacle",
    on=lambda context: context.settings.avoidance.method == "field" and context.has_colliders,
    states=FLOCKING,
)
def force_field(bird: Bird) -> Vector:
    """Push straight away from each surface, harder the closer it is."""
    reach = RANGE * bird.limits.wingspan
    solids = bird.solids_near(bird.position, reach)
    outward = offset_from_axis(solids, bird.position)
    closeness = 1 - (length(outward) - solids.radius) / reach
    push = solids.sum(closeness**2 * normalize(outward))
    if bird.context.has_meshes:
        meshes = bird.meshes_near(reach)
        distance, normal, _ = bird.surface_of(meshes, bird.position)
        push = push + meshes.where(distance < reach).sum((1 - distance / reach) ** 2 * normal)
    return bird.limits.max_acceleration * push
