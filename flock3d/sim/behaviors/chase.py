"""Chasing: a predator flies at the nearest bird."""

import numpy as np

from flock3d.geometry.vectors import Mask, Vectors, dot, length, unit
from flock3d.sim.behaviors.situation import Situation

CHASE_GAIN = 1.3  # 1/s
SHELTER = 5.0  # m beyond the outermost perch
RAID_LASTS = 1.5  # s from the first bird that it flushes
STAYS_AWAY = 22.0  # s after that


def chase(now: Situation) -> Vectors | None:
    """A predator that has just flushed a tree leaves it alone for a while, so that the tree can fill again."""
    hunters, birds = now.flyers, now.whole.birds
    if now.scene.predators.style != "nearest" or not len(birds):
        return None
    toward = np.zeros_like(hunters.positions)
    resting = _has_raided(now)
    sheltered = np.flatnonzero(_in_shelter(now, birds.positions) if resting.any() else [])
    for hunter, position in enumerate(hunters.positions.T):
        offsets = now.world.box.shortest(birds.positions - position[:, None])
        distances = dot(offsets, offsets)
        distances[sheltered if resting[hunter] else []] = np.inf
        prey = distances.argmin()
        toward[:, hunter] = offsets[:, prey] * np.isfinite(distances[prey])
    direction = unit(toward)
    pursuit = now.turning(now.limits.max_speed * direction) - hunters.velocities * length(direction) * 0.5
    request: Vectors = now.scene.predators.chase_weight * CHASE_GAIN * pursuit
    return request


def leave_trees_alone(now: Situation) -> Vectors | None:
    resting = _has_raided(now)
    if not resting.any():
        return None
    away = np.zeros_like(now.flyers.positions)
    for roost, radius in zip(now.world.roosts.T, now.world.roost_radii, strict=True):
        offsets = now.flyers.positions - roost[:, None]
        away += unit(offsets) * np.clip((radius + 2.4 * SHELTER - length(offsets)) / SHELTER, 0, 1)
    return now.turning(0.6 * now.limits.max_acceleration * away * resting)


def _has_raided(now: Situation) -> Mask:
    return (now.flyers.timers > 0) & (now.flyers.timers < STAYS_AWAY)


def _in_shelter(now: Situation, positions: Vectors) -> Mask:
    inside = np.zeros(positions.shape[1], bool)
    for roost, radius in zip(now.world.roosts.T, now.world.roost_radii, strict=True):
        inside |= length(positions - roost[:, None]) < radius + SHELTER
    return inside
