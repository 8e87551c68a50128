"""Unstick: a bird that is caught between two surfaces turns until it is free."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import LONG_AGO, Contact
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Vector
from flock3d.engine.vectors import left_of, where

HOLD_SECONDS = 0.2  # that it keeps turning after it has come free


@behavior(
    state={"wedged_at": LONG_AGO},
    priority=105,
    on=lambda context: context.has_colliders,
    when=lambda bird: (bird.contact_status == Contact.STUCK) | (bird.time < bird.wedged_at + HOLD_SECONDS),
    color="#8e44c8",
    label="get unstuck",
    purpose="to get unstuck",
)
def unstick(bird: Bird) -> Vector:
    """Always to the same side, since avoiding each surface in turn would oscillate for ever."""
    bird.set(wedged_at=where(bird.contact_status == Contact.STUCK, bird.time, bird.wedged_at))
    return bird.limits.max_acceleration * where(bird.trait(0) < 0.5, 1, -1) * left_of(bird.heading)
