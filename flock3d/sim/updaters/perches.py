"""Assigning perches, so that no two birds claim the same one."""

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.behaviors.perching.stop_mode import approach_timeout
from flock3d.behaviors.rng import stream_id, uniform
from flock3d.engine.table import Table
from flock3d.engine.vectors import length
from flock3d.geometry.vectors import UP, Indices, Scalars, offsets_to_segments
from flock3d.scene.world.perches import APPROACH_HEIGHT
from flock3d.scene.world.world import World
from flock3d.sim.context import Context, find_free_perches, may_land
from flock3d.sim.plan import StepInputs, StepResult

MAX_CLAIMS_PER_STEP = 256  # for each species, on average; this bounds the time of a step
PRIORITY_STREAM, CHOICE_STREAM = "perch priority", "perch choice"
PRIORITY_STREAM_ID, CHOICE_STREAM_ID = stream_id(PRIORITY_STREAM), stream_id(CHOICE_STREAM)


def is_seeking_perches(context: Context) -> bool:
    return bool(context.settings.perching.stop_mode and context.perch_sites.count)


def assign_perches(inputs: StepInputs, new: StepResult) -> StepResult:
    for species, context in inputs.species:
        if is_seeking_perches(context):
            _assign(new.population.table, species.group, inputs.world, context)
    return new


def _assign(table: Table, group: range, world: World, context: Context) -> None:
    """Each bird that may land claims a random free perch on the nearest branch in range that has one.

    No choice depends on the order of the rows. A bird that loses its claim tries again at the next step.
    """
    free = find_free_perches(table, world)
    if not len(free):
        return
    species = context.settings
    time = context.now.time
    free = free[np.argsort(world.perches.branches[free], kind="stable")]
    branches, first_free, free_counts = np.unique(world.perches.branches[free], return_index=True, return_counts=True)
    starts, ends = world.perch_supports.starts[branches].T, world.perch_supports.ends[branches].T

    radius = species.perching.radius
    corners = np.hstack([starts, ends])
    bounds = (corners.min(axis=1, keepdims=True) - radius, corners.max(axis=1, keepdims=True) + radius)
    rows = table.rows_within(group, position=bounds, **may_land(time))
    ids = table.take("id", rows)
    priorities = _draw(ids, context, PRIORITY_STREAM)
    in_turn = np.lexsort((ids, priorities))[: np.count_nonzero(priorities * len(rows) < MAX_CLAIMS_PER_STEP)]
    rows, ids = rows[in_turn], ids[in_turn]

    distances = length(offsets_to_segments(table.take("position", rows), starts, ends))
    in_range = distances.min(axis=1) <= radius
    rows, ids, nearest = rows[in_range], ids[in_range], distances[in_range].argmin(axis=1)
    choices = (_draw(ids, context, CHOICE_STREAM) * free_counts[nearest]).astype(int)
    perches, winners = np.unique(free[first_free[nearest] + choices], return_index=True)
    rows = rows[winners]

    positions = table.take("position", rows)
    approach_points = world.perches.positions[:, perches] + APPROACH_HEIGHT * world.wingspan * UP
    in_sight = ~world.occluders.intersects(positions, approach_points)
    rows, perches = rows[in_sight], perches[in_sight]

    metres = length(world.perches.positions[:, perches] - positions[:, in_sight])
    timeouts = approach_timeout(metres, species.usual_speed, species.max_speed, species.max_acceleration)
    table.put("state", rows, State.LANDING)
    table.put("perch", rows, perches)
    table.put("gives_up_at", rows, time + timeouts)


def _draw(ids: Indices, context: Context, stream: str) -> Scalars:
    """As `bird.random()`. Unsigned arrays wrap, as the hash needs."""
    step = np.array([context.now.step], np.uint32)
    draws: Scalars = uniform(context.seed, ids.astype(np.uint32), step, stream)
    return draws
