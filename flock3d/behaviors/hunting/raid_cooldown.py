"""Sparing the tree: a hunter that has flushed birds from their perches keeps away, so that the tree can fill again."""

import numpy as np

from flock3d.behaviors.bird import Bird, Kin
from flock3d.behaviors.columns import LONG_AGO, State
from flock3d.behaviors.perching.flushing import FLUSH_SHARE
from flock3d.behaviors.registry import behavior
from flock3d.engine.batch import Search
from flock3d.engine.values.value import Mask, Vector
from flock3d.engine.vectors import length, normalize, where

SHELTER = 5.0  # m beyond the outermost perch
RAID_LASTS = 1.5  # s from the first bird that it flushes
STAYS_AWAY = 22.0  # s after that
RAID = {"raided_at": LONG_AGO}  # s


def has_raided(bird: Bird) -> Mask:
    since = bird.time - bird.raided_at
    return (since > RAID_LASTS) & (since < RAID_LASTS + STAYS_AWAY)


@behavior(
    state=RAID,
    priority=76,
    color="#ffffff",
    on=lambda context: context.kin[Kin.PREY].count and context.roosts.count,
    label="sparing the tree",
    senses=(),
)
def sparing(bird: Bird) -> Vector:
    reach = FLUSH_SHARE * bird.settings.flee_radius
    flushed = bird.neighbors(radius=reach, of=Kin.PREY, all_round=True, states=(State.PERCHED,))
    begins_raid = (flushed.count > 0) & (bird.time - bird.raided_at >= RAID_LASTS + STAYS_AWAY)
    bird.set(raided_at=where(begins_raid, bird.time, bird.raided_at))

    roosts = bird.context.roosts.search(Search(bird.position, np.inf))
    outward = bird.position - roosts.position
    away = roosts.sum(normalize(outward) * np.clip((roosts.radius + 2.4 * SHELTER - length(outward)) / SHELTER, 0, 1))
    return bird.as_turn(0.6 * bird.limits.max_acceleration * has_raided(bird) * away)
