"""Taking off: climb away from the perch, until fast enough to fly."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.distance_fields import nearest_surface
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Vector
from flock3d.engine.vectors import UP, dot, level, normalize, where

FORESIGHT = 0.2  # s
THRUST = 0.4  # of the budget


@behavior(priority=84, color="#56b4e9", on=lambda _: True, states=(State.TAKING_OFF,))
def taking_off(bird: Bird) -> Vector:
    limits = bird.limits
    fast_enough = bird.speed >= 0.999999 * np.maximum(limits.min_speed, 0.5 * limits.cruise_speed)
    beak_first = dot(bird.heading, normalize(bird.velocity)) > 0.99999
    bird.batch.write(state=where(fast_enough & beak_first, State.FLYING, State.TAKING_OFF))
    # Near the ceiling there is no room to climb.
    headroom = np.clip((bird.box.high.y - bird.position.y) / (4 * limits.wingspan) - 0.5, 0, 1)
    way = bird.direction_of(level(bird.heading)) + 0.5 * headroom * bird.in_plane(UP)
    if bird.context.has_fields:
        gap, outward, _ = nearest_surface(bird, bird.position + FORESIGHT * bird.velocity, 4 * limits.wingspan)
        way = way + 3 * np.clip(1 - gap / (1.5 * limits.wingspan), 0, 1) * bird.in_plane(outward)
    return THRUST * limits.max_acceleration * normalize(way)
