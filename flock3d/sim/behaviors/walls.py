"""Walls: take the gentlest turn that stays inside the box."""

import numpy as np

from flock3d.geometry.vectors import UP, Scalars, Vectors, across, cross, dot, rotate_toward, smoothstep, unit
from flock3d.sim.behaviors.situation import Situation, urgency

WAYS_TRIED = 12
CUSHION = 5.0  # wingspans from a wall, within which a bird drifts away from it
FORESIGHT = 0.1  # s
SPARE_SPEED = 1.3  # the turn is planned for a bird this much faster, since a fright may speed it up
CLOSEST = 0.02  # m; keeps the curvature finite at a wall


def avoid_walls(now: Situation) -> Vectors | None:
    """A push away from each wall fails head-on and funnels birds into corners, so this plans a whole turn."""
    flyers, box, limits = now.flyers, now.world.box, now.limits
    if box.boundary != "walls":
        return None
    below, above = flyers.positions - box.low, box.high - flyers.positions
    if box.flat:
        below[1] = above[1] = np.inf
    cushion, soon = np.minimum(CUSHION * limits.wingspan, box.size / 5), FORESIGHT * flyers.velocities
    drift = np.clip(1 - (below + soon) / cushion, 0, 1) ** 2 - np.clip(1 - (above - soon) / cushion, 0, 1) ** 2
    request: Vectors = 1.5 * limits.max_acceleration * across(drift, flyers.headings)

    # The turn has to fit from where the bird will be after this step, with room for its wings.
    travel, margin = flyers.velocities * now.dt, cushion / CUSHION
    below, above = np.maximum(below + travel - margin, CLOSEST), np.maximum(above - travel - margin, CLOSEST)
    # The turn toward the middle is tried first, and for most birds it shows that there is no hurry.
    inward = across((box.center - flyers.positions) * (1 - 0.9 * UP), flyers.headings)
    inward = unit(inward, now.dodges)
    tightest = limits.tightest_turn(np.minimum(SPARE_SPEED * now.speeds, limits.max_speed))
    pressed = np.flatnonzero(urgency(tightest * _curvature(flyers.headings, inward, below, above)))
    if len(pressed):
        headings, inward = flyers.headings[:, pressed], inward[:, pressed]
        fan = now.fan(WAYS_TRIED)
        ways = rotate_toward(inward[:, None], cross(headings, inward)[:, None], fan)
        curvatures = _curvature(headings[:, None], ways, below[:, None, pressed], above[:, None, pressed])
        # Preferring the way that the bird already banks keeps it from changing its mind.
        banked = flyers.ups[:, pressed] * (1 - UP)
        best = np.argmin(curvatures * (1 - 0.1 * dot(ways, banked[:, None]) - 0.02 * np.cos(fan)), axis=0)
        each = np.arange(len(pressed))
        load = tightest[pressed] * curvatures[best, each]
        braking = 0.5 * smoothstep(0.7, 1.2, load) * (now.speeds[pressed] > limits.min_speed * 1.01)
        request[:, pressed] += limits.max_acceleration * urgency(load) * (ways[:, best, each] - braking * headings)
    return request


def _curvature(headings: Vectors, ways: Vectors, below: Vectors, above: Vectors) -> Scalars:
    """The least curvature, 1/m, of a half circle that sets off along the heading, bends this way and hits no wall.

    A half circle of radius R reaches `R (w + sqrt(max(h, 0)² + w²))` along an axis on which the heading is h and
    the way is w.
    """
    upward = (np.hypot(np.maximum(headings, 0), ways) + ways) / above
    downward = (np.hypot(np.minimum(headings, 0), ways) - ways) / below
    least: Scalars = np.maximum(upward, downward).max(axis=0)
    return least
