"""Finding perches on a mesh: first on the edges of ledges and on ridges, and then on anything level enough."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.vectors import length
from flock3d.geometry.mesh import area_normals
from flock3d.geometry.vectors import UP, Indices, Mask, Scalars, Vectors, apply_matrix, column
from flock3d.scene.world.colliders import Colliders, Extent
from flock3d.scene.world.perches import APPROACH_HEIGHT, STANDING_HEIGHT, Perches, thin_perches
from flock3d.scene.world.props import MeshAsset, Prop, rotation_matrix

SURFACE_SAMPLES = 30_000  # on faces, and as many on edges
BASE_CANDIDATES = 3000  # samples that get the costlier tests
CANDIDATES_PER_PERCH = 12  # more for each perch that is asked for
BASE_SPARES = 200  # perches that are kept, since some may be outside the box or in another collider
SPARES_PER_PERCH = 5
REGION_CELLS = 8  # along the box's longest side
MIN_FACE_COSINE = 0.75  # of the slope of a face that can be sat on
MAX_EDGE_SINE = 0.5  # of the slope of an edge
BODY_REACH = 0.26  # wingspans from a bird's centre to its beak or its tail
DROP_REACH = 0.45  # wingspans from its centre to where it looks for a drop
DROP_DEPTH = 0.6  # wingspans below its centre
_HALF_CIRCLE = np.array([(1, 0, 0), (0.6, 0, 0.8), (0, 0, 1), (-0.8, 0, 0.6)], np.float32)
DIRECTIONS = np.vstack([_HALF_CIRCLE, -_HALF_CIRCLE]).T  # (3, 8) level unit vectors, in order round the circle

Region = tuple[float, ...]  # m, the low corner of a box and then the high one


class MeshPerches(NamedTuple):
    perches: Perches  # those that overlook a drop come first; each counts as a branch of its own
    has_drop: Mask


class _Samples(NamedTuple):
    points: Vectors
    is_on_edge: Mask

    def take(self, which: Indices | Mask | slice) -> "_Samples":
        return _Samples(self.points[:, which], self.is_on_edge[which])


def perches_on(prop: Prop, wingspan: float) -> Perches:
    """The best first, and more than it asks for, since the box and the other colliders are not considered.

    They are found with the mesh at the origin and, unless it is rolled, not turned about y. So moving or turning it
    finds none anew, but for a mesh that reaches far out of the box.
    """
    settings = prop.settings
    pitch, yaw, roll = settings.rotation
    yaw = 0.0 if roll else yaw
    turn = rotation_matrix((0.0, yaw, 0.0))
    at_origin = settings.model_copy(
        update={"position": (0, 0, 0), "rotation": (pitch, settings.rotation[1] - yaw, roll)}
    )
    unplaced = _unplaced(at_origin, prop.asset, prop.box)
    region = _region_in_box(unplaced, turn, column(settings.position))
    perches, has_drop = _find(unplaced, region, prop.is_ground, prop.is_room, wingspan)
    positions = (apply_matrix(turn, perches.positions) + column(settings.position)).astype(np.float32)
    facings = apply_matrix(turn, perches.facings).astype(np.float32)
    # The rim of a sheet that lies on the floor has no drop, and birds would only look lined up along it.
    is_false_drop = has_drop & (positions[1] <= DROP_DEPTH * wingspan)
    return Perches(positions, facings, perches.branches).take(np.argsort(is_false_drop, kind="stable"))


_unplaced = lru_cache(maxsize=50)(Prop)


def _region_in_box(unplaced: Prop, turn: NDArray[Any], position: Vectors) -> Region:
    """The part of the mesh's bounds that the box covers, rounded outward to a coarse grid."""
    box = unplaced.box
    if box.boundary == "open":
        return tuple(unplaced.bounds.T.ravel().tolist())
    center = apply_matrix(turn.T, box.center - position)
    half_size = apply_matrix(np.abs(turn.T), box.size / 2)
    cell = box.size.max() / REGION_CELLS
    low = np.maximum(np.floor((center - half_size) / cell) * cell, unplaced.bounds[:, :1])
    high = np.minimum(np.ceil((center + half_size) / cell) * cell, unplaced.bounds[:, 1:])
    return (*low.ravel().tolist(), *high.ravel().tolist())


@lru_cache(maxsize=50)
def _find(prop: Prop, region: Region, is_ground: bool, is_room: bool, wingspan: float) -> MeshPerches:
    """The two flags are those of the mesh where it really stands."""
    colliders = Colliders([prop])
    candidates = _candidates(prop, region, wingspan)
    if not is_room:
        candidates = candidates.take(~prop.encloses(candidates.points, is_ground))
    positions, is_on_edge = candidates
    scores, has_drop = _score_directions(positions, colliders, wingspan)
    perches = Perches(positions, DIRECTIONS[:, scores.argmax(axis=0)], np.arange(positions.shape[1]))
    fits = scores.any(axis=0)
    max_count = BASE_SPARES + SPARES_PER_PERCH * prop.settings.perches
    overlooks = thin_perches(perches.take(fits & has_drop), wingspan, max_count)
    # An edge with no drop is only where two triangles of a level surface meet.
    level = perches.take(fits & ~has_drop & ~is_on_edge)
    kept = thin_perches(Perches.join([overlooks, level]), wingspan, len(overlooks) + max_count)
    return MeshPerches(Perches(kept.positions, kept.facings, np.arange(len(kept))), has_drop[kept.branches])


