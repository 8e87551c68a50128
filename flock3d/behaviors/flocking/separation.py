"""Separation: keep away from close neighbours."""

import numpy as np

from flock3d.behaviors.arguments import switch
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.flocking.perception import BOIDS, perceived
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import setting
from flock3d.core.setting_types import distance, weighting
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import dot

SEPARATION_GAIN = 5.0  # m²/s²
SPRING_GAIN = 8.0  # 1/s²
COINCIDENT = 1e-4  # m; birds closer than this have no direction from each other
COINCIDENT_REPULSION = 10.0  # 1/m


@behavior(
    priority=55,
    color="#c8104e",
    purpose="to avoid {count} close {neighbors}",
    on=lambda context: context.settings.separation.weight,
    states=FLOCKING,
)
def separation(
    bird: Bird,
    enabled: bool = switch(),
    weight: Scalar = weighting(1.0, "How strongly a bird steers away from those that are too close."),
    radius: Scalar = distance(2.5, "A bird avoids those this close.", 8),
    nearest_only: bool = setting(
        False, "Avoid only the nearest bird in sight, as starlings seem to.", "avoid nearest only", needs=BOIDS
    ),
) -> Vector:
    """Steer away from each close bird, in inverse proportion to its distance. Coincident birds part by `tie_break`."""
    if nearest_only:
        return weight * _avoid_nearest(bird, radius)
    near = bird.neighbors(radius=radius, of=Kin.PEERS, all_round=True)
    squared_distance = dot(near.offset, near.offset)
    apart = near.where(squared_distance >= COINCIDENT**2)
    repulsion = -apart.sum(near.offset * (1 / squared_distance))
    return weight * SEPARATION_GAIN * (repulsion + COINCIDENT_REPULSION * (apart.count < near.count) * bird.tie_break)


def _avoid_nearest(bird: Bird, radius: Scalar) -> Vector:
    """Uses the other rules' neighbours, which saves a search. A linear spring is continuous at the radius."""
    near = perceived(bird, radius, of=Kin.PEERS)
    nearest = near.argmin(dot(near.offset, near.offset))
    overlap = np.maximum(radius - nearest.distance, 0)
    return SPRING_GAIN * (near.count > 0) * overlap * bird.direction_of(-nearest.offset)
