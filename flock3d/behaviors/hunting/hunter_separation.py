"""Rivals: hunters of one species keep apart from each other."""

import numpy as np

from flock3d.behaviors.bird import Bird, Kin
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Vector, vec
from flock3d.engine.vectors import length, truncate

ROOM = 4.0  # wingspans
FORESIGHT = 0.3  # s


@behavior(
    priority=78,
    color="#ffffff",
    on=lambda context: context.settings.hunts and context.kin[Kin.OWN].count > 1,
    senses=(),
)
def rivals(bird: Bird) -> Vector:
    room = ROOM * bird.limits.wingspan
    near = bird.neighbors(radius=room + 2 * FORESIGHT * bird.limits.max_speed, of=Kin.OWN, all_round=True)
    away = vec(0, 0, 0)
    for seconds in (0, FORESIGHT):
        offset = near.offset + seconds * (near.velocity - bird.velocity)
        away += near.sum(bird.direction_of(-offset) * np.maximum(1 - length(offset) / room, 0))
    return bird.as_turn(bird.limits.max_acceleration * truncate(away, 1))
