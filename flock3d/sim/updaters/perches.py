"""Handing out perches, which no bird can do alone. It happens between steps."""

from collections.abc import Mapping
from types import SimpleNamespace

import numpy as np
import scipy

from flock3d.behaviors.columns import NONE, State
from flock3d.behaviors.perching.stop_mode import FLIES_FOR, approach_time
from flock3d.engine.table import Table
from flock3d.geometry.vectors import UP, Indices, length, offsets_to_segments
from flock3d.scene.settings.species import Species
from flock3d.scene.world.colliders import Colliders
from flock3d.scene.world.perches import GATE
from flock3d.scene.world.world import World
from flock3d.sim.context import Context, free_perches, may_land
from flock3d.sim.population import Columns

CLAIMS_AT_ONCE = 256


def hand_out_perches(table: Table, group: range, world: World, context: Context) -> None:
    """Each bird that may land and is near a branch with room claims a random free perch on the nearest such branch."""
    species, now = context.settings, context.now
    free = free_perches(table, world)
    if not len(free):
        return
    random = np.random.default_rng([context.seed, now.step])
    free = random.permutation(free)
    free = free[np.argsort(world.perches.branches[free], kind="stable")]
    branches, firsts, room = np.unique(world.perches.branches[free], return_index=True, return_counts=True)
    starts, ends = world.ledges.starts[branches].T, world.ledges.ends[branches].T

    corners, radius = np.hstack([starts, ends]), species.perching.radius
    low, high = corners.min(axis=1, keepdims=True) - radius, corners.max(axis=1, keepdims=True) + radius
    seekers = table.rows_within(group, position=(low, high), **may_land(now.time))
    seekers = random.permutation(seekers[np.argsort(table.take("id", seekers))])[:CLAIMS_AT_ONCE]
    distances = length(offsets_to_segments(table.take("position", seekers), starts, ends))
    in_reach = distances.min(axis=1) <= radius
    seekers, choices = seekers[in_reach], distances[in_reach].argmin(axis=1)

    # Birds that chose one branch queue for its perches; those left over try again at the next step.
    queue = np.argsort(choices, kind="stable")
    seekers, choices = seekers[queue], choices[queue]
    place = np.arange(len(choices)) - np.searchsorted(choices, choices)
    served = place < room[choices]
    seekers, perches = seekers[served], free[(firsts[choices] + place)[served]]
    gates = world.perches.positions[:, perches] + GATE * world.wingspan * UP
    positions = table.take("position", seekers)
    in_sight = ~Colliders([*world.avoided, *world.boughs]).crossed(positions, gates)
    seekers, perches = seekers[in_sight], perches[in_sight]

    way = length(world.perches.positions[:, perches] - positions[:, in_sight])
    limits = SimpleNamespace(**dict(species) | {"cruise_speed": species.usual_speed})
    table.put("state", seekers, State.LANDING)
    table.put("perch", seekers, perches)
    table.put("gives_up_at", seekers, now.time + approach_time(way, limits))


def take_off(birds: Columns, which: Indices, time: float) -> None:
    birds["state"][which], birds["perch"][which] = State.TAKING_OFF, NONE
    if "may_land_at" in birds:
        birds["may_land_at"][which] = time + FLIES_FOR[0]


def follow_perches(
    birds: Mapping[str, Columns], everyone: Mapping[str, Species], old: World, world: World, time: float
) -> None:
    """After the world has changed: a bird shifts to the nearest perch within a wingspan, or else leaves."""
    finder, taken = scipy.spatial.KDTree(world.perches.positions.T), np.zeros(0, int)
    for name, columns in birds.items():
        holders, wingspan = np.flatnonzero(columns["perch"] != NONE), everyone[name].model.size
        distances, nearest = finder.query(old.perches.positions[:, columns["perch"][holders]].T)
        columns["perch"][holders] = nearest

        # Of the birds that come to one perch, the closest keeps it.
        closest_first = np.argsort(distances, kind="stable")
        _, firsts = np.unique(nearest[closest_first], return_index=True)
        stays = np.isin(np.arange(len(holders)), closest_first[firsts]) & ~np.isin(nearest, taken)
        stays &= distances < wingspan
        if world.homes:
            stays &= (nearest == holders) & (name in world.homes)
        take_off(columns, holders[~stays], time)
        taken = np.append(taken, nearest[stays])
        sitting = columns["state"] == State.PERCHED
        seats = world.perches.positions[:, columns["perch"][sitting]]
        columns["position"][:, sitting] = seats + world.seat_height(wingspan) * UP
