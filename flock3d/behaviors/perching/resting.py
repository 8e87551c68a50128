"""Resting: sit for a while, and crouch and leave when restless or when stop mode ends."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import Settling, State
from flock3d.behaviors.perching.stop_mode import TIMES, take_off_if
from flock3d.behaviors.registry import behavior
from flock3d.engine.vectors import where

ALL_LEAVE_WITHIN = 1.5  # s of stop mode ending
CROUCHING_TAKES = 0.25  # s


@behavior(
    state={**TIMES, "rested_for": 0.0, "lingered_for": 0.0},  # s on this perch, and of those since stop mode ended
    on=lambda context: context.perches.count,
    states=(State.LANDING, State.PERCHED),
    label="",
)
def resting(bird: Bird) -> None:
    perching, sits = bird.settings.perching, bird.state == State.PERCHED
    rested_for = where(sits, bird.rested_for + bird.dt, 0)
    lingered_for = where(sits & (not perching.stop_mode), bird.lingered_for + bird.dt, 0)
    bird.set(rested_for=rested_for, lingered_for=lingered_for)
    restless = (rested_for + CROUCHING_TAKES > perching.min_rest + bird.dt) & (
        bird.random() < -np.expm1(-perching.takeoff_rate * bird.dt)
    )
    is_over = lingered_for > (ALL_LEAVE_WITHIN - CROUCHING_TAKES) * bird.trait(2)
    goes = sits & ((restless if perching.stop_mode else is_over) | (bird.settling > Settling.FOLDED))
    # One that has not yet folded its wings needs no crouch.
    settling = np.minimum(bird.settling + goes * bird.dt / CROUCHING_TAKES, Settling.CROUCHED)
    bird.batch.write(settling=settling)
    take_off_if(bird, goes & ((settling == Settling.CROUCHED) | (bird.settling < Settling.FOLDED)))
