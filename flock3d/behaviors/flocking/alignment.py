"""Alignment: match the neighbours' velocity."""

import numpy as np

from flock3d.behaviors.arguments import switch
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.flocking.perception import NOT_VICSEK, perceived, perceives_by
from flock3d.behaviors.registry import behavior
from flock3d.core.setting_types import distance, weighting
from flock3d.engine.values import Scalar, Vector

ALIGNMENT_GAIN = 2.5  # 1/s


@behavior(
    priority=40,
    color="#ffb400",
    purpose="to go the same way as {count} {neighbors}",
    on=lambda context: context.settings.alignment.weight,
)
def alignment(
    bird: Bird,
    enabled: bool = switch(),
    weight: Scalar = weighting(1.0, "How strongly a bird steers to match its neighbours' velocity.", needs=NOT_VICSEK),
    radius: Scalar = distance(
        6.0, "A bird matches the velocity of those this close.", 20, needs=perceives_by("radius")
    ),
) -> Vector:
    """Steer toward the mean velocity of the visible flockmates (Reynolds 1987), but never past it in one step."""
    near = perceived(bird, radius)
    difference = near.mean(near.velocity) - (near.count > 0) * bird.velocity
    return np.minimum(weight * ALIGNMENT_GAIN, 1 / bird.dt) * difference
