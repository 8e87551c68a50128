"""Steer to avoid: turn only for a solid that lies on the course, and aim a body length past its silhouette."""

import numpy as np

from flock3d.geometry.vectors import (
    HORIZONTAL,
    TINY,
    Indices,
    Mask,
    Scalars,
    Vectors,
    across,
    cross,
    dot,
    length,
    level_side,
    rotate_toward,
    smoothstep,
    unit,
)
from flock3d.sim.behaviors.situation import Situation, urgency
from flock3d.sim.flyers import State

WAYS_TRIED = 8
LOOK_AHEAD = 1.0  # s, on top of the distance that a turn needs
CLEARANCE = 1.0  # wingspans
PAIRS_AT_ONCE = 200_000


def steer_round_solids(now: Situation) -> Vectors | None:
    if now.scene.avoidance.method != "steer" or not len(now.world.solids):
        return None
    request = np.zeros_like(now.flyers.positions)
    airborne = np.flatnonzero(~now.flyers.are(State.PERCHED))
    for batch in np.array_split(airborne, len(airborne) * len(now.world.solids) // PAIRS_AT_ONCE + 1):
        pressed = batch[_Course(now, batch).blocked.any(axis=1)]
        if len(pressed):
            request[:, pressed] = _swerve(now, pressed)
    return request


class _Course:
    """How N flyers' straight courses pass M solids. Arrays are (N, M), or (3, N, M)."""

    def __init__(self, now: Situation, which: Indices) -> None:
        solids, limits = now.world.solids, now.limits
        positions, headings = now.flyers.positions[:, which, None], now.courses[:, which, None]
        speeds = now.speeds[which, None]
        # Each capsule stands in as the sphere on its axis at the height where the course passes it.
        level = headings * HORIZONTAL[:, None]
        passing = dot(solids.bottoms[:, None] - positions, level) / np.maximum(dot(level, level), 0.05)
        height = positions[1] + headings[1] * np.maximum(passing, 0)
        offsets = solids.bottoms[:, None] - positions
        offsets[1] = np.clip(height, solids.bottoms[1], solids.tops) - positions[1]
        distances = length(offsets)

        self.beside_shaft: Mask = (height > solids.bottoms[1]) & (height < solids.tops)
        self.ahead: Scalars = dot(offsets, headings)
        self.misses: Vectors = across(offsets, headings)  # from the course to the centre
        self.radii: Scalars = solids.radii + CLEARANCE * limits.wingspan
        self.tangents_squared: Scalars = np.maximum(distances**2 - self.radii**2, 0.01)
        tightest = limits.tightest_turn(speeds)
        self.sight: Scalars = speeds * (LOOK_AHEAD + now.dt) + np.sqrt(self.radii * (self.radii + 6 * tightest))
        self.in_sight: Mask = (self.ahead > 0) & (distances < self.sight)
        # What lies beyond a landing bird's perch is not in its way.
        landing = np.flatnonzero(now.flyers.states[which] == State.LANDING)
        to_perch = now.world.perches.positions[:, now.flyers.perches[which[landing]], None] - positions[:, landing]
        self.in_sight[landing] &= np.maximum(self.ahead, distances - solids.radii)[landing] < length(to_perch)
        self.blocked: Mask = self.in_sight & (length(self.misses) < self.radii)
        self.nearness: Scalars = smoothstep(self.sight, 0.499 * (self.sight + self.radii), distances)


def _swerve(now: Situation, which: Indices) -> Vectors:
    """Of a fan of arcs, take the gentlest that clears every solid in sight and stays inside the box."""
    course, each = _Course(now, which), np.arange(len(which))
    positions, headings = now.flyers.positions[:, which], now.courses[:, which]
    first = np.argmin(np.where(course.blocked, course.tangents_squared, np.inf), axis=1)
    side = level_side(headings)
    dodges = np.where(course.beside_shaft[each, first], side * np.sign(now.flyers.trait(0)[which] - 0.5), 0)
    away = unit(now.world.box.in_plane(-course.misses[:, each, first]), unit(dodges, now.dodges[:, which]))
    ways = rotate_toward(away[:, None], cross(headings, away)[:, None], now.fan(WAYS_TRIED))  # (3, F, N)

    # An arc of curvature k has moved k D / 2 aside by the time it passes a solid, where D is the squared length of
    # the tangent to it. Beside a shaft only the level part of that helps. So each solid blocks one range of k.
    helps = np.where(course.beside_shaft, dot(ways, side[:, None])[..., None] ** 2, 1) + 1e-6  # (F, N, M)
    toward = dot(ways[..., None], course.misses[:, None])
    spread = toward**2 - helps * (dot(course.misses, course.misses) - course.radii**2)
    in_plane, half_width = course.in_sight & (spread > 0), np.sqrt(np.maximum(spread, 0))
    least, most = (2 * (toward + sign * half_width) / (helps * course.tangents_squared) for sign in (-1, 1))
    curvatures = np.zeros(ways.shape[1:], np.float32)
    for _ in range(min(len(now.world.solids), 4)):
        hit = in_plane & (least <= curvatures[..., None]) & (curvatures[..., None] < most)
        curvatures = np.maximum(curvatures, np.where(hit, most, 0).max(axis=2))

    # Where each arc comes abreast of the first solid; a gap between a solid and a wall may be no gap at all.
    tangent2 = course.tangents_squared[each, first]
    aside = np.minimum(curvatures * tangent2 / 2, course.radii[first] + length(course.misses[:, each, first]))
    abreast = (positions + headings * course.ahead[each, first])[:, None] + ways * aside
    shut = now.world.box.past_walls(abreast, now.limits.wingspan)
    banked = dot(ways, (now.flyers.ups[:, which] * HORIZONTAL)[:, None])
    best = np.argmin((curvatures + TINY) * (1 - 0.2 * banked) * (1 + 30 * shut), axis=0)

    speeds, limits = now.speeds[which], now.limits
    needed = curvatures[best, each]
    early = 1.5 * speeds**2 * needed * course.nearness[each, first]
    load = limits.tightest_turn(speeds) * needed
    braking = 0.5 * smoothstep(0.7, 1.2, load) * (speeds > limits.min_speed * 1.01)
    strength = np.clip(early, limits.max_acceleration * urgency(load), limits.max_acceleration)
    swerve: Vectors = strength * (ways[:, best, each] - braking * headings)
    return swerve
