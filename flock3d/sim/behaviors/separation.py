"""Separation: keep some room."""

from flock3d.geometry.vectors import Vectors
from flock3d.sim.behaviors.situation import Situation

SEPARATION_GAIN = 5.0  # m²/s²
TWIN_REPULSION = 10.0  # 1/m


def separate(now: Situation) -> Vectors:
    """Steer away from each close bird, harder the closer it is. Birds on one spot each take their own way out."""
    repulsion = now.near.repulsion
    if now.near.twins.any():
        repulsion = repulsion + TWIN_REPULSION * (now.near.twins > 0) * now.dodges
    return now.scene.separation.strength * SEPARATION_GAIN * repulsion
