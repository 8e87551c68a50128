"""The world's perches: those of its sites that nothing blocks.

Each test is cached by what it depends on, so that a moving solid repeats only its own.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from flock3d.engine.vectors import length
from flock3d.geometry.vectors import UP, Indices, Mask, Scalars, Vectors, columns
from flock3d.scene.world.box import Box
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.colliders import Collider, Colliders
from flock3d.scene.world.mesh_perches import BODY_REACH
from flock3d.scene.world.perch_sites import BODY_CLEARANCE, PerchSite
from flock3d.scene.world.perches import APPROACH_HEIGHT, Perches, thin_perches
from flock3d.scene.world.props import Prop
from flock3d.scene.world.solids import Solids
from flock3d.scene.world.trees import boughs_of

WING_CLEARANCE = 0.5  # wingspans from the centre of a sitting bird to a wall or a solid


class Surroundings(NamedTuple):
    box: Box
    obstacles: Solids
    props: tuple[Prop, ...]  # those that are avoided
    uprights: Solids  # trunks and posts
    trees: tuple[Branches, ...]


class PerchLayout(NamedTuple):
    """These are fields of `World`, which describes them."""

    perches: Perches
    perch_supports: Branches
    site_centers: Vectors
    site_radii: Scalars
    site_of_perch: Indices
    unreachable_perches: int


def lay_out_perches(sites: tuple[PerchSite, ...], around: Surroundings, wingspan: float) -> PerchLayout:
    """If the same perches are free as in a recent call, the result is the same object."""
    chosen = []
    unreachable = 0
    for site in sites:
        # The user is told of those that cannot be reached. Those lost to a tree's or a pole's wood are to be expected.
        is_unreachable = _outside_box(site, around.box, wingspan) | _blocked(site, around.obstacles, wingspan)
        for prop in around.props:
            if prop is not site.prop:
                is_unreachable = is_unreachable | _blocked(site, prop, wingspan)
        is_free = ~(is_unreachable | _in_wood(site, around.uprights, around.trees, wingspan))
        chosen.append(np.flatnonzero(is_free)[: site.wanted].tobytes())
        reachable = len(site.perches) - int(np.count_nonzero(is_unreachable))
        unreachable += max(min(site.wanted, len(site.perches)) - reachable, 0)
    return _join(sites, tuple(chosen), unreachable, wingspan)


@lru_cache(maxsize=200)
def _outside_box(site: PerchSite, box: Box, wingspan: float) -> Mask:
    positions = site.perches.positions
    if not site.prop:
        return box.past_seams(positions) | box.outside_walls(positions, WING_CLEARANCE * wingspan)
    # A bird may sit on a mesh that lies on the floor.
    approaches = positions + APPROACH_HEIGHT * wingspan * UP
    is_underground: Mask = positions[1] <= 0
    return box.past_seams(positions) | box.outside_walls(approaches, WING_CLEARANCE * wingspan) | is_underground


@lru_cache(maxsize=200)
def _in_wood(site: PerchSite, uprights: Solids, trees: tuple[Branches, ...], wingspan: float) -> Mask:
    is_blocked = _touched(site, uprights, WING_CLEARANCE * wingspan)
    for tree in trees:
        if tree is not site.supports:
            is_blocked |= _touched(site, boughs_of(tree), BODY_CLEARANCE * wingspan)
    return is_blocked


@lru_cache(maxsize=1000)
def _blocked(site: PerchSite, collider: Collider, wingspan: float) -> Mask:
    if isinstance(collider, Solids):
        return _touched(site, collider, WING_CLEARANCE * wingspan)
    if not (site.prop and site.extent.is_near(collider.extent, APPROACH_HEIGHT * wingspan)):
        return _touched(site, collider, BODY_CLEARANCE * wingspan)
    # Where meshes meet, as a house on a terrain, one may also be in the way of a beak or of the approach.
    positions = site.perches.positions
    is_covered = collider.intersects(positions, positions + APPROACH_HEIGHT * wingspan * UP)
    return is_covered | _touched(site, collider, BODY_REACH * wingspan)


def _touched(site: PerchSite, collider: Collider, margin: float) -> Mask:
    if site.extent.is_near(collider.extent, margin):
        return Colliders([collider]).touch(site.perches.positions, margin)
    return np.zeros(len(site.perches), bool)


@lru_cache(maxsize=8)
def _join(sites: tuple[PerchSite, ...], chosen: tuple[bytes, ...], unreachable: int, wingspan: float) -> PerchLayout:
    """`chosen` holds the indices of each site's perches."""
    offsets = np.cumsum([0, *(len(site.supports) for site in sites)])
    parts = [site.perches.take(np.frombuffer(indices, np.intp)) for site, indices in zip(sites, chosen, strict=True)]
    perches = Perches.join(
        replace(part, branches=part.branches + offset) for part, offset in zip(parts, offsets[:-1], strict=True)
    )
    if any(a.extent.is_near(b.extent, wingspan) for a, b in combinations(sites, 2)):
        perches = thin_perches(perches, wingspan, len(perches))

    # Number the sites that have a perch left. Each one's perches are consecutive.
    counts = np.bincount(np.searchsorted(offsets, perches.branches, side="right"))
    counts = counts[counts > 0]
    groups = [perches.positions[:, end - count : end] for count, end in zip(counts, counts.cumsum(), strict=True)]
    centers = [group.mean(axis=1, keepdims=True) for group in groups]
    return PerchLayout(
        perches=perches,
        perch_supports=Branches.join(site.supports for site in sites),
        site_centers=columns([center[:, 0] for center in centers]),
        site_radii=np.array(
            [length(group - center).max() for group, center in zip(groups, centers, strict=True)], np.float32
        ),
        site_of_perch=np.repeat(np.arange(len(counts)), counts),
        unreachable_perches=unreachable,
    )
