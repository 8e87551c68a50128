"""Keeping the rows in spatial order, which makes the neighbour searches fast."""

from flock3d.sim.plan import StepInputs, StepResult

SORT_INTERVAL = 0.25  # s; birds mix slowly, and a stale order only makes the searches a little slower


def sort_rows(inputs: StepInputs, new: StepResult) -> StepResult:
    """Births and deaths move rows far from their neighbours, so a sort follows at once."""
    has_turnover = new.population.ranks is not inputs.population.ranks
    if (inputs.step + 1) % steps_between_sorts(inputs.dt) and not has_turnover:
        return new
    return new._replace(population=new.population.sorted(inputs.plan.engine.spatial_order))


def steps_between_sorts(dt: float) -> int:
    return max(round(SORT_INTERVAL / dt), 1)
