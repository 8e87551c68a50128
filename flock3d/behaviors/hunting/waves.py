"""Waves: a frightened bird rolls to one side and back, and its neighbours copy it (Hemelrijk et al. 2015)."""

import math

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import LONG_AGO
from flock3d.behaviors.flocking.perception import perceived
from flock3d.behaviors.hunting.escape import hunters_near
from flock3d.behaviors.hunting.scare import is_scared
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import setting
from flock3d.engine.values.value import Mask, Scalar
from flock3d.engine.vectors import dot, left_of, where

ROLL = math.radians(80)
ROLL_LASTS = 0.45  # s
RESTS_FOR = 1.2  # s from one roll to the next
QUICKEST_REACTION = 0.05  # s


@behavior(
    state={
        "rolled_at": LONG_AGO,  # s
        "roll_side": 0.0,  # 1 to the left, or -1 to the right
        "fright_at": LONG_AGO,  # s, when the first bird of that wave rolled
    },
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
    other, next_step = near.undelayed, bird.time + bird.dt
    due = other.rolled_at + reaction
    # A bird joins each wave once. Otherwise one that is torn curls back on itself, and spirals for ever.
    is_new = other.fright_at > bird.fright_at + RESTS_FOR
    rolling = near.where((due <= next_step) & (due + ROLL_LASTS > next_step) & is_new)
    copies = rolling.count > 0
    startled = (hunters_near(bird).count > 0) | is_scared(bird)
    begins = (copies | startled) & (bird.time > bird.rolled_at + RESTS_FOR)

    start = where(copies, np.maximum(rolling.min(due), bird.time), next_step)
    lean = where(copies, rolling.sum(other.roll_side), dot(bird.up, left_of(bird.heading)))
    fright = where(copies, rolling.min(other.fright_at), next_step)
    bird.set(
        rolled_at=where(begins, start, bird.rolled_at),
        roll_side=where(begins, where(lean < 0, -1.0, 1.0), bird.roll_side),
        fright_at=where(begins, fright, bird.fright_at),
    )


def is_in_a_wave(bird: Bird) -> Mask:
    """Rolling over, or back."""
    return bird.time - bird.batch.new("rolled_at") < 2 * ROLL_LASTS


def roll_of(bird: Bird) -> Scalar:
    """What a wave adds to its bank in this step, in radians to the left."""
    since = bird.time + bird.dt - bird.batch.new("rolled_at")
    share_of_step = (np.clip(since, 0, ROLL_LASTS) - np.clip(since - bird.dt, 0, ROLL_LASTS)) / bird.dt
    return ROLL * bird.batch.new("roll_side") * share_of_step
