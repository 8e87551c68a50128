"""Giving way: keep out of the leader's path."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.guidance.leading import is_followed, leader_of
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Vector
from flock3d.engine.vectors import dot, length, reject

WAY_LENGTH = 1.2  # s of the leader's flight
WAY_RADIUS = 4.0  # wingspans


@behavior(priority=60, color="#b8860b", on=is_followed)
def giving_way(bird: Bird) -> Vector:
    """Step aside from the stretch of air that the leader is about to fly through."""
    leader = leader_of(bird)
    ahead, aside = dot(-leader.offset, leader.heading), reject(-leader.offset, leader.heading)
    in_the_way = (leader.state == State.FLYING) & (ahead > 0) & (ahead < WAY_LENGTH * leader.speed)
    closeness = np.maximum(1 - length(aside) / (WAY_RADIUS * bird.limits.wingspan), 0) * in_the_way
    return (
        np.minimum(bird.settings.leader.weight, 1) * bird.limits.max_acceleration * closeness * bird.direction_of(aside)
    )
