"""Giving way: keep out of the leader's path."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.guidance.leading import has_followed_leader, leader_of
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Vector
from flock3d.engine.vectors import dot, length, reject

CORRIDOR_SECONDS = 1.2  # of the leader's flight
CORRIDOR_RADIUS = 4.0  # wingspans


@behavior(
    priority=60, color="#b8860b", label="give way", purpose="to keep out of the leader's way", on=has_followed_leader
)
def giving_way(bird: Bird) -> Vector:
    """Move sideways out of the corridor that the leader is about to fly through."""
    leader = leader_of(bird)
    ahead = dot(-leader.offset, leader.heading)
    lateral = reject(-leader.offset, leader.heading)
    is_in_corridor = (leader.state == State.FLYING) & (ahead > 0) & (ahead < CORRIDOR_SECONDS * leader.speed)
    closeness = np.maximum(1 - length(lateral) / (CORRIDOR_RADIUS * bird.limits.wingspan), 0) * is_in_corridor
    weight = np.minimum(bird.settings.leader.weight, 1)
    return weight * bird.limits.max_acceleration * closeness * bird.direction_of(lateral)
