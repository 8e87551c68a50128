"""The roll that `hunting/waves.py` has timed, for the integrators to add to a bird's bank."""

import numpy as np

from flock3d.behaviors.hunting.waves import ROLL_ANGLE, ROLL_SECONDS
from flock3d.behaviors.integrator import SteeredBird
from flock3d.engine.values import Mask, Scalar


def is_rolling(bird: SteeredBird) -> Mask:
    """Whether it is rolling over, or back."""
    return bird.time - bird.steered("rolled_at") < 2 * ROLL_SECONDS


def wave_roll(bird: SteeredBird) -> Scalar:
    """The roll angle to the left, rad, averaged over this step."""
    elapsed = bird.time + bird.dt - bird.steered("rolled_at")
    share_of_step = (np.clip(elapsed, 0, ROLL_SECONDS) - np.clip(elapsed - bird.dt, 0, ROLL_SECONDS)) / bird.dt
    return ROLL_ANGLE * bird.steered("roll_side") * share_of_step
