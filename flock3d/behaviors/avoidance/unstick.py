"""Unwedging: a bird that is caught between two surfaces turns until it is free."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import LONG_AGO, Stray
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Vector
from flock3d.engine.vectors import left_of, where

CARRIES_ON = 0.2  # s after it has come free


@behavior(
    state={"wedged_at": LONG_AGO},
    priority=105,
    on=lambda context: context.has_colliders,
    when=lambda bird: (bird.stray == Stray.WEDGED) | (bird.time < bird.wedged_at + CARRIES_ON),
    color="#8e44c8",
)
def unwedging(bird: Bird) -> Vector:
    """It keeps to one side, where avoiding each surface in turn would swing it to and fro for good."""
    bird.set(wedged_at=where(bird.stray == Stray.WEDGED, bird.time, bird.wedged_at))
    return bird.limits.max_acceleration * where(bird.trait(0) < 0.5, 1, -1) * left_of(bird.heading)
