"""Raid cooldown: a hunter that has flushed birds from their perches keeps away, so that the tree can fill again."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import LONG_AGO, State
from flock3d.behaviors.hunting.escape import FLUSH_SHARE
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Mask, Vector
from flock3d.engine.vectors import length, normalize, where

SHELTER_MARGIN = 5.0  # m beyond the outermost perch
RAID_SECONDS = 1.5  # from the first bird that it flushes
COOLDOWN_SECONDS = 22.0
RAID_STATE = {"raided_at": LONG_AGO}  # s


def is_cooling_down(bird: Bird) -> Mask:
    elapsed = bird.time - bird.raided_at
    return (elapsed > RAID_SECONDS) & (elapsed < RAID_SECONDS + COOLDOWN_SECONDS)


@behavior(
    state=RAID_STATE,
    priority=76,
    color="#ffffff",
    label="hold back",
    purpose="to leave the perched birds alone for a while",
    on=lambda context: context.kin[Kin.PREY].count and context.perch_sites.count,
    senses=(),
)
def raid_cooldown(bird: Bird) -> Vector:
    flush_radius = FLUSH_SHARE * bird.settings.flee_radius
    flushed = bird.neighbors(radius=flush_radius, of=Kin.PREY, all_round=True, states=(State.PERCHED,))
    begins_raid = (flushed.count > 0) & (bird.time - bird.raided_at >= RAID_SECONDS + COOLDOWN_SECONDS)
    bird.set(raided_at=where(begins_raid, bird.time, bird.raided_at))

    sites = bird.perch_sites()
    outward = bird.position - sites.position
    closeness = np.clip((sites.radius + 2.4 * SHELTER_MARGIN - length(outward)) / SHELTER_MARGIN, 0, 1)
    away = sites.sum(normalize(outward) * closeness)
    return bird.as_turn(0.6 * bird.limits.max_acceleration * is_cooling_down(bird) * away)
