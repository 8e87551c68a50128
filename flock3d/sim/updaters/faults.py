"""Failing the step when a behaviour gave NaN, infinity or poison for any bird."""

from flock3d.behaviors.rng import stream_id
from flock3d.core.errors import RuleError
from flock3d.engine.backends.numpy import ArrayBatch
from flock3d.engine.backends.numpy.neighbors import NeighborFinder
from flock3d.engine.table import ABOVE_ZERO, Table
from flock3d.geometry.vectors import Indices
from flock3d.sim.context import Context
from flock3d.sim.kernels.steering import Steer
from flock3d.sim.plan import StepInputs, StepResult
from flock3d.sim.rule_errors import invalid_value_error


def check_faults(inputs: StepInputs, new: StepResult) -> StepResult:
    table = new.population.table
    if not table.count_within(fault=ABOVE_ZERO):
        return new
    for species, context in inputs.species:
        for steer in species.steers:
            code = stream_id(steer.behavior.name)
            rows = table.rows_within(species.group, fault=(code, code))
            if len(rows):
                raise _diagnose(steer, context, table, rows)
    return new


def _diagnose(steer: Steer, context: Context, table: Table, rows: Indices) -> RuleError:
    """Replay the behaviour in numpy for the bird with the lowest id, which is the same on every engine."""
    first = rows[[table.take("id", rows).argmin()]]
    batch = ArrayBatch(context, first, table.on_host(), NeighborFinder())
    return invalid_value_error(steer.behavior, lambda: steer.evaluate(batch).values)
