"""Steer to avoid: turn only for a solid that lies on the course, and aim a body length past its silhouette."""

from dataclasses import dataclass, fields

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
    smoothstep,
    unit,
)
from flock3d.sim.behaviors.situation import NOBODY_ASKS, Few, Situation, urgency
from flock3d.sim.flyers import State

WAYS_TRIED = 8
LOOK_AHEAD = 1.0  # s, on top of the distance that a turn needs
CLEARANCE = 1.0  # wingspans
MOST_IN_A_ROW = 4  # solids that one arc is bent to clear


@dataclass(frozen=True, eq=False)
class _Passes:
    """How straight courses pass the solids in sight: one entry for each such pair, flyer by flyer."""

    flyers: Indices
    beside_shaft: Mask
    ahead: Scalars  # m along the course to the centre
    misses: Vectors  # m from the course to the centre
    radii: Scalars  # m, with the clearance
    tangents_squared: Scalars  # m²
    nearness: Scalars  # from 0 at the edge of sight to 1

    def take(self, which: Indices) -> "_Passes":
        return _Passes(*(getattr(self, field.name).take(which, axis=-1) for field in fields(self)))

    @property
    def blocked(self) -> Mask:
        return length(self.misses) < self.radii


def steer_round_solids(now: Situation) -> Few | None:
    if now.scene.avoidance.method != "steer" or not len(now.world.solids):
        return None
    reach = now.speeds * (LOOK_AHEAD + now.dt) + 3 * now.limits.tightest_turn(now.speeds)
    flyers, solids = now.world.solids.pairs_within(now.flyers.positions, reach + CLEARANCE * now.limits.wingspan)
    if not len(flyers):
        return NOBODY_ASKS
    passes = _passes(now, flyers, solids)
    if not len(pressed := np.unique(passes.flyers[passes.blocked])):
        return NOBODY_ASKS
    return Few(pressed, _swerve(now.among(pressed), passes.take(np.flatnonzero(np.isin(passes.flyers, pressed)))))


def _passes(now: Situation, flyers: Indices, which_solids: Indices) -> _Passes:
    solids, limits, speeds = now.world.solids.take(which_solids), now.limits, now.speeds[flyers]
    positions, headings = now.flyers.positions.take(flyers, 1), now.courses.take(flyers, 1)
    # Each capsule stands in as the sphere on its axis at the height where the course passes it.
    offsets, level = solids.bottoms - positions, headings * HORIZONTAL
    height = positions[1] + headings[1] * (dot(offsets, level) / dot(level, level).clip(0.05)).clip(0)
    offsets[1] = height.clip(solids.bottoms[1], solids.tops) - positions[1]
    distances, ahead, radii = length(offsets), dot(offsets, headings), solids.radii + CLEARANCE * limits.wingspan
    sight = speeds * (LOOK_AHEAD + now.dt) + np.sqrt(radii * (radii + 6 * limits.tightest_turn(speeds)))
    in_sight = (ahead > 0) & (distances < sight)
    # What lies beyond a landing bird's perch is not in its way.
    landing = np.flatnonzero(now.flyers.states[flyers] == State.LANDING.value)
    to_perch = now.world.perches.positions[:, now.flyers.perches[flyers[landing]]] - positions[:, landing]
    in_sight[landing] &= np.maximum(ahead, distances - solids.radii)[landing] < length(to_perch)
    return _Passes(
        flyers=flyers,
        beside_shaft=(height > solids.bottoms[1]) & (height < solids.tops),
        ahead=ahead,
        misses=across(offsets, headings),
        radii=radii,
        tangents_squared=(distances**2 - radii**2).clip(0.01),
        nearness=smoothstep(sight, 0.499 * (sight + radii), distances),
    ).take(np.flatnonzero(in_sight))


def _swerve(now: Situation, passes: _Passes) -> Vectors:
    """Of a fan of arcs, take the gentlest that clears every solid in sight and stays inside the box."""
    _, begins, owners = np.unique(passes.flyers, return_index=True, return_inverse=True)
    first = passes.take(np.lexsort((passes.tangents_squared, ~passes.blocked, owners))[begins])
    headings, side, fan = now.courses, level_side(now.courses), now.fan(WAYS_TRIED)
    dodges = side * np.sign(now.flyers.trait(0) - 0.5) * first.beside_shaft
    away = unit(now.world.box.in_plane(-first.misses), lambda: now.way_of(dodges))
    ways = away[:, None] * np.cos(fan) + cross(headings, away)[:, None] * np.sin(fan)  # (3, F, N)

    # An arc of curvature k has moved k D / 2 aside by the time it passes a solid, where D is the squared length of
    # the tangent to it. Beside a shaft only the level part of that helps. So each solid blocks one range of k.
    helps = np.where(passes.beside_shaft, dot(ways, side[:, None]).take(owners, 1) ** 2, 1) + 1e-6  # (F, pairs)
    toward = dot(ways.take(owners, 2), passes.misses[:, None])
    spread = toward**2 - helps * (dot(passes.misses, passes.misses) - passes.radii**2)
    half_width, scale = np.sqrt(spread.clip(0)), 2 / (helps * passes.tangents_squared)
    least, most = (toward - half_width) * scale, (toward + half_width) * scale
    curvatures = np.zeros(ways.shape[1:], np.float32)
    for _ in range(min(np.bincount(owners).max(), MOST_IN_A_ROW)):
        so_far = curvatures.take(owners, 1)
        cleared = most * ((least <= so_far) & (so_far < most))
        curvatures = np.maximum(curvatures, np.maximum.reduceat(cleared, begins, axis=1))

    # Where each arc comes abreast of the first solid; a gap between a solid and a wall may be no gap at all.
    aside = np.minimum(curvatures * first.tangents_squared / 2, first.radii + length(first.misses))
    abreast = (now.flyers.positions + headings * first.ahead)[:, None] + ways * aside
    shut = now.world.box.past_walls(abreast, now.limits.wingspan)
    banked = dot(ways, (now.flyers.ups * HORIZONTAL)[:, None])
    best, each = (
        np.argmin((curvatures + TINY) * (1 - 0.2 * banked) * (1 + np.float32(30) * shut), axis=0),
        np.arange(len(begins)),
    )

    limits, needed = now.limits, curvatures[best, each]
    early, load = 1.5 * now.speeds**2 * needed * first.nearness, limits.tightest_turn(now.speeds) * needed
    braking = 0.5 * smoothstep(0.7, 1.2, load) * (now.speeds > limits.min_speed * 1.01)
    strength = early.clip(limits.max_acceleration * urgency(load), limits.max_acceleration)
    swerve: Vectors = strength * (ways[:, best, each] - braking * headings)
    return swerve
