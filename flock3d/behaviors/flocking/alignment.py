"""Alignment: fly as the neighbours do."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.flocking.perception import NOT_VICSEK, perceived, perceiving
from flock3d.behaviors.registry import behavior
from flock3d.core.setting_types import distance, weighting
from flock3d.engine.values.value import Scalar, Vector

ALIGNMENT_GAIN = 2.5  # 1/s


@behavior(priority=40, color="#ffb400", switch=True, on=lambda context: context.settings.alignment.weight)
def alignment(
    bird: Bird,
    weight: Scalar = weighting(1.0, "How strongly a bird steers to fly as its neighbours do.", needs=NOT_VICSEK),
    radius: Scalar = distance(6.0, "Birds this close have their velocity matched.", 20, needs=perceiving("radius")),
) -> Vector:
    """Steer toward the mean velocity of the visible flockmates (Reynolds 1987), but never past it in one step."""
    near = perceived(bird, radius)
    difference = near.mean(near.velocity) - (near.count > 0) * bird.velocity
    return np.minimum(weight * ALIGNMENT_GAIN, 1 / bird.dt) * difference
