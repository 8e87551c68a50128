"""Agitation waves: a startled bird rolls to one side and back, and its neighbours copy it (Hemelrijk et al. 2015).

This only times the roll. The integrators fly it.
"""

import math

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import LONG_AGO
from flock3d.behaviors.flocking.perception import perceived
from flock3d.behaviors.hunting.escape import hunters_near
from flock3d.behaviors.hunting.scare import is_scared
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import setting
from flock3d.engine.vectors import dot, left_of, where

ROLL_ANGLE = math.radians(80)
ROLL_SECONDS = 0.45
REFRACTORY_SECONDS = 1.2  # from one roll to the next
MIN_REACTION_SECONDS = 0.05


@behavior(
    state={
        "rolled_at": LONG_AGO,  # s
        "roll_side": 0.0,  # 1 to the left, or -1 to the right
        "fright_at": LONG_AGO,  # s, when the first bird of that wave rolled
    },
    priority=37,  # next to cohesion, so that the two share a search
    label="",
)
def waves(
    bird: Bird,
    enabled: bool = setting(False, "Birds near an attack or a scare roll, and their neighbours copy them.", "waves"),
) -> None:
    """A roll is dated one reaction time after the one that it copies, so the wave's speed does not depend on `dt`."""
    reaction = np.maximum(bird.settings.perception.delay, MIN_REACTION_SECONDS)
    step_end = bird.time + bird.dt
    near = perceived(bird, bird.settings.alignment.radius)
    other = near.undelayed
    due = other.rolled_at + reaction
    # A bird joins each wave once. Otherwise a broken front curls back on itself, and spirals for ever.
    is_new_wave = other.fright_at > bird.fright_at + REFRACTORY_SECONDS
    rolling = near.where((due <= step_end) & (due + ROLL_SECONDS > step_end) & is_new_wave)
    copies = rolling.count > 0
    is_startled = (hunters_near(bird).count > 0) | is_scared(bird)
    begins = (copies | is_startled) & (bird.time > bird.rolled_at + REFRACTORY_SECONDS)

    start = where(copies, np.maximum(rolling.min(due), bird.time), step_end)
    lean = where(copies, rolling.sum(other.roll_side), dot(bird.up, left_of(bird.heading)))
    wave_start = where(copies, rolling.min(other.fright_at), step_end)
    bird.set(
        rolled_at=where(begins, start, bird.rolled_at),
        roll_side=where(begins, where(lean < 0, -1.0, 1.0), bird.roll_side),
        fright_at=where(begins, wave_start, bird.fright_at),
    )
