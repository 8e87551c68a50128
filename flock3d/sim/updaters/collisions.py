"""The safety net: keeping birds inside the box and out of the colliders when steering has not."""

import numpy as np

from flock3d.behaviors.bird import Bird, offset_from_axis
from flock3d.behaviors.columns import Stray
from flock3d.behaviors.distance_fields import fields_near, surface_of
from flock3d.engine import vectors
from flock3d.engine.batch import Batch
from flock3d.engine.table import ABOVE_ZERO, BELOW_ZERO, Table
from flock3d.engine.vectors import where
from flock3d.geometry.vectors import Indices, Mask, Vectors, column, cross, dot, left_of, length, normalize, truncate
from flock3d.scene.world.colliders import SKIN
from flock3d.scene.world.world import World
from flock3d.sim.population import Columns

WEDGED_BELOW = 0.5  # of the way that a bird flew
MOST_LEEWAY = 4.0  # m
SLIDES = 2  # surfaces that one move may slide along
# Toward the 26 neighbours of a cube.
SEARCH = normalize(np.delete(np.indices((3, 3, 3), np.float32).reshape(3, -1) - 1, 13, axis=1))


def keep_inside(batch: Batch) -> None:
    """Bring in a bird that has crossed a seam, and slide one along a wall."""
    bird, position, stray = Bird(batch, "strays"), batch.new("position"), Stray.CLEAR
    box = bird.box
    outside = (position < box.low) | (position > box.high)
    if box.wraps:
        laps = np.floor((position - box.low) / box.size)
        position = where(outside, np.clip(position - laps * box.size, box.low, box.high), position)
    if box.boundary == "walls":
        flown, position = position - bird.position, np.clip(position, box.low, box.high)
        slide = position - bird.position
        is_wedged = vectors.length(slide) < WEDGED_BELOW * vectors.length(flown)
        stray = where(np.any(outside), where(is_wedged, Stray.WEDGED, Stray.SLID), stray)
    moved = vectors.length(position - bird.position)
    batch.write(position=position, stray=stray, leeway=bird.leeway - moved)


def spend_leeway(batch: Batch) -> None:
    """A bird that has flown as far as was known to be free looks again. If that leaves it none, it may have met one."""
    if not batch.only(batch.new("leeway") < 0):
        return
    bird = Bird(batch, "leeway")
    solids = bird.solids_near(bird.position, MOST_LEEWAY)
    leeway = MOST_LEEWAY + solids.min(
        vectors.length(offset_from_axis(solids, bird.position)) - solids.radius - MOST_LEEWAY
    )
    fields = fields_near(bird, MOST_LEEWAY)
    leeway = np.minimum(
        leeway, MOST_LEEWAY + fields.min(surface_of(bird, fields, bird.position).least_gap - MOST_LEEWAY)
    )
    batch.write(leeway=leeway - vectors.length(batch.new("position") - bird.position) - 2 * SKIN)


def contain(old: Table, new: Table, world: World) -> int:
    """Let birds that met a collider slide along it, no further than they flew. Returns how many slid, at walls too."""
    if world.colliders.members and len(near := new.rows_within(leeway=BELOW_ZERO)):
        starts, ends = old.take("position", near), new.take("position", near)
        flown = length(ends - starts)
        # Most have only come near, and now learn how much room they really have.
        leeway = world.colliders.nearest(starts, MOST_LEEWAY).gaps - flown - 2 * SKIN
        new.put("leeway", near, leeway)
        if len(near := near[leeway < 0]):
            _slide(near[_is_barred(starts[:, leeway < 0], ends[:, leeway < 0], world)], old, new, world)
    return new.count_within(stray=ABOVE_ZERO)


def _is_barred(starts: Vectors, ends: Vectors, world: World) -> Mask:
    moves = world.box.minimum_image(ends - starts)
    barred = world.colliders.crossed(starts, ends if not world.box.wraps else starts + moves)
    if world.box.wraps:
        has_wrapped = length(ends - starts - moves) > SKIN
        barred |= has_wrapped & (world.colliders.crossed(ends - moves, ends) | world.colliders.buries(ends))
    return barred | (world.firm.nearest(ends, 0).gaps < 0)


def _slide(strays: Indices, old: Table, new: Table, world: World) -> None:
    if not len(strays):
        return
    box, start = world.box, old.take("position", strays)
    move = box.minimum_image(new.take("position", strays) - start)
    flown, slid, barred = length(move), start.copy(), np.ones(len(strays), bool)
    for _ in range(SLIDES):
        ahead, reach = start, float(flown.max()) + 2 * SKIN
        for _ in range(3):  # up to the surface, by strides that are known to be free
            gaps, outward = world.colliders.nearest(ahead, reach)
            met, ahead = ahead, ahead + normalize(move) * np.minimum(0.9 * gaps.clip(0), length(start + move - ahead))
        outward = box.in_plane(outward)
        depth = (2 * SKIN - gaps - dot(start + move - met, outward)).clip(0)
        move = truncate(move + outward * depth / dot(outward, outward).clip(1e-6), flown)
        tried = box.confined(start + move).astype(np.float32)
        is_free = barred & ~_is_barred(start, tried, world)
        slid[:, is_free], barred = tried[:, is_free], barred & ~is_free
    new.put("position", strays, slid)
    is_wedged = length(box.minimum_image(slid - start)) < WEDGED_BELOW * flown
    new.put("stray", strays, np.where(is_wedged, Stray.WEDGED, Stray.SLID))


def move_to_legal_points(birds: Columns, world: World) -> None:
    """Between steps: put strays at the nearest legal point, facing away from what they were in."""
    box, positions, birds["leeway"] = world.box, birds["position"], np.zeros_like(birds["effort"])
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
        for directions in np.array_split(SEARCH, min(1 + len(trapped) // 2000, SEARCH.shape[1]), axis=1):
            ahead = points[:, None, trapped] + distance * directions[:, :, None]
            tried = world.box.confined(ahead.reshape(3, -1)).reshape(ahead.shape)
            free = world.holds(tried.reshape(3, -1)).reshape(ahead.shape[1:])
            found = np.flatnonzero(free.any(axis=0))
            points[:, trapped[found]], trapped = tried[:, free.argmax(axis=0)[found], found], np.delete(trapped, found)
        distance *= 1.5
    return points


def face(birds: Columns, which: Indices, headings: Vectors) -> None:
    """Turn some birds at once, keeping their speeds."""
    birds["velocity"][:, which] = headings * length(birds["velocity"][:, which])
    birds["heading"][:, which], birds["up"][:, which] = headings, cross(headings, left_of(headings))


def _pushed_out(points: Vectors, world: World) -> Vectors:
    points = world.box.confined(points)
    inside, which = world.solids.pairs_within(points, 0)
    offsets, radii = world.solids.take(which).offsets_from_axes(points[:, inside])
    # In a flat world a solid is the circle in which it cuts the plane.
    outward = world.box.in_plane(offsets)
    depths = np.sqrt((radii**2 - length(offsets - outward) ** 2).clip(0)) - length(outward)
    deepest = np.lexsort((-depths, inside))[np.unique(inside, return_index=True)[1]]
    points = points.copy()
    points[:, inside[deepest]] += (normalize(outward, column((1, 0, 0))) * (depths + SKIN))[:, deepest]
    for prop in world.avoided:
        buried = prop.buries(points)
        gaps, inward = prop.nearest(points[:, buried], 1e6)
        points[:, buried] -= inward * (gaps + world.wingspan)
    return world.box.confined(points)
