"""Separation: keep some room."""

from flock3d.behaviors.bird import FLOCKING, Bird, Kin
from flock3d.behaviors.registry import behavior
from flock3d.declare.kinds import distance, weighting
from flock3d.engine.algebra import dot
from flock3d.engine.values import Scalar, Vector

SEPARATION_GAIN = 5.0  # m²/s²
COINCIDENT = 1e-4  # m; birds closer than this have no direction from each other
COINCIDENT_REPULSION = 10.0  # 1/m


@behavior(
    priority=55, color="#d55e00", switch=True, on=lambda context: context.settings.separation.weight, states=FLOCKING
)
def separation(
    bird: Bird,
    weight: Scalar = weighting(1.0, "How strongly the rule steers."),
    radius: Scalar = distance(2.5, "Birds this close are avoided.", 8),
) -> Vector:
    """Steer away from each close bird, harder the closer it is. Birds on one spot each take their own way out."""
    near = bird.neighbors(radius=radius, of=Kin.PEERS, all_round=True)
    squared = dot(near.offset, near.offset)
    apart = near.where(squared >= COINCIDENT**2)
    repulsion = -apart.sum(near.offset * (1 / squared))
    return weight * SEPARATION_GAIN * (repulsion + COINCIDENT_REPULSION * (apart.count < near.count) * bird.tie_break)
