"""Flushing: a hunter or a scare that comes too close drives birds from their perches, and keeps others off."""

import numpy as np

from flock3d.behaviors.bird import Bird, Kin
from flock3d.behaviors.columns import NONE, State
from flock3d.behaviors.hunting.escape import hunters_near
from flock3d.behaviors.hunting.scare import is_scared
from flock3d.behaviors.perching.stop_mode import TIMES, take_off_if
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Mask
from flock3d.engine.vectors import where

FLUSH_SHARE = 0.5  # of the flee radius


def is_frightened(bird: Bird) -> Mask:
    return (hunters_near(bird, FLUSH_SHARE).count > 0) | is_scared(bird, FLUSH_SHARE)


@behavior(
    state=TIMES,
    priority=86,
    on=lambda context: context.perches.count and (context.kin[Kin.HUNTERS].count or context.settings.scare.active),
    when=lambda bird: (bird.perch != NONE) | bird.settings.perching.stop_mode,
    states=(State.FLYING, State.LANDING, State.PERCHED),
    label="",
)
def flushing(bird: Bird) -> None:
    frightened = is_frightened(bird)
    not_yet = np.maximum(bird.may_land_at, bird.time + 2 * bird.dt)
    take_off_if(bird, frightened & (bird.perch != NONE), otherwise=where(frightened, not_yet, bird.may_land_at))
