"""Walls: take the gentlest turn that stays inside the box."""

import numpy as np

from flock3d.geometry.vectors import HORIZONTAL, UP, Indices, Scalars, Vectors, across, cross, dot, smoothstep
from flock3d.sim.behaviors.situation import FIRST_URGE, Few, Situation, for_some, urgency

WAYS_TRIED = 12
CUSHION = 5.0  # wingspans from a wall, within which a bird drifts away from it
FORESIGHT = 0.1  # s
SPARE_SPEED = 1.3  # the turn is planned for a bird this much faster, since a fright may speed it up
LOOK_AHEAD = 1.3  # radii of the widest turn that is worth making
CLOSEST = 0.02  # m; keeps the curvature finite at a wall


def avoid_walls(now: Situation) -> Few | None:
    """A push away from each wall fails head-on and funnels birds into corners, so this plans a whole turn."""
    box = now.world.box
    if box.boundary != "walls":
        return None
    cushion = np.minimum(CUSHION * now.limits.wingspan, box.size / 5)
    tightest = now.limits.tightest_turn((SPARE_SPEED * now.speeds).clip(None, now.limits.max_speed))
    offsets, half = now.flyers.positions - box.center, box.size / 2
    ahead = offsets + now.flyers.headings * (LOOK_AHEAD / FIRST_URGE * tightest + now.dt * now.speeds)
    concerned = (np.abs(offsets) > half - cushion) | (np.abs(ahead) > half - cushion / CUSHION)
    concerned = concerned[0] | concerned[2] if box.flat else concerned.any(axis=0)
    return for_some(now, concerned, lambda some, which: _turn(some, cushion, tightest[which]))


def _turn(now: Situation, cushion: Vectors, tightest: Scalars) -> Vectors:
    flyers, box, limits = now.flyers, now.world.box, now.limits
    below, above = flyers.positions - box.low, box.high - flyers.positions
    if box.flat:
        below[1] = above[1] = np.inf
    soon = FORESIGHT * flyers.velocities
    drift = (1 - (below + soon) / cushion).clip(0, 1) ** 2 - (1 - (above - soon) / cushion).clip(0, 1) ** 2
    request: Vectors = 1.5 * limits.max_acceleration * across(drift, flyers.headings)

    # The turn has to fit from where the bird will be after this step, with room for its wings.
    travel, margin = flyers.velocities * now.dt, cushion / CUSHION
    below, above = (below + travel - margin).clip(CLOSEST), (above - travel - margin).clip(CLOSEST)
    # The turn toward the middle is tried first, and for many birds it shows that there is no hurry.
    inward = now.way_of(across((box.center - flyers.positions) * (1 - 0.9 * UP), flyers.headings))
    pressed: Indices = np.flatnonzero(tightest * _curvature(flyers.headings, inward, below, above) > FIRST_URGE)
    if len(pressed):
        headings, inward, below, above, ups = (
            each.take(pressed, 1) for each in (flyers.headings, inward, below, above, flyers.ups)
        )
        fan, aside = now.fan(WAYS_TRIED), cross(headings, inward)
        cosines, sines = np.cos(fan), np.sin(fan)
        curvatures = _curvature(
            headings[:, None], inward[:, None] * cosines + aside[:, None] * sines, below[:, None], above[:, None]
        )
        # Preferring the way that the bird already banks keeps it from changing its mind.
        banked = 0.1 * ups * HORIZONTAL
        best = np.argmin(curvatures * (1 - (dot(inward, banked) + 0.02) * cosines - dot(aside, banked) * sines), axis=0)
        load = tightest[pressed] * curvatures[best, np.arange(len(pressed))]
        braking = 0.5 * smoothstep(0.7, 1.2, load) * (now.speeds[pressed] > limits.min_speed * 1.01)
        way = inward * cosines[best, 0] + aside * sines[best, 0]
        request[:, pressed] += limits.max_acceleration * urgency(load) * (way - braking * headings)
    return request


def _curvature(headings: Vectors, ways: Vectors, below: Vectors, above: Vectors) -> Scalars:
    """The least curvature, 1/m, of a half circle that sets off along the heading, bends this way and hits no wall.

    A half circle of radius R reaches `R (w + sqrt(max(h, 0)² + w²))` along an axis on which the heading is h and
    the way is w. Against the heading that is `R (|w| - w)`.
    """
    falling = np.signbit(headings)
    before, behind = np.where(falling, below, above), np.where(falling, above, below)
    ways = ways * np.copysign(np.float32(1), headings)
    onward = (np.sqrt(headings * headings + ways * ways) + ways) / before
    least: Scalars = np.maximum(onward, ways * (-2 / behind)).max(axis=0)
    return least
