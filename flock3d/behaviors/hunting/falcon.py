"""The falcon: climb above the flock, stoop into it, break off and recover."""

from enum import IntEnum
from functools import reduce
from operator import or_

import numpy as np

from flock3d.behaviors.avoidance.turning import cheapest
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import NONE
from flock3d.behaviors.hunting.strike import RECOVERY_SECONDS, STRIKE_STATE, has_struck, hunts_in_style
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.behaviors.views import Other
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import UP, dot, horizontal, length, normalize, where

CLIMB_GAIN = 1.5  # 1/s
STOOP_GAIN = 4.0  # 1/s
STATION_HEIGHT = 0.9  # s of flight at top speed, above its prey
MAX_CLIMB_SLOPE = 0.8
MAX_LEAD_SECONDS = 2.0
MIN_CLIMB_SECONDS, MAX_CLIMB_SECONDS = 2.0, 9.0
MIN_STOOP_SECONDS, MAX_STOOP_SECONDS = 1.0, 5.0  # unless it strikes
RETARGET_SECONDS = 2.0
TARGET_SAMPLES = 7


class Phase(IntEnum):
    CLIMBING = 0
    STOOPING = 1
    RECOVERING = 2


@behavior(
    state={
        **STRIKE_STATE,
        "hunt_phase": np.int32(Phase.CLIMBING),
        "in_phase_for": 0.0,  # s
        "prey_id": np.int32(NONE),
        "picks_at": 0.0,  # s, when it next picks a target
    },
    priority=73,
    color="#e4103c",
    label="hunt",
    purpose="to hunt",
    on=hunts_in_style("falcon"),
    senses=(),
)
def falcon(bird: Bird) -> Vector:
    prey = bird.other(bird.prey_id)
    _update_phase(bird, prey)
    is_stooping = (bird.hunt_phase == Phase.STOOPING) & (prey.id == bird.prey_id)
    return bird.settings.chase_weight * where(is_stooping, _stoop(bird, prey), _climb(bird, prey.offset))


def _update_phase(bird: Bird, prey: Other) -> None:
    elapsed = bird.in_phase_for
    height = STATION_HEIGHT * bird.limits.max_speed
    is_gone = prey.id != bird.prey_id
    is_on_station = (-prey.offset.y > 0.75 * height) & (length(horizontal(prey.offset)) < height)
    is_just_behind = (dot(prey.offset, bird.heading) < 0) & (prey.distance < height / 2)
    struck = (bird.hunt_phase == Phase.STOOPING) & has_struck(bird)
    missed = is_gone | ((elapsed > MIN_STOOP_SECONDS) & is_just_behind)
    exits = {
        Phase.CLIMBING: elapsed - bird.settings.patience > where(is_on_station, MIN_CLIMB_SECONDS, MAX_CLIMB_SECONDS),
        Phase.STOOPING: struck | missed | (elapsed > MAX_STOOP_SECONDS),
        Phase.RECOVERING: elapsed > RECOVERY_SECONDS,
    }
    is_over = reduce(or_, ((bird.hunt_phase == phase) & condition for phase, condition in exits.items()))
    phase = where(is_over, (bird.hunt_phase + 1) % len(Phase), bird.hunt_phase)
    retargets = is_gone | ((bird.time >= bird.picks_at) & (phase != Phase.STOOPING))
    bird.set(
        strikes=bird.strikes + struck,
        hunt_phase=where(bird.settings.attack, Phase.STOOPING, phase),
        in_phase_for=where(is_over | bird.settings.attack, 0, elapsed + bird.dt),
        prey_id=where(retargets, _pick_target(bird), bird.prey_id),
        picks_at=where(retargets, bird.time + RETARGET_SECONDS, bird.picks_at),
    )


def _pick_target(bird: Bird) -> Scalar:
    """The id of a sample's medoid, which lies deep in the largest group. The mean may lie in the air between two."""
    sample = [bird.random_other(Kin.PREY) for _ in range(TARGET_SAMPLES)]
    total_distances = [
        sum(length(bird.minimum_image(each.offset - other.offset)) for other in sample) for each in sample
    ]
    return cheapest(zip(total_distances, (each.id for each in sample), strict=True))[1]


def _climb(bird: Bird, to_prey: Vector) -> Vector:
    """Toward its station above the prey. While it recovers, it holds its course."""
    limits = bird.limits
    to_station = to_prey.y + STATION_HEIGHT * limits.max_speed
    if bird.box.boundary == "walls":
        to_station = np.minimum(to_station, bird.box.high.y - 3 * limits.wingspan - bird.position.y)
    slope = np.clip(to_station / np.maximum(length(horizontal(to_prey)) / 2, 1), -MAX_CLIMB_SLOPE, MAX_CLIMB_SLOPE)
    course = bird.direction_of(horizontal(where(bird.hunt_phase == Phase.RECOVERING, bird.heading, to_prey)))
    return CLIMB_GAIN * (limits.cruise_speed * normalize(course + slope * UP) - bird.velocity)


def _stoop(bird: Bird, prey: Other) -> Vector:
    lead = _intercept_time(prey.offset, prey.velocity, np.maximum(bird.speed, bird.limits.cruise_speed))
    return STOOP_GAIN * (bird.limits.max_speed * normalize(prey.offset + lead * prey.velocity) - bird.velocity)


def _intercept_time(offset: Vector, velocity: Vector, speed: Scalar) -> Scalar:
    """The time t, s, at which `|offset + velocity t| = speed t`."""
    closing = -dot(offset, velocity)
    squared_distance = dot(offset, offset)
    root = np.sqrt(np.maximum(closing**2 + (speed**2 - dot(velocity, velocity)) * squared_distance, 0))
    return np.minimum(squared_distance / np.maximum(closing + root, 1e-6), MAX_LEAD_SECONDS)
