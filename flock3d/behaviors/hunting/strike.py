"""What the styles of hunting share: finding prey, and detecting a strike."""

from collections.abc import Callable
from typing import Any

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import ANY_STATE
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.views import Neighbors
from flock3d.engine.values import Mask, Scalar
from flock3d.engine.vectors import TINY, dot, length

STRIKE_RANGE = 0.5  # of the sum of the two wingspans, so that the wings touch
RECOVERY_SECONDS = 2.5  # after a strike
STRIKE_STATE = {"strikes": np.int32(0)}  # so far; the step resolves a strike whenever this rises


def hunts_in_style(style: str) -> Callable[[Any], bool]:
    return lambda context: bool(context.settings.style == style and context.kin[Kin.PREY].count)


def prey_near(bird: Bird, radius: Scalar = None, nearest: Scalar = None) -> Neighbors:
    return bird.neighbors(radius, nearest, of=Kin.PREY, all_round=True, states=ANY_STATE)


def has_struck(bird: Bird) -> Mask:
    """Tests the closest approach during the coming step, so that a long step cannot tunnel through a strike."""
    kin = bird.kin_of(Kin.PREY)
    wingspan = bird.limits.wingspan
    max_closing = (kin.max_speed + bird.limits.max_speed) * bird.dt
    prey = prey_near(bird, STRIKE_RANGE * (kin.wingspan + wingspan) + max_closing)
    relative_velocity = prey.velocity - bird.velocity
    closest_at = -dot(prey.offset, relative_velocity) / (dot(relative_velocity, relative_velocity) + TINY)
    miss = length(prey.offset + np.clip(closest_at, 0, bird.dt) * relative_velocity)
    return prey.where(miss < STRIKE_RANGE * (prey.kind.wingspan + wingspan)).count > 0
