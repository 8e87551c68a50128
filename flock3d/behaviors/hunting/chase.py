"""Chase: a hunter flies at its nearest prey."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.hunting.raid_cooldown import RAID_STATE, SHELTER_MARGIN, is_cooling_down
from flock3d.behaviors.hunting.strike import RECOVERY_SECONDS, STRIKE_STATE, has_struck, hunts_in_style, prey_near
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Vector
from flock3d.engine.vectors import length, normalize, where

CHASE_GAIN = 1.3  # 1/s
MIN_CHASE_SECONDS = 1.0  # so that starting inside a flock is no strike


@behavior(
    state={**STRIKE_STATE, **RAID_STATE, "chased_for": 0.0},
    priority=74,
    color="#e4103c",
    purpose="to chase its prey",
    on=hunts_in_style("nearest"),
    senses=(),
)
def chase(bird: Bird) -> Vector:
    struck = (bird.chased_for > MIN_CHASE_SECONDS) & has_struck(bird)
    bird.set(strikes=bird.strikes + struck, chased_for=where(struck, -RECOVERY_SECONDS, bird.chased_for + bird.dt))

    nearest = prey_near(bird, nearest=1)
    direction = normalize(where(is_cooling_down(bird), _to_prey_in_the_open(bird), nearest.sum(nearest.offset)))
    pursuit = bird.as_turn(bird.limits.max_speed * direction) - 0.5 * length(direction) * bird.velocity
    return bird.settings.chase_weight * CHASE_GAIN * pursuit


def _to_prey_in_the_open(bird: Bird) -> Vector:
    """The offset to the nearest prey away from the tree that was raided; zero if there is none."""
    prey = prey_near(bird, where(is_cooling_down(bird), np.inf, 0))  # a radius of 0 makes an unused search free
    sites = bird.perch_sites()
    raided = sites.argmin(length(sites.position - bird.position) - sites.radius)
    exposed = prey.where(length(prey.position - raided.position) >= raided.radius + SHELTER_MARGIN)
    return (exposed.count > 0) * exposed.argmin(prey.distance).offset
