"""Waves: a frightened bird rolls to one side and back, and its neighbours copy it (Hemelrijk et al. 2015)."""

import math

import numpy as np

from flock3d.behaviors.bird import LONG_AGO, Bird
from flock3d.behaviors.escape import hunters_near
from flock3d.behaviors.perception import perceived
from flock3d.behaviors.registry import behavior
from flock3d.behaviors.scare import is_scared
from flock3d.declare import setting
from flock3d.engine.algebra import dot, left_of, where
from flock3d.engine.values import Mask, Scalar

ROLL = math.radians(80)
ROLL_LASTS = 0.25  # s
RESTS_FOR = 1.2  # s from one roll to the next, which keeps a wave from running back
QUICKEST_REACTION = 0.05  # s


@behavior(
    state={"rolled_at": LONG_AGO, "roll_side": 0.0},  # s, and 1 to the left or -1 to the right
    priority=37,  # after cohesion, whose search it then shares
    on=lambda context: True,
    label="",
)
def waves(
    bird: Bird,
    enabled: bool = setting(False, "Birds near an attack or a scare roll, and their neighbours copy them.", "waves"),
) -> None:
    """A roll is dated one reaction time after the one that it copies, so the wave's speed does not depend on `dt`."""
    reaction = np.maximum(bird.settings.perception.delay, QUICKEST_REACTION)
    near = perceived(bird, bird.settings.alignment.radius)
    due, next_step = near.undelayed.rolled_at + reaction, bird.time + bird.dt
    rolling = near.where((due <= next_step) & (due + ROLL_LASTS > next_step))
    copies = rolling.count > 0
    startled = (hunters_near(bird).count > 0) | is_scared(bird)
    begins = (copies | startled) & (bird.time > bird.rolled_at + RESTS_FOR)
    lean = where(copies, rolling.sum(near.undelayed.roll_side), dot(bird.up, left_of(bird.heading)))
    bird.set(
        rolled_at=where(begins, where(copies, np.maximum(rolling.min(due), bird.time), next_step), bird.rolled_at),
        roll_side=where(begins, where(lean < 0, -1.0, 1.0), bird.roll_side),
    )


def is_in_a_wave(bird: Bird) -> Mask:
    """Rolling over, or back."""
    return bird.time - bird.batch.new("rolled_at") < 2 * ROLL_LASTS


def roll_of(bird: Bird) -> Scalar:
    """What a wave adds to its bank in this step, in radians to the left."""
    since = bird.time + bird.dt - bird.batch.new("rolled_at")
    share_of_step = (np.clip(since, 0, ROLL_LASTS) - np.clip(since - bird.dt, 0, ROLL_LASTS)) / bird.dt
    return ROLL * bird.batch.new("roll_side") * share_of_step
