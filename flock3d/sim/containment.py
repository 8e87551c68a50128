"""The safety net: keeping flyers inside the box and outside the solids when steering has not."""

import numpy as np

from flock3d.geometry.vectors import UP, Vectors, across, column, cross, length, level_side, limit, unit
from flock3d.sim.flyers import Flyers
from flock3d.world.world import World

SKIN = 1e-3  # m; so that rounding leaves a bird outside the surface
# Toward the 26 neighbours of a cube.
SEARCH = unit(np.delete(np.indices((3, 3, 3), np.float32).reshape(3, -1) - 1, 13, axis=1))


def contain(flyers: Flyers, before: Vectors, world: World) -> int:
    """Let strays slide along what they met, no further than they flew. Returns how many there were."""
    strays = np.flatnonzero(~world.holds(flyers.positions))
    if len(strays):
        start, end = before[:, strays], flyers.positions[:, strays]
        slid = start + limit(_pushed_out(end, world) - start, length(end - start))
        flyers.positions[:, strays] = np.where(world.holds(slid), slid, start)
    return len(strays)


def move_to_legal_points(flyers: Flyers, world: World) -> None:
    """Between steps: put strays at the nearest legal point, facing away from what they were in."""
    strays = np.flatnonzero(~world.holds(flyers.positions))
    if not len(strays):
        return
    before = flyers.positions[:, strays]
    after = nearest_legal_points(before, world)
    moved, headings = np.sign(after - before), flyers.headings[:, strays]
    headings = np.where(moved * headings < 0, -headings, headings)
    flyers.positions[:, strays], flyers.headings[:, strays] = after, headings
    flyers.velocities[:, strays] = headings * flyers.speeds[strays]
    flyers.ups[:, strays] = unit(across(UP, headings), cross(headings, level_side(headings)))


def nearest_legal_points(points: Vectors, world: World) -> Vectors:
    points = _pushed_out(points, world)
    # Where solids overlap or touch a wall, leaving one can lead into another: search outward instead.
    trapped, distance = np.flatnonzero(~world.holds(points)), 0.05
    while len(trapped) and distance < 2 * world.size.max():
        for direction in SEARCH.T:
            tried = world.confined(points[:, trapped] + distance * column(direction))
            free = world.holds(tried)
            points[:, trapped[free]], trapped = tried[:, free], trapped[~free]
        distance *= 1.5
    return points


def _pushed_out(points: Vectors, world: World) -> Vectors:
    points = world.confined(points)
    if len(world.solids):
        offsets = world.solids.offsets_from_axes(points)
        depths = world.solids.radii - length(offsets)
        each, deepest = np.arange(points.shape[1]), depths.argmax(axis=1)
        outward, depth = unit(offsets[:, each, deepest], column((1, 0, 0))), depths[each, deepest]
        points = world.confined(points + outward * (depth + SKIN) * (depth > 0))
    return points
