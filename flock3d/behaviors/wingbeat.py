"""How fast the wings beat, and how they fold. This is only for the eye: it never alters the flight."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import Settling, State
from flock3d.behaviors.integrators import GRAVITY
from flock3d.behaviors.perching.stop_mode import nearness_to_perch
from flock3d.behaviors.rng import trait
from flock3d.engine.batch import Batch
from flock3d.engine.values.value import Scalar
from flock3d.engine.vectors import smoothstep, where

LEVEL_EFFORT = 0.55
BEATS_COUNTED = 840  # so that a clip of several beats can be played, and a whole number of times
REARING_TAKES = 0.2  # s, at the least
FOLDING_TAKES = 0.35  # s
UNFOLDING_TAKES = 0.08  # s


def usual_beat(wingspan: Scalar) -> Scalar:
    """Per second. Through the starling's 10 at 0.38 m and the peregrine's 5 at 0.9 m; over 12 would flicker."""
    return np.minimum(4.6 * np.exp(-0.8 * np.log(wingspan)), 12.0)


def beats_per_second(wingspan: Scalar, id: Scalar) -> Scalar:
    return usual_beat(wingspan) * (0.88 + 0.24 * trait(id, 1))


def effort_for(rise: Scalar, thrust: Scalar = 0.0) -> Scalar:
    """From the sine of the climb, and the acceleration along it in m/s²."""
    return np.clip(LEVEL_EFFORT + 1.35 * rise + 0.3 / GRAVITY * thrust, 0, 1)


def beat_wings(batch: Batch) -> None:
    bird = Bird(batch, "wings")
    pace = (0.7 + 0.5 * bird.effort) * (bird.settling < Settling.FOLDED)
    phase = bird.wing_phase + pace * beats_per_second(bird.limits.wingspan, bird.id) * bird.dt
    batch.write(wing_phase=phase - BEATS_COUNTED * np.floor(phase / BEATS_COUNTED))


def settle(batch: Batch) -> None:
    if not batch.only((batch.new("state") != State.FLYING) | (batch.old("settling") > 0)):
        return
    bird, state, settling = Bird(batch, "settle"), batch.new("state"), batch.new("settling")
    is_slow = smoothstep(0.5, 0.1, bird.speed / bird.limits.cruise_speed)
    rearing = np.maximum(is_slow, nearness_to_perch(bird))
    wanted = where(state == State.PERCHED, np.maximum(settling, Settling.FOLDED), rearing * (state != State.FLYING))
    takes = where(wanted > settling, FOLDING_TAKES, UNFOLDING_TAKES)
    most = bird.dt / where(settling >= Settling.REARED, takes, REARING_TAKES)
    batch.write(settling=np.clip(wanted, settling - most, settling + most))
