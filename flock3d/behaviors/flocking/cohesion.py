"""Cohesion: stay with the flock."""

import numpy as np

from flock3d.behaviors.bird import Bird, Kin, Neighbors
from flock3d.behaviors.flocking.perception import BY_RULES, perceived, perceiving
from flock3d.behaviors.flocking.separation import COINCIDENT
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Needs, setting
from flock3d.core.setting_types import distance, weighting
from flock3d.engine.values.value import Scalar, Vector
from flock3d.engine.vectors import dot, length

COHESION_GAIN = 1.6  # 1/s²
BORDER_GAIN = 10.0  # m/s²
BEHIND = 0.707  # the cosine of 45°
USUAL_REACH = 2.0  # m to the farthest neighbour; a bird with more room than that hurries back
LOCAL = Needs(
    'perception.neighbors = "radius", and not whole_flock',
    lambda scene, species: perceiving("radius").holds(scene, species) and not species.cohesion.whole_flock,
)


@behavior(priority=38, color="#1668e0", switch=True, on=lambda context: context.settings.cohesion.weight)
def cohesion(
    bird: Bird,
    weight: Scalar = weighting(1.0, "How strongly a bird steers toward the middle of its neighbours."),
    radius: Scalar = distance(9.0, "Birds this close are flown toward.", 20, needs=LOCAL),
    border: bool = setting(
        False, "Pull hardest at the flock's border, and hardly at all inside it.", "strongest at border", needs=BY_RULES
    ),
    whole_flock: bool = setting(
        False,
        "The classic mistake: steer toward the whole flock's centre, which collapses it into one ball.",
        "to whole flock",
        needs=BY_RULES,
    ),
) -> Vector:
    """Steer toward the centre of the visible flockmates (Reynolds 1987). A lone bird feels nothing."""
    if whole_flock:
        return weight * COHESION_GAIN * bird.offset_to(bird.context.now.centers[Kin.FLOCKMATES])
    near = perceived(bird, radius)
    if border:
        return weight * _from_the_border(bird, near)
    return weight * COHESION_GAIN * near.mean(near.offset)


def _from_the_border(bird: Bird, near: Neighbors) -> Vector:
    """Inside the flock the directions to the neighbours cancel. At its border they add up, and that counts twice.

    Those straight behind are left out, so that the rear catches up and the front is not reined in.
    """
    near = near.where(dot(near.offset, bird.heading) > -BEHIND * near.distance)
    inward = near.mean(near.offset * (1 / np.maximum(near.distance, COINCIDENT)))
    sparseness = np.clip(near.max(near.distance) / USUAL_REACH, 0.5, 3)
    return BORDER_GAIN * sparseness * length(inward) * inward
