"""Separation: keep some room."""

import numpy as np

from flock3d.behaviors.bird import Bird, Kin
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.flocking.perception import BY_RULES, perceived
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import setting
from flock3d.core.setting_types import distance, weighting
from flock3d.engine.values.value import Scalar, Vector
from flock3d.engine.vectors import dot

SEPARATION_GAIN = 5.0  # m²/s²
SPRING = 8.0  # 1/s²
COINCIDENT = 1e-4  # m; birds closer than this have no direction from each other
COINCIDENT_REPULSION = 10.0  # 1/m


@behavior(
    priority=55, color="#c8104e", switch=True, on=lambda context: context.settings.separation.weight, states=FLOCKING
)
def separation(
    bird: Bird,
    weight: Scalar = weighting(1.0, "How strongly a bird steers away from those that are too close."),
    radius: Scalar = distance(2.5, "Birds this close are avoided.", 8),
    nearest_only: bool = setting(
        False, "Avoid only the nearest bird in sight, as starlings seem to.", "avoid nearest only", needs=BY_RULES
    ),
) -> Vector:
    """Steer away from each close bird, harder the closer it is. Birds on one spot each take their own way out."""
    if nearest_only:
        return weight * _from_the_nearest(bird, radius)
    near = bird.neighbors(radius=radius, of=Kin.PEERS, all_round=True)
    squared = dot(near.offset, near.offset)
    apart = near.where(squared >= COINCIDENT**2)
    repulsion = -apart.sum(near.offset * (1 / squared))
    return weight * SEPARATION_GAIN * (repulsion + COINCIDENT_REPULSION * (apart.count < near.count) * bird.tie_break)


def _from_the_nearest(bird: Bird, radius: Scalar) -> Vector:
    """Among those that the other rules go by, which spares a search. A spring gives no jolt at the radius."""
    near = perceived(bird, radius, of=Kin.PEERS)
    nearest = near.least(dot(near.offset, near.offset))
    return SPRING * (near.count > 0) * np.maximum(radius - nearest.distance, 0) * bird.direction_of(-nearest.offset)
