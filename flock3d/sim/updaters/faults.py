"""Failing the step when a rule gave NaN, infinity or poison for any bird."""

from flock3d.behaviors.rng import stream_id
from flock3d.core.errors import RuleError
from flock3d.engine.backends.numpy import ArrayBatch
from flock3d.engine.backends.numpy.neighbors import NeighborFinder
from flock3d.engine.table import ABOVE_ZERO, Table
from flock3d.engine.values import Value
from flock3d.geometry.vectors import Indices
from flock3d.sim.context import Context
from flock3d.sim.kernels.rule_kernel import RuleKernel
from flock3d.sim.plan import StepInputs, StepResult
from flock3d.sim.rule_errors import invalid_value_error

DIVERGED = "the run has diverged: a speed or a force is past 1e19. Lower dt, or weaken the forces"


def check_faults(inputs: StepInputs, new: StepResult) -> StepResult:
    table = new.population.table
    if not table.count_within(fault=ABOVE_ZERO):
        return new
    for species, context in inputs.species:
        for kernel in species.rule_kernels:
            code = stream_id(kernel.rule.name)
            rows = table.rows_within(species.group, fault=(code, code))
            if len(rows):
                raise _diagnose(kernel, context, table, rows)
    return new


def _diagnose(kernel: RuleKernel, context: Context, table: Table, rows: Indices) -> RuleError:
    """Replay the rule in numpy for the bird with the lowest id, which is the same on every engine."""
    if kernel.rule.is_built_in and context.settings.is_particle:
        return RuleError(DIVERGED, kernel.rule.name)
    first = rows[[table.take("id", rows).argmin()]]
    batch = ArrayBatch(context, first, table.on_host(), NeighborFinder())

    def replay() -> list[Value]:
        conditions = kernel.conditions(batch)
        (path,) = kernel.evaluate(batch).paths
        return [*path.result.values, *conditions, path.taken]

    return invalid_value_error(kernel.rule, replay)
