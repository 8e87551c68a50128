"""Logging strikes, with the bird that each one hit. `sim/updaters/strikes.py` is the reference."""

from typing import Any

import numpy as np

from flock3d.engine.layouts.schedule import Outcome
from flock3d.sim.attack import STRIKE
from kernels import vec3
from kernels.box import Box, minimum_image
from kernels.jit import Floats, Ints, Longs, inlined, record_at, stage
from kernels.vec3 import dot, from_segment, minus, scaled


@stage
def log_strikes(
    box: Box,
    start: int,
    stop: int,
    prey_groups: Longs,
    prey_group_count: int,
    step: int,
    dt: float,
    ids: Ints,
    species: Ints,
    old_strikes: Ints,
    strikes: Ints,
    old_positions: Floats,
    old_velocities: Floats,
    positions: Floats,
    capacity: int,
    log: int,
    log_length: Longs,
    max_length: int,
) -> int:
    """Each group of prey is its first row and its end. The step is the last once the log is longer than the maximum."""
    length_before = log_length[0]
    for hunter in range(start, stop):
        if strikes[hunter] <= old_strikes[hunter]:
            continue
        victim, least = 0, np.inf
        for group in range(prey_group_count):
            for prey in range(prey_groups[2 * group], prey_groups[2 * group + 1]):
                squared = _squared_miss(box, old_positions, old_velocities, capacity, hunter, prey, dt)
                if (squared, ids[prey]) < (least, ids[victim]):
                    victim, least = prey, squared
        strike = record_at(log, STRIKE, log_length[0])
        strike.step = step
        strike.hunter, strike.hunter_species = ids[hunter], species[hunter]
        strike.victim, strike.victim_species = ids[victim], species[victim]
        strike.x, strike.y, strike.z = vec3.read(positions, victim, capacity)
        log_length[0] += 1
    is_full = log_length[0] > max(length_before, max_length)
    return Outcome.LAST_ROUND.value if is_full else Outcome.CONTINUE.value


@inlined
def _squared_miss(
    box: Box, positions: Floats, velocities: Floats, capacity: int, hunter: int, prey: int, dt: float
) -> Any:
    """The square of their closest approach during the step."""
    offset = minimum_image(box, minus(vec3.read(positions, prey, capacity), vec3.read(positions, hunter, capacity)))
    closing = minus(vec3.read(velocities, hunter, capacity), vec3.read(velocities, prey, capacity))
    miss = from_segment(offset, scaled(closing, dt))
    return dot(miss, miss)
