"""Flushing: a hunter or a scare that comes too close drives birds from their perches, and keeps others from landing."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import NONE, State
from flock3d.behaviors.hunting.escape import FLUSH_SHARE, hunters_near
from flock3d.behaviors.hunting.scare import is_scared
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.perching.stop_mode import LANDING_TIMERS
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Mask
from flock3d.engine.vectors import where


def is_frightened(bird: Bird) -> Mask:
    return (hunters_near(bird, FLUSH_SHARE).count > 0) | is_scared(bird)


@behavior(
    state=LANDING_TIMERS,
    priority=86,
    on=lambda context: context.has_perches and (context.kin[Kin.HUNTERS].count or context.settings.scare.active),
    when=lambda bird: (bird.perch != NONE) | bird.settings.perching.stop_mode,
    states=(State.FLYING, State.LANDING, State.PERCHED),
    label="",
)
def flushing(bird: Bird) -> None:
    frightened = is_frightened(bird)
    postponed = np.maximum(bird.may_land_at, bird.time + 2 * bird.dt)
    bird.set(may_land_at=where(frightened, postponed, bird.may_land_at))
    bird.take_off(frightened)
