"""Placing birds between steps, when a run starts or its world changes: in free space, and on perches that exist."""

from collections.abc import Mapping

import numpy as np
import scipy

from flock3d.behaviors.columns import NONE, State
from flock3d.behaviors.perching.stop_mode import MIN_FLIGHT_SECONDS
from flock3d.engine.vectors import cross, left_of, length, normalize
from flock3d.geometry.vectors import UP, Indices, Vectors, column
from flock3d.scene.settings.species import Species
from flock3d.scene.world.colliders import SKIN
from flock3d.scene.world.world import World
from flock3d.sim.population import Columns

# All that this module changes, always in place.
PLACED_COLUMNS = ("position", "velocity", "heading", "up", "state", "perch", "may_land_at", "collider_clearance")
SEARCH_DIRECTIONS = normalize(np.delete(np.indices((3, 3, 3), np.float32).reshape(3, -1) - 1, 13, axis=1))  # (3, 26)
SEARCH_BATCH = 2000  # trapped points above which the directions are tried a few at a time, to bound the memory


def move_to_free_space(birds: Columns, world: World) -> None:
    """Move birds that are outside the box or inside a collider to the nearest free point, facing away from it."""
    box = world.box
    positions = birds["position"]
    birds["collider_clearance"][:] = 0
    if box.flat:
        tilted = np.flatnonzero((birds["heading"][1] != 0) | (birds["velocity"][1] != 0))
        set_headings(birds, tilted, normalize(box.in_plane(birds["heading"][:, tilted]), column((0, 0, 1))))
    is_outside = (box.confined(positions) != positions).any(axis=0)
    misplaced = np.flatnonzero(is_outside | ~world.is_free(positions))
    if len(misplaced):
        before = positions[:, misplaced]
        positions[:, misplaced] = after = nearest_free_points(before, world)
        moved = np.sign(box.minimum_image(after - before))
        headings = birds["heading"][:, misplaced]
        set_headings(birds, misplaced, np.where(moved * headings < 0, -headings, headings))


def nearest_free_points(points: Vectors, world: World) -> Vectors:
    points = _depenetrate(points, world)
    # Where solids overlap or touch a wall, leaving one can lead into another, so search outward instead.
    trapped = np.flatnonzero(~world.is_free(points))
    distance = 0.05  # m
    while len(trapped) and distance < 2 * world.box.size.max() + 2 * world.solids.radii.sum():
        batches = min(1 + len(trapped) // SEARCH_BATCH, SEARCH_DIRECTIONS.shape[1])
        for directions in np.array_split(SEARCH_DIRECTIONS, batches, axis=1):
            ahead = points[:, None, trapped] + distance * directions[:, :, None]  # (3, directions, trapped)
            candidates = world.box.confined(ahead.reshape(3, -1)).reshape(ahead.shape)
            is_free = world.is_free(candidates.reshape(3, -1)).reshape(ahead.shape[1:])
            found = np.flatnonzero(is_free.any(axis=0))
            points[:, trapped[found]] = candidates[:, is_free.argmax(axis=0)[found], found]
            trapped = np.delete(trapped, found)
        distance *= 1.5
    return points


def _depenetrate(points: Vectors, world: World) -> Vectors:
    """Push each point out of the solid that it is deepest in, and out of every mesh."""
    points = world.box.confined(points)
    inside, solids = world.solids.pairs_within(points, 0)
    offsets, radii = world.solids.take(solids).offsets_from_axes(points[:, inside])
    # In a flat world a solid is the circle in which it cuts the plane.
    outward = world.box.in_plane(offsets)
    depths = np.sqrt((radii**2 - length(offsets - outward) ** 2).clip(0)) - length(outward)
    deepest = np.lexsort((-depths, inside))[np.unique(inside, return_index=True)[1]]
    points = points.copy()
    points[:, inside[deepest]] += (normalize(outward, column((1, 0, 0))) * (depths + SKIN))[:, deepest]
    for mesh in world.avoided_props:
        inside = mesh.extent.indices_near(points, 0)
        if len(inside):
            inside = inside[mesh.contains(points[:, inside])]
            gaps, inward = mesh.nearest(points[:, inside], 1e6)
            points[:, inside] -= inward * (gaps + world.wingspan)
    return world.box.confined(points)


def set_headings(birds: Columns, which: Indices, headings: Vectors) -> None:
    """Turn some birds at once, with level wings, keeping their speeds."""
    birds["velocity"][:, which] = headings * length(birds["velocity"][:, which])
    birds["heading"][:, which] = headings
    birds["up"][:, which] = cross(headings, left_of(headings))


def release_perches(birds: Columns, which: Indices, time: float) -> None:
    birds["state"][which] = State.TAKING_OFF
    birds["perch"][which] = NONE
    if "may_land_at" in birds:
        birds["may_land_at"][which] = time + MIN_FLIGHT_SECONDS


def remap_perches(
    birds: Mapping[str, Columns], all_species: Mapping[str, Species], old_world: World, world: World, time: float
) -> None:
    """After the world has changed, each bird takes the nearest new perch within a wingspan, or else takes off."""
    if not any((columns["perch"] != NONE).any() for columns in birds.values()):
        return
    tree = scipy.spatial.KDTree(world.perches.positions.T)
    taken = np.zeros(0, int)
    for name, columns in birds.items():
        wingspan = all_species[name].model.size
        holders = np.flatnonzero(columns["perch"] != NONE)
        held = columns["perch"][holders]
        distances, nearest = tree.query(old_world.perches.positions[:, held].T)
        columns["perch"][holders] = nearest

        # Of the birds that map to one perch, the closest keeps it.
        closest_first = np.argsort(distances, kind="stable")
        _, winners = np.unique(nearest[closest_first], return_index=True)
        stays = np.isin(np.arange(len(holders)), closest_first[winners]) & ~np.isin(nearest, taken)
        stays &= distances < wingspan
        if world.homes:
            stays &= (nearest == held) & (name in world.homes)
        release_perches(columns, holders[~stays], time)
        taken = np.append(taken, nearest[stays])

        is_perched = columns["state"] == State.PERCHED
        seats = world.perches.positions[:, columns["perch"][is_perched]]
        columns["collider_clearance"][is_perched] = 0
        columns["position"][:, is_perched] = seats + world.perch_offset(wingspan) * UP
