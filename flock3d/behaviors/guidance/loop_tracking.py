"""Rejoining: at the seam of a loop, each bird catches up with its own earlier self. See `sim/loop/loop.py`."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import ANY_STATE, NONE, State
from flock3d.behaviors.perching.stop_mode import TIMES
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Vector
from flock3d.engine.vectors import dot, length, normalize, reject, truncate, where

RESPONSE = 5.0  # 1/s, the rate at which the wanted velocity is taken up
CLOSING = 1.4  # 1/s, and that at which the last of the gap closes
BRAKING = 0.15  # of the budget
BESIDE = ("walls", "obstacles", "force_field", "skirting", "keeping_off", "unwedging", "landing", "taking_off")


@behavior(state=TIMES, priority=87, color="#f0e442", on=lambda context: context.rejoins, states=ANY_STATE)
def rejoining(bird: Bird) -> Vector:
    """It takes the place of every behaviour but those `BESIDE` it."""
    now, limits = bird.context.now, bird.limits
    ghost = now.ghosts.at(now.roster.at(bird.rank).place)
    offset = bird.offset_to(ghost.position)
    gap = length(offset)

    leaves = (bird.perch != NONE) & (bird.perch != ghost.perch)
    lands = (bird.state == State.FLYING) & (ghost.perch != NONE) & (gap < 8 * limits.wingspan)
    bird.batch.write(
        state=where(leaves, State.TAKING_OFF, where(lands, State.LANDING, bird.state)),
        perch=where(leaves, NONE, where(lands, ghost.perch, bird.perch)),
    )
    bird.set(gives_up_at=np.inf)

    closing = np.minimum(CLOSING * gap, np.sqrt(2 * BRAKING * limits.max_acceleration * gap))
    wanted = truncate(ghost.velocity + closing * normalize(offset), limits.max_speed)
    response, speed = np.minimum(RESPONSE, 0.7 / bird.dt), length(wanted)
    turning = bird.speed * reject(bird.as_turn(normalize(wanted)), bird.heading)
    request = response * (turning + (speed - dot(bird.velocity, bird.heading)) * bird.heading)
    return where(bird.state == State.FLYING, request + ghost.acceleration * (gap < 4 * limits.wingspan), 0)
