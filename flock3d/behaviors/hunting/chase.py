"""Chasing: a hunter flies at the nearest of its prey."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.hunting.raid_cooldown import RAID, SHELTER, has_raided
from flock3d.behaviors.hunting.strike import RECOVERY, STRIKES, has_struck, hunts_as, prey_within
from flock3d.behaviors.registry import behavior
from flock3d.engine.batch import Search
from flock3d.engine.values.value import Vector
from flock3d.engine.vectors import length, normalize, where

CHASE_GAIN = 1.3  # 1/s
SHORTEST_CHASE = 1.0  # s; starting in the midst of a flock is no strike


@behavior(
    state={**STRIKES, **RAID, "chased_for": 0.0},  # s; below 0 while it recovers
    priority=74,
    color="#e4103c",
    on=hunts_as("nearest"),
    senses=(),
)
def chase(bird: Bird) -> Vector:
    """A hunter that has just flushed a tree leaves the birds there alone for a while."""
    struck = (bird.chased_for > SHORTEST_CHASE) & has_struck(bird)
    bird.set(strikes=bird.strikes + struck, chased_for=where(struck, -RECOVERY, bird.chased_for + bird.dt))

    nearest, everyone = prey_within(bird, nearest=1), prey_within(bird, where(has_raided(bird), np.inf, 0))
    roosts = bird.context.roosts.search(Search(bird.position, np.inf))
    raided = roosts.argmin(length(roosts.position - bird.position) - roosts.radius)
    in_the_open = everyone.where(length(everyone.position - raided.position) >= raided.radius + SHELTER)
    to_another = (in_the_open.count > 0) * in_the_open.least(everyone.distance).offset
    direction = normalize(where(has_raided(bird), to_another, nearest.sum(nearest.offset)))

    pursuit = bird.as_turn(bird.limits.max_speed * direction) - 0.5 * length(direction) * bird.velocity
    return bird.settings.chase_weight * CHASE_GAIN * pursuit
