"""Taking off: climb away from the perch. The step ends it once the bird is fast enough to fly."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Vector
from flock3d.engine.vectors import UP, horizontal, normalize

PREDICTION_SECONDS = 0.2
THRUST_SHARE = 0.4  # of the budget


@behavior(priority=84, color="#56b4e9", label="take off", purpose="to take off", states=State.TAKING_OFF)
def taking_off(bird: Bird) -> Vector:
    limits = bird.limits
    headroom = np.clip((bird.box.high.y - bird.position.y) / (4 * limits.wingspan) - 0.5, 0, 1)
    direction = bird.direction_of(horizontal(bird.heading)) + 0.5 * headroom * bird.in_plane(UP)
    if bird.context.has_meshes:
        gap, normal, _ = bird.nearest_surface(bird.position + PREDICTION_SECONDS * bird.velocity, 4 * limits.wingspan)
        direction = direction + 3 * np.clip(1 - gap / (1.5 * limits.wingspan), 0, 1) * bird.in_plane(normal)
    return THRUST_SHARE * limits.max_acceleration * normalize(direction)