def _candidates(prop: Prop, region: Region, wingspan: float) -> _Samples:
    """Where the centre of a sitting bird would be clear of the mesh, with its feet in the region."""
    feet = _level_samples(prop.asset, tuple(prop.rotation[1]))
    voxels = np.floor(feet.points * (prop.settings.scale / (0.25 * wingspan))).astype(np.int64)
    feet = feet.take(_first_in_each(voxels))  # one sample for each voxel is enough
    feet = feet._replace(points=prop.to_world(feet.points))
    feet = feet.take(Extent(list(region[:3]), list(region[3:])).indices_near(feet.points, wingspan))
    centers = feet._replace(points=(feet.points + STANDING_HEIGHT * wingspan * UP).astype(np.float32))
    centers = centers.take(_has_headroom(centers.points, Colliders([prop]), wingspan))
    return centers.take(slice(BASE_CANDIDATES + CANDIDATES_PER_PERCH * prop.settings.perches))


def _first_in_each(voxels: Indices) -> Indices:
    """The ascending indices at which each distinct column of (3, N) first occurs. `np.unique` is far slower at it."""
    order = np.lexsort(voxels)
    is_first = np.ones(len(order), bool)
    is_first[1:] = np.diff(voxels[:, order]).any(axis=0)
    return np.sort(order[is_first])


def _has_headroom(positions: Vectors, colliders: Colliders, wingspan: float) -> Mask:
    """Whether there is room for the body, and a clear line down to it from the approach point."""
    approaches = positions + APPROACH_HEIGHT * wingspan * UP
    clearance = MIN_FACE_COSINE * STANDING_HEIGHT * wingspan
    body_is_clear = colliders.nearest(positions, clearance).distances >= clearance
    approach_is_clear = colliders.nearest(approaches, clearance).distances >= clearance
    return body_is_clear & approach_is_clear & ~colliders.intersects(positions, approaches)


def _score_directions(positions: Vectors, colliders: Colliders, wingspan: float) -> tuple[Scalars, Mask]:
    """How good each direction is to face, (8, N), or 0 if the bird does not fit; and which positions overlook a drop.

    A bird faces the middle of the drop, with room behind for its tail. On a narrow ledge that is along the wall.
    """

    def is_clear(starts: Vectors, ends: Vectors) -> Mask:
        starts, ends = np.broadcast_arrays(starts, ends)
        return ~colliders.intersects(starts.reshape(3, -1), ends.reshape(3, -1)).reshape(starts.shape[1:])

    centers = positions[:, None]
    steps = DIRECTIONS[:, :, None] * wingspan
    beak_fits = is_clear(centers, centers + BODY_REACH * steps)
    tail_fits = np.roll(beak_fits, len(_HALF_CIRCLE), 0)
    ahead = centers + DROP_REACH * steps
    below = ahead - DROP_DEPTH * wingspan * UP[:, None]
    drops = is_clear(centers, ahead) & is_clear(ahead, below)
    tie_breaks = np.random.default_rng(0).random(drops.shape)
    scores = 2.0 * drops + np.roll(drops, 1, 0) + np.roll(drops, -1, 0) + 0.5 + tie_breaks
    return np.where(beak_fits & tail_fits, scores, 0), np.logical_or.reduce(drops)


@lru_cache(maxsize=16)
def _level_samples(asset: MeshAsset, up: tuple[float, ...]) -> _Samples:
    """Random points on the faces and edges that are level enough, in the file's space and in a random order."""
    rng = np.random.default_rng(0)
    corners = asset.bvh.corners.astype(float)
    normals = area_normals(corners).T
    edges = (np.roll(corners, -1, axis=1) - corners).reshape(-1, 3).T

    def vertical_extent(vectors: Vectors) -> Scalars:
        return np.abs(apply_matrix(np.array([up]), vectors)).ravel()

    def choose(weights: Scalars) -> Indices:
        if not weights.any():
            return np.zeros(0, int)
        return rng.choice(len(weights), SURFACE_SAMPLES, p=weights / weights.sum())

    is_level_face = vertical_extent(normals) > MIN_FACE_COSINE * length(normals)
    is_level_edge = vertical_extent(edges) < MAX_EDGE_SINE * length(edges)
    faces = corners[choose(length(normals) * is_level_face)]
    chosen_edges = choose(length(edges) * is_level_edge)
    # Two sorted cuts of the unit interval give uniform barycentric coordinates.
    cuts = np.sort(rng.random((len(faces), 2, 1)), axis=1)
    on_faces = faces[:, 0] * cuts[:, 0] + faces[:, 1] * (cuts[:, 1] - cuts[:, 0]) + faces[:, 2] * (1 - cuts[:, 1])
    on_edges = corners.reshape(-1, 3)[chosen_edges] + (edges[:, chosen_edges] * rng.random(len(chosen_edges))).T
    order = rng.permutation(len(on_faces) + len(on_edges))
    return _Samples(np.vstack([on_faces, on_edges])[order].T + asset.center, order >= len(on_faces))
