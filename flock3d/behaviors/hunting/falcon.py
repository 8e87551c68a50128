"""The falcon: climb above the flock, stoop into its body, break off and recover."""

from enum import IntEnum
from functools import reduce
from operator import or_

import numpy as np

from flock3d.behaviors.avoidance.turning import cheapest
from flock3d.behaviors.bird import Bird, Kin, Other
from flock3d.behaviors.columns import NONE
from flock3d.behaviors.hunting.strike import RECOVERY, STRIKES, has_struck, hunts_as
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Scalar, Vector
from flock3d.engine.vectors import UP, dot, length, level, normalize, where

HUNT_GAIN = 1.5  # 1/s
STOOP_GAIN = 4.0  # 1/s
WAITS_ABOVE = 0.9  # s of flight at top speed
STEEPEST_CLIMB = 0.8  # rise over run
LONGEST_LEAD = 2.0  # s
SHORTEST_CLIMB, LONGEST_CLIMB = 2.0, 9.0  # s
SHORTEST_STOOP, LONGEST_STOOP = 1.0, 5.0  # s, unless it strikes
WATCHES_FOR = 2.0  # s, before it picks another bird
PICKS_AMONG = 7  # birds at random, of which it takes the one most in the midst of the others


class Phase(IntEnum):
    CLIMBING = 0
    STOOPING = 1
    RECOVERING = 2


@behavior(
    state={
        **STRIKES,
        "hunt_phase": np.int32(Phase.CLIMBING),
        "in_phase_for": 0.0,  # s
        "prey_id": np.int32(NONE),
        "picks_at": 0.0,  # s
    },
    priority=73,
    color="#e4103c",
    on=hunts_as("falcon"),
    label="hunt",
    senses=(),
)
def falcon(bird: Bird) -> Vector:
    prey = bird.other(bird.prey_id)
    _move_on(bird, prey)
    stooping = (bird.hunt_phase == Phase.STOOPING) & (prey.id == bird.prey_id)
    return bird.settings.chase_weight * where(stooping, _stoop(bird, prey), _climb(bird, prey.offset))


def _move_on(bird: Bird, prey: Other) -> None:
    """From one phase of the hunt to the next."""
    elapsed, height = bird.in_phase_for, WAITS_ABOVE * bird.limits.max_speed
    on_station = (-prey.offset.y > 0.75 * height) & (length(level(prey.offset)) < height)
    struck = (bird.hunt_phase == Phase.STOOPING) & has_struck(bird)
    just_behind = (dot(prey.offset, bird.heading) < 0) & (prey.distance < height / 2)
    passed = (prey.id != bird.prey_id) | ((elapsed > SHORTEST_STOOP) & just_behind)
    ends = {
        Phase.CLIMBING: elapsed - bird.settings.patience > where(on_station, SHORTEST_CLIMB, LONGEST_CLIMB),
        Phase.STOOPING: struck | passed | (elapsed > LONGEST_STOOP),
        Phase.RECOVERING: elapsed > RECOVERY,
    }
    is_over = reduce(or_, ((bird.hunt_phase == phase) & has_ended for phase, has_ended in ends.items()))
    phase = where(is_over, (bird.hunt_phase + 1) % len(Phase), bird.hunt_phase)
    picks_anew = (prey.id != bird.prey_id) | ((bird.time >= bird.picks_at) & (phase != Phase.STOOPING))
    bird.set(
        strikes=bird.strikes + struck,
        hunt_phase=where(bird.settings.attack, Phase.STOOPING, phase),
        in_phase_for=where(is_over | bird.settings.attack, 0, elapsed + bird.dt),
        prey_id=where(picks_anew, _pick(bird), bird.prey_id),
        picks_at=where(picks_anew, bird.time + WATCHES_FOR, bird.picks_at),
    )


def _pick(bird: Bird) -> Scalar:
    """The medoid of a sample lies deep in the largest group, where the mean may lie in the empty air between two."""
    ranks, roster = bird.context.kin[Kin.PREY].ranks, bird.context.now.roster
    drawn = (ranks.at(bird.random() * ranks.count).rank for _ in range(PICKS_AMONG))
    sample = [bird.at_row(roster.at(rank).place) for rank in drawn]
    remoteness = [sum(length(bird.the_short_way(each.offset - other.offset)) for other in sample) for each in sample]
    return cheapest(zip(remoteness, (each.id for each in sample), strict=True))[1]


def _climb(bird: Bird, to_prey: Vector) -> Vector:
    """Toward its station above its prey. While it recovers, it holds its course."""
    limits = bird.limits
    to_station = to_prey.y + WAITS_ABOVE * limits.max_speed
    if bird.box.boundary == "walls":
        to_station = np.minimum(to_station, bird.box.high.y - 3 * limits.wingspan - bird.position.y)
    rise = np.clip(to_station / np.maximum(length(level(to_prey)) / 2, 1), -STEEPEST_CLIMB, STEEPEST_CLIMB)
    course = bird.direction_of(level(where(bird.hunt_phase == Phase.RECOVERING, bird.heading, to_prey)))
    return HUNT_GAIN * (limits.cruise_speed * normalize(course + rise * UP) - bird.velocity)


def _stoop(bird: Bird, prey: Other) -> Vector:
    lead = _time_to_meet(prey.offset, prey.velocity, np.maximum(bird.speed, bird.limits.cruise_speed))
    return STOOP_GAIN * (bird.limits.max_speed * normalize(prey.offset + lead * prey.velocity) - bird.velocity)


def _time_to_meet(offset: Vector, velocity: Vector, speed: Scalar) -> Scalar:
    """The time t at which `|offset + velocity t| = speed t`: when a straight flight meets a steady bird."""
    closing, squared = -dot(offset, velocity), dot(offset, offset)
    root = np.sqrt(np.maximum(closing**2 + (speed**2 - dot(velocity, velocity)) * squared, 0))
    return np.minimum(squared / np.maximum(closing + root, 1e-6), LONGEST_LEAD)
