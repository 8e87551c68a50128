"""Resting: sit for a while, then take off at random or when stop mode ends."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.perching.stop_mode import CROUCH_SECONDS, LANDING_TIMERS
from flock3d.behaviors.registry import behavior
from flock3d.engine.vectors import where

DEPARTURE_SECONDS = 1.5  # after stop mode ends, by which every bird has left


@behavior(
    state={
        **LANDING_TIMERS,
        "rested_for": 0.0,  # s on this perch
        "lingered_for": 0.0,  # s on it since stop mode ended
    },
    on=lambda context: context.has_perches,
    states=(State.LANDING, State.PERCHED),  # a landing resets the timers
    label="",
)
def resting(bird: Bird) -> None:
    perching = bird.settings.perching
    is_perched = bird.state == State.PERCHED
    if bird.settings.start.perched and not perching.stop_mode:
        # One that started on its perch waits there, until stop mode has been on.
        is_perched = is_perched & ((bird.rested_for > 0) | (bird.gives_up_at > 0))
    rested_for = where(is_perched, bird.rested_for + bird.dt, 0)
    lingered_for = where(is_perched & (not perching.stop_mode), bird.lingered_for + bird.dt, 0)
    bird.set(rested_for=rested_for, lingered_for=lingered_for)

    is_rested = rested_for + CROUCH_SECONDS > perching.min_rest + bird.dt
    is_restless = is_rested & (bird.random() < -np.expm1(-perching.takeoff_rate * bird.dt))
    is_due = lingered_for > (DEPARTURE_SECONDS - CROUCH_SECONDS) * bird.trait(2)
    bird.take_off(is_restless if perching.stop_mode else is_due, crouch=True)
