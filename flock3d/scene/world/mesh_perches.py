"""Finding perches on a mesh: first on the edges of ledges and on ridges, and then on anything level enough."""

from functools import lru_cache

import numpy as np

from flock3d.engine.vectors import length
from flock3d.geometry.mesh import area_normals
from flock3d.geometry.vectors import UP, Indices, Mask, Scalars, Vectors, apply_matrix
from flock3d.scene.world.box import Box
from flock3d.scene.world.colliders import Colliders
from flock3d.scene.world.perches import APPROACH_HEIGHT, STANDING_HEIGHT, Perches, thin_perches
from flock3d.scene.world.props import MeshAsset, Prop

SURFACE_SAMPLES = 30_000  # on faces, and as many on edges
BASE_CANDIDATES = 3000  # samples that get the costlier tests
CANDIDATES_PER_PERCH = 12  # more for each perch that is asked for
MIN_FACE_COSINE = 0.75  # of the slope of a face that can be sat on
MAX_EDGE_SINE = 0.5  # of the slope of an edge
BODY_REACH = 0.26  # wingspans from a bird's centre to its beak or its tail
DROP_REACH = 0.45  # wingspans from its centre to where it looks for a drop
DROP_DEPTH = 0.6  # wingspans below its centre
_HALF_CIRCLE = np.array([(1, 0, 0), (0.6, 0, 0.8), (0, 0, 1), (-0.8, 0, 0.6)], np.float32)
DIRECTIONS = np.vstack([_HALF_CIRCLE, -_HALF_CIRCLE]).T  # (3, 8) level unit vectors, in order round the circle


def perches_on(prop: Prop, colliders: Colliders, box: Box, wingspan: float) -> Perches:
    """Each perch counts as a branch of its own."""
    positions = _candidates(prop, colliders, box, wingspan)
    scores, has_drop = _score_directions(positions, colliders, wingspan)
    perches = Perches(positions, DIRECTIONS[:, scores.argmax(axis=0)], np.arange(positions.shape[1]))
    order = np.argsort(~has_drop, kind="stable")
    order = order[scores[:, order].any(axis=0)]
    kept = thin_perches(perches.take(order), wingspan, prop.settings.perches)
    return Perches(kept.positions, kept.facings, np.arange(len(kept)))


def _candidates(prop: Prop, colliders: Colliders, box: Box, wingspan: float) -> Vectors:
    """Where the centre of a sitting bird would be inside the box and clear of the colliders."""
    feet = _level_samples(prop.asset, tuple(prop.rotation[1]))
    # One sample per voxel is enough. The voxels are in the mesh's space, so that moving it keeps the same perches.
    voxels = np.floor(feet * (prop.settings.scale / (0.25 * wingspan))).astype(np.int64)
    _, firsts = np.unique(voxels, axis=1, return_index=True)
    feet = feet[:, np.sort(firsts)]
    positions = (prop.to_world(feet) + STANDING_HEIGHT * wingspan * UP).astype(np.float32)
    outside = box.outside_walls(positions + APPROACH_HEIGHT * wingspan * UP, 0.5 * wingspan) | box.past_seams(positions)
    positions = positions[:, ~outside & (positions[1] > 0)]
    positions = positions[:, _has_headroom(positions, colliders, wingspan)]
    positions = positions[:, : BASE_CANDIDATES + CANDIDATES_PER_PERCH * prop.settings.perches]
    return positions[:, ~colliders.contains(positions)]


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
    drops = is_clear(centers, ahead) & is_clear(ahead, below) & (ahead[1] > DROP_DEPTH * wingspan)
    tie_breaks = np.random.default_rng(0).random(drops.shape)
    scores = 2.0 * drops + np.roll(drops, 1, 0) + np.roll(drops, -1, 0) + 0.5 + tie_breaks
    return np.where(beak_fits & tail_fits, scores, 0), np.logical_or.reduce(drops)


@lru_cache(maxsize=16)
def _level_samples(asset: MeshAsset, up: tuple[float, ...]) -> Vectors:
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
    samples: Vectors = rng.permutation(np.vstack([on_faces, on_edges])).T + asset.center
    return samples
