"""The rate and the effort of a wingbeat, for simulated birds and recorded ones alike. They never alter the flight."""

import numpy as np

from flock3d.behaviors.rng import trait
from flock3d.engine.values import Scalar

GRAVITY = 9.81  # m/s²
LEVEL_EFFORT = 0.55
WING_PHASE_PERIOD = 840  # beats; divisible by 1 to 8, so that a clip of several beats loops evenly


def beat_frequency(wingspan: Scalar) -> Scalar:
    """Hz. A power law through the starling's 10 at 0.38 m and the peregrine's 5 at 0.9 m; over 12 would flicker."""
    return np.minimum(4.6 * np.exp(-0.8 * np.log(wingspan)), 12.0)


def own_beat_frequency(wingspan: Scalar, id: Scalar) -> Scalar:
    """Hz, within 12% of `beat_frequency`, so that a flock does not beat in unison."""
    return beat_frequency(wingspan) * (0.88 + 0.24 * trait(id, 1))


def effort_for(climb: Scalar, thrust: Scalar = 0.0) -> Scalar:
    """From 0 to 1. `climb` is the sine of the path's angle, and `thrust` is in m/s²."""
    return np.clip(LEVEL_EFFORT + 1.35 * climb + 0.3 / GRAVITY * thrust, 0, 1)
