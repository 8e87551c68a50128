"""The safety net: keeping birds inside the box and outside the solids when steering has not."""

import numpy as np

from flock3d.behaviors.bird import WEDGED, Bird
from flock3d.engine.algebra import where
from flock3d.engine.batch import Batch
from flock3d.engine.table import Table
from flock3d.geometry.vectors import Indices, Vectors, column, cross, left_of, length, normalize, truncate
from flock3d.sim.population import Columns
from flock3d.world.world import World

WEDGED_BELOW = 0.5  # of the way that a bird flew
SKIN = 1e-3  # m; so that rounding leaves a bird outside the surface
# Toward the 26 neighbours of a cube.
SEARCH = normalize(np.delete(np.indices((3, 3, 3), np.float32).reshape(3, -1) - 1, 13, axis=1))


def find_strays(batch: Batch) -> None:
    """Bring in a bird that has crossed a seam, and mark one that may be where it cannot be."""
    bird, position = Bird(batch, "strays"), batch.new("position")
    box = bird.box
    outside = (position < box.low) | (position > box.high)
    if box.wraps:
        laps = np.floor((position - box.low) / box.size)
        position = where(outside, np.clip(position - laps * box.size, box.low, box.high), position)
    stray = np.any(outside) if box.boundary == "walls" else False
    if bird.context.has_solids:
        stray = stray | (bird.solids_near(position, SKIN / 2).count > 0)
    batch.write(position=position, stray=stray)


def contain(old: Table, new: Table, world: World) -> int:
    """Let strays slide along what they met, no further than they flew. Returns how many there were."""
    if not np.count_nonzero(new["stray"]):
        return 0
    box, strays = world.box, np.flatnonzero(new["stray"])
    strays = strays[~world.holds(new["position"][:, strays])]
    start, end = old["position"][:, strays], new["position"][:, strays]
    flown = length(box.minimum_image(end - start))
    slide = truncate(box.minimum_image(_pushed_out(end, world) - start), flown)
    slid = box.wrapped(start + slide)
    slides = world.holds(slid)
    new["position"][:, strays] = np.where(slides, slid, start)
    new["stray"][strays[slides * length(slide) < WEDGED_BELOW * flown]] = WEDGED
    return len(strays)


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
