"""The safety net: keeping birds inside the box and outside the solids when steering has not."""

import numpy as np

from flock3d.behaviors.bird import Bird, Stray
from flock3d.engine.algebra import dot, where
from flock3d.engine.batch import Batch
from flock3d.engine.table import Table
from flock3d.geometry.vectors import Indices, Vectors, column, cross, left_of, length, normalize, truncate
from flock3d.sim.population import Columns
from flock3d.world.world import World

WEDGED_BELOW = 0.5  # of the way that a bird flew
SKIN = 1e-3  # m; so that rounding leaves a bird outside the surface
# Toward the 26 neighbours of a cube.
SEARCH = normalize(np.delete(np.indices((3, 3, 3), np.float32).reshape(3, -1) - 1, 13, axis=1))


def keep_inside(batch: Batch) -> None:
    """Bring in a bird that has crossed a seam, slide one along a wall, and mark one that may be in a solid."""
    bird, position, stray = Bird(batch, "strays"), batch.new("position"), Stray.CLEAR
    box = bird.box
    outside = (position < box.low) | (position > box.high)
    if box.wraps:
        laps = np.floor((position - box.low) / box.size)
        position = where(outside, np.clip(position - laps * box.size, box.low, box.high), position)
    if box.boundary == "walls":
        flown, position = position - bird.position, np.clip(position, box.low, box.high)
        slide = position - bird.position
        is_wedged = dot(slide, slide) < WEDGED_BELOW**2 * dot(flown, flown)
        stray = where(np.any(outside), where(is_wedged, Stray.WEDGED, Stray.SLID), stray)
    if bird.context.has_solids:
        stray = where(bird.solids_near(position, SKIN / 2).count > 0, Stray.NEAR_SOLID, stray)
    batch.write(position=position, stray=stray)


def contain(old: Table, new: Table, world: World) -> int:
    """Let birds in a solid slide along it, no further than they flew. Returns how many slid, at the walls too."""
    marks = new["stray"]
    if len(world.solids) and marks.any():
        near = np.flatnonzero(marks == Stray.NEAR_SOLID)
        marks[near] = Stray.CLEAR
        _slide(near[~world.holds(new["position"][:, near])], old, new, world)
    return int(np.count_nonzero(marks))


def _slide(strays: Indices, old: Table, new: Table, world: World) -> None:
    box, start, end = world.box, old["position"][:, strays], new["position"][:, strays]
    flown = length(box.minimum_image(end - start))
    slide = truncate(box.minimum_image(_pushed_out(end, world) - start), flown)
    slid = box.wrapped(start + slide)
    slides = world.holds(slid)
    new["position"][:, strays] = np.where(slides, slid, start)
    new["stray"][strays] = np.where(slides * length(slide) < WEDGED_BELOW * flown, Stray.WEDGED, Stray.SLID)


def move_to_legal_points(birds: Columns, world: World) -> None:
    """Between steps: put strays at the nearest legal point, facing away from what they were in."""
    box, positions = world.box, birds["position"]
    if box.flat:
        tilted = np.flatnonzero((birds["heading"][1] != 0) | (birds["velocity"][1] != 0))
        face(birds, tilted, normalize(box.in_plane(birds["heading"][:, tilted]), column((0, 0, 1))))
    misplaced = (box.confined(positions) != positions).any(axis=0)
    strays = np.flatnonzero(misplaced | ~world.holds(positions))
    if len(strays):
        before = positions[:, strays]
        positions[:, strays] = after = nearest_legal_points(before, world)
        moved, headings = np.sign(box.minimum_image(after - before)), birds["heading"][:, strays]
        face(birds, strays, np.where(moved * headings < 0, -headings, headings))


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


def face(birds: Columns, which: Indices, headings: Vectors) -> None:
    """Turn some birds at once, keeping their speeds."""
    birds["velocity"][:, which] = headings * length(birds["velocity"][:, which])
    birds["heading"][:, which], birds["up"][:, which] = headings, cross(headings, left_of(headings))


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
    points[:, inside[deepest]] += (normalize(outward, column((1, 0, 0))) * (depths + SKIN))[:, deepest]
    return world.box.confined(points)
