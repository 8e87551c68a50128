"""Cohesion: stay with the flock."""

import numpy as np

from flock3d.behaviors.arguments import switch
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.flocking.perception import BOIDS, perceived, perceives_by
from flock3d.behaviors.flocking.separation import COINCIDENT
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.behaviors.views import Neighbors
from flock3d.core.declarations import Requirement, setting
from flock3d.core.setting_types import distance, weighting
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import dot, length

COHESION_GAIN = 1.6  # 1/s²
BORDER_GAIN = 10.0  # m/s²
REAR_CONE_COSINE = 0.707  # of 45°
TYPICAL_SPACING = 2.0  # m to the farthest neighbour; a bird with more room than that returns faster

USES_RADIUS = Requirement(
    'perception.neighbors = "radius", and not whole_flock',
    lambda scene, species: perceives_by("radius").is_met(scene, species) and not species.cohesion.whole_flock,
)


@behavior(
    priority=38,
    color="#1668e0",
    purpose="to stay with {count} {neighbors}",
    on=lambda context: context.settings.cohesion.weight,
)
def cohesion(
    bird: Bird,
    enabled: bool = switch(),
    weight: Scalar = weighting(1.0, "How strongly a bird steers toward the centre of its neighbours."),
    radius: Scalar = distance(9.0, "A bird steers toward those this close.", 20, needs=USES_RADIUS),
    border: bool = setting(
        False, "Pull hardest at the flock's border, and hardly at all inside it.", "strongest at border", needs=BOIDS
    ),
    whole_flock: bool = setting(
        False,
        "The classic mistake: steer toward the whole flock's centre, which collapses it into one ball.",
        "to whole flock",
        needs=BOIDS,
    ),
) -> Vector:
    """Steer toward the centre of the visible flockmates (Reynolds 1987). A lone bird feels nothing."""
    if whole_flock:
        return weight * COHESION_GAIN * bird.offset_to(bird.center_of(Kin.FLOCKMATES))
    near = perceived(bird, radius)
    if border:
        return weight * _border_cohesion(bird, near)
    return weight * COHESION_GAIN * near.mean(near.offset)


def _border_cohesion(bird: Bird, near: Neighbors) -> Vector:
    """The directions to the neighbours cancel inside the flock and add up at its border. Their mean is squared.

    Neighbours straight behind are left out, so that the rear catches up and the front is not held back.
    """
    near = near.where(dot(near.offset, bird.heading) > -REAR_CONE_COSINE * near.distance)
    inward = near.mean(near.offset * (1 / np.maximum(near.distance, COINCIDENT)))
    sparseness = np.clip(near.max(near.distance) / TYPICAL_SPACING, 0.5, 3)
    return BORDER_GAIN * sparseness * length(inward) * inward
