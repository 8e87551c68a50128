"""The safety net: keeping flyers inside the box and outside the solids when steering has not."""

import numpy as np

from flock3d.geometry.vectors import Indices, Vectors, column, cross, length, level_side, limit, unit
from flock3d.sim.flyers import Flyers
from flock3d.world.world import World

SKIN = 1e-3  # m; so that rounding leaves a bird outside the surface
# Toward the 26 neighbours of a cube.
SEARCH = unit(np.delete(np.indices((3, 3, 3), np.float32).reshape(3, -1) - 1, 13, axis=1))


def contain(flyers: Flyers, before: Vectors, world: World) -> int:
    """Let strays slide along what they met, no further than they flew. Returns how many there were."""
    box = world.box
    flyers.positions[:] = box.wrapped(flyers.positions)
    strays = np.flatnonzero(~world.holds(flyers.positions))
    if len(strays):
        start, end = before[:, strays], flyers.positions[:, strays]
        slide = limit(box.shortest(_pushed_out(end, world) - start), length(box.shortest(end - start)))
        slid = box.wrapped(start + slide)
        flyers.positions[:, strays] = np.where(world.holds(slid), slid, start)
    return len(strays)


def move_to_legal_points(flyers: Flyers, world: World) -> None:
    """Between steps: put strays at the nearest legal point, facing away from what they were in."""
    if world.box.flat:
        tilted = np.flatnonzero((flyers.headings[1] != 0) | (flyers.velocities[1] != 0))
        _face(flyers, tilted, unit(world.box.in_plane(flyers.headings[:, tilted]), column((0, 0, 1))))
    misplaced = (world.box.confined(flyers.positions) != flyers.positions).any(axis=0)
    strays = np.flatnonzero(misplaced | ~world.holds(flyers.positions))
    if len(strays):
        before = flyers.positions[:, strays]
        flyers.positions[:, strays] = after = nearest_legal_points(before, world)
        moved, headings = np.sign(world.box.shortest(after - before)), flyers.headings[:, strays]
        _face(flyers, strays, np.where(moved * headings < 0, -headings, headings))


def nearest_legal_points(points: Vectors, world: World) -> Vectors:
    points = _pushed_out(points, world)
    # Where solids overlap or touch a wall, leaving one can lead into another: search outward instead.
    trapped, distance = np.flatnonzero(~world.holds(points)), 0.05
    while len(trapped) and distance < 2 * world.box.size.max() + 2 * world.solids.radii.sum():
        for direction in SEARCH.T:
            tried = world.box.confined(points[:, trapped] + distance * column(direction))
            free = world.holds(tried)
            points[:, trapped[free]], trapped = tried[:, free], trapped[~free]
        distance *= 1.5
    return points


def _face(flyers: Flyers, which: Indices, headings: Vectors) -> None:
    flyers.velocities[:, which] = headings * length(flyers.velocities[:, which])
    flyers.headings[:, which], flyers.ups[:, which] = headings, cross(headings, level_side(headings))


def _pushed_out(points: Vectors, world: World) -> Vectors:
    points = world.box.confined(points)
    inside, which = world.solids.pairs_within(points, 0)
    solids = world.solids.take(which)
    offsets = solids.offsets_from_axes(points[:, inside])
    # In a flat world a solid is the circle in which it cuts the plane.
    outward = world.box.in_plane(offsets)
    depths = np.sqrt((solids.radii**2 - length(offsets - outward) ** 2).clip(0)) - length(outward)
    deepest = np.lexsort((-depths, inside))[np.unique(inside, return_index=True)[1]]
    points = points.copy()
    points[:, inside[deepest]] += (unit(outward, column((1, 0, 0))) * (depths + SKIN))[:, deepest]
    return world.box.confined(points)
