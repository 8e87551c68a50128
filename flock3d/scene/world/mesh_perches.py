"""Where on a mesh a bird can sit: first at the edges of ledges and on ridges, and then on anything level enough."""

from functools import lru_cache

import numpy as np

from flock3d.geometry.mesh import crossed
from flock3d.geometry.vectors import UP, Mask, Scalars, Vectors, length, turned
from flock3d.scene.world.box import Box
from flock3d.scene.world.colliders import Colliders
from flock3d.scene.world.perches import GATE, STANDING_HEIGHT, Perches, thinned
from flock3d.scene.world.props import Prop, Shape

SPOTS = 30_000  # on faces, and as many on edges
TRIED = (3000, 12)  # spots, and more for each perch that is asked for
LEVEL_FACE = 0.75  # the least cosine of its slope
LEVEL_EDGE = 0.5  # the greatest sine
BODY = (0.26, 0.45)  # wingspans: to its beak or its tail, and to where it looks for a drop
DROP = 0.6  # wingspans below its middle
WAYS = np.array([(1, 0, 0), (0.6, 0, 0.8), (0, 0, 1), (-0.8, 0, 0.6)], np.float32)
WAYS = np.vstack([WAYS, -WAYS]).T


def perches_on(prop: Prop, colliders: Colliders, box: Box, wingspan: float) -> Perches:
    """Each is a branch of its own."""
    feet = _spots(prop.shape, tuple(prop.turn[1]))
    # One spot in each small cube is enough. The cubes go with the mesh, so its perches stay as it is moved.
    cubes = np.floor(feet * (prop.settings.scale / (0.25 * wingspan))).astype(np.int64)
    feet = feet[:, np.sort(np.unique(cubes, axis=1, return_index=True)[1])]
    seats = (prop.to_world(feet) + STANDING_HEIGHT * wingspan * UP).astype(np.float32)
    in_box = ~box.past_walls(seats + GATE * wingspan * UP, 0.5 * wingspan) & (box.wrapped(seats) == seats).all(axis=0)
    seats = seats[:, in_box & (seats[1] > 0)]
    seats = seats[:, _has_room(seats, colliders, wingspan)][:, : TRIED[0] + TRIED[1] * prop.settings.perches]
    seats = seats[:, ~colliders.buries(seats)]

    def blocked(starts: Vectors, ends: Vectors) -> Mask:
        return colliders.crossed(*(each.reshape(3, -1) for each in np.broadcast_arrays(starts, ends))).reshape(8, -1)

    middles, ways = seats[:, None], WAYS[:, :, None] * wingspan
    fits, is_open = (~blocked(middles, middles + reach * ways) for reach in BODY)
    beyond = middles + BODY[1] * ways
    drops = is_open & ~blocked(beyond, beyond - DROP * wingspan * UP[:, None]) & (beyond[1] > DROP * wingspan)
    # It faces the middle of the drop, with room behind for its tail. On a narrow ledge that is along the wall.
    random = np.random.default_rng(0)
    merits = 2.0 * drops + np.roll(drops, 1, 0) + np.roll(drops, -1, 0) + 0.5 + random.random(drops.shape)
    merits *= fits & np.roll(fits, 4, 0)
    order = np.argsort(~drops.any(axis=0), kind="stable")
    order = order[merits.any(axis=0)[order]]
    perches = Perches(seats, WAYS[:, merits.argmax(axis=0)], np.arange(seats.shape[1]))
    kept = thinned(perches.take(order), wingspan, prop.settings.perches)
    return Perches(kept.positions, kept.facings, np.arange(len(kept)))


def _has_room(seats: Vectors, colliders: Colliders, wingspan: float) -> Mask:
    """For its body, and for the way down to it."""
    gates, least = seats + GATE * wingspan * UP, LEVEL_FACE * STANDING_HEIGHT * wingspan
    clear = [colliders.nearest(points, least).gaps >= least for points in (seats, gates)]
    return clear[0] & clear[1] & ~colliders.crossed(seats, gates)


@lru_cache(maxsize=16)
def _spots(shape: Shape, up: tuple[float, ...]) -> Vectors:
    """In the file's space, and in a random order."""
    random, corners = np.random.default_rng(0), shape.triangles.corners.astype(float)
    normals, sides = crossed(corners).T, (np.roll(corners, -1, axis=1) - corners).reshape(-1, 3).T

    def rises(vectors: Vectors) -> Scalars:
        return np.abs(turned(np.array([up]), vectors)).ravel()

    def chosen(weights: Scalars) -> Scalars:
        return random.choice(len(weights), SPOTS, p=weights / weights.sum()) if weights.any() else np.zeros(0, int)

    faces = corners[chosen(length(normals) * (rises(normals) > LEVEL_FACE * length(normals)))]
    edges = chosen(length(sides) * (rises(sides) < LEVEL_EDGE * length(sides)))
    cuts = np.sort(random.random((len(faces), 2, 1)), axis=1)
    on_faces = faces[:, 0] * cuts[:, 0] + faces[:, 1] * (cuts[:, 1] - cuts[:, 0]) + faces[:, 2] * (1 - cuts[:, 1])
    on_edges = corners.reshape(-1, 3)[edges] + (sides[:, edges] * random.random(len(edges))).T
    spots: Vectors = random.permutation(np.vstack([on_faces, on_edges])).T + shape.middle
    return spots
