"""How hard and how fast the wings beat. This is only for the eye: it never alters the flight."""

import math

import numpy as np

from flock3d.geometry.vectors import Vectors, dot, fraction
from flock3d.sim.flight import GRAVITY
from flock3d.sim.flyers import Flyers, Limits, State

LEVEL_EFFORT = 0.55
EFFORT_RESPONSE = 6.0  # 1/s
FOLDING_TAKES = 0.35  # s
UNFOLDING_TAKES = 0.12  # s


def beats_per_second(wingspan: float) -> float:
    """Through the starling's 10 at 0.38 m and the peregrine's 5 at 0.9 m; faster than 12 would only flicker."""
    return min(4.6 * math.pow(wingspan, -0.8), 12.0)


def beat_wings(flyers: Flyers, accelerations: Vectors, limits: Limits, dt: float) -> None:
    wanted = LEVEL_EFFORT + 1.5 * flyers.headings[1] + 0.3 / GRAVITY * dot(accelerations, flyers.headings)
    wanted, pace = wanted.clip(0, 1), (0.7 + 0.5 * flyers.efforts) * (0.88 + 0.24 * flyers.trait(1))
    if not flyers.all_flying or flyers.folds.any():
        resting = np.flatnonzero(~flyers.are(State.FLYING) | (flyers.folds > 0))
        states, folds = flyers.states[resting], flyers.folds[resting]
        sitting = states == State.PERCHED.value
        wanted[resting] = np.where(states == State.FLYING.value, wanted[resting], ~sitting)
        pace[resting] *= folds < 1
        flyers.folds[resting] = (folds + np.where(sitting, dt / FOLDING_TAKES, -dt / UNFOLDING_TAKES)).clip(0, 1)
    flyers.efforts += (wanted - flyers.efforts) * -math.expm1(-EFFORT_RESPONSE * dt)
    flyers.wing_phases[:] = fraction(flyers.wing_phases + pace * (beats_per_second(limits.wingspan) * dt))
