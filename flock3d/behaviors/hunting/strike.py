"""What the ways of hunting share: telling a strike."""

from typing import Any

import numpy as np

from flock3d.behaviors.bird import Bird, Kin, Neighbors
from flock3d.behaviors.columns import ANY_STATE
from flock3d.engine.values.value import Mask, Scalar
from flock3d.engine.vectors import TINY, dot, length

STRIKE_REACH = 0.5  # of the two wingspans together, so that the wings touch
RECOVERY = 2.5  # s after a strike
STRIKES = {"strikes": np.int32(0)}  # that it has made


def hunts_as(style: str) -> Any:
    return lambda context: context.settings.style == style and context.kin[Kin.PREY].count


def prey_within(bird: Bird, radius: Scalar = None, nearest: Scalar = None) -> Neighbors:
    return bird.neighbors(radius, nearest, of=Kin.PREY, all_round=True, states=ANY_STATE)


def has_struck(bird: Bird) -> Mask:
    """At any moment of the step to come, so that a long step cannot jump over a strike."""
    kin, wingspan = bird.context.kin[Kin.PREY], bird.limits.wingspan
    closing = (kin.max_speed + bird.limits.max_speed) * bird.dt
    prey = prey_within(bird, STRIKE_REACH * (kin.wingspan + wingspan) + closing)
    drift = prey.velocity - bird.velocity
    closest_at = np.clip(-dot(prey.offset, drift) / (dot(drift, drift) + TINY), 0, bird.dt)
    return (
        prey.where(length(prey.offset + closest_at * drift) < STRIKE_REACH * (prey.kind.wingspan + wingspan)).count > 0
    )
