"""How hard and how fast the wings beat. This is only for the eye: it never alters the flight."""

import math

import numpy as np

from flock3d.geometry.vectors import Vectors, dot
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
    sitting = flyers.are(State.PERCHED)
    work = 1.5 * flyers.headings[1] + 0.3 * dot(accelerations, flyers.headings) / GRAVITY
    wanted = np.where(flyers.are(State.FLYING), np.clip(LEVEL_EFFORT + work, 0, 1), ~sitting)
    flyers.efforts = flyers.efforts + (wanted - flyers.efforts) * -math.expm1(-EFFORT_RESPONSE * dt)
    pace = beats_per_second(limits.wingspan) * (0.7 + 0.5 * flyers.efforts) * (0.88 + 0.24 * flyers.trait(1))
    flyers.wing_phases = (flyers.wing_phases + pace * dt * (flyers.folds < 1)) % 1
    folding = np.where(sitting, np.float32(dt / FOLDING_TAKES), np.float32(-dt / UNFOLDING_TAKES))
    flyers.folds = np.clip(flyers.folds + folding, 0, 1)
