"""Hunter separation: hunters of one species keep apart, though they chase the same prey."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Vector, vec
from flock3d.engine.vectors import length, truncate

RANGE = 4.0  # wingspans
PREDICTION_SECONDS = 0.3


@behavior(
    priority=78,
    color="#ffffff",
    label="avoid rivals",
    purpose="to keep away from another predator",
    on=lambda context: context.settings.hunts and context.kin[Kin.OWN].count > 1,
    senses=(),
)
def hunter_separation(bird: Bird) -> Vector:
    reach = RANGE * bird.limits.wingspan
    near = bird.neighbors(radius=reach + 2 * PREDICTION_SECONDS * bird.limits.max_speed, of=Kin.OWN, all_round=True)
    away = vec(0, 0, 0)
    for seconds in (0, PREDICTION_SECONDS):
        offset = near.offset + seconds * (near.velocity - bird.velocity)
        away += near.sum(bird.direction_of(-offset) * np.maximum(1 - length(offset) / reach, 0))
    return bird.as_turn(bird.limits.max_acceleration * truncate(away, 1))
