"""Resting: sit for a while, and leave when restless or when stop mode ends."""

import numpy as np

from flock3d.behaviors.bird import Bird, State
from flock3d.behaviors.perching import TIMES, take_off_if
from flock3d.behaviors.registry import behavior
from flock3d.engine.algebra import where

ALL_LEAVE_WITHIN = 1.5  # s of stop mode ending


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
    restless = (rested_for > perching.min_rest) & (bird.random() < -np.expm1(-perching.takeoff_rate * bird.dt))
    take_off_if(bird, sits & (restless if perching.stop_mode else lingered_for > ALL_LEAVE_WITHIN * bird.trait(2)))
