"""One step of the simulation: sense, run the kernels, run the updaters, commit.

All birds are rows of one table. A step reads the old table and fills a new one, so every bird steers by the same state,
their order never matters, and a step that raises leaves the run as it was. `planner.py` chooses the kernels and the
updaters; `advance.py` keeps that plan current, and calls `step`.
"""

from flock3d.scene.keys import with_changes
from flock3d.sim.context import Now
from flock3d.sim.plan import Plan, StepInputs, StepResult
from flock3d.sim.state import RunState, evolve

SORT_INTERVAL = 0.25  # s; birds mix slowly, and a stale order only makes the neighbour searches a little slower


def step(run: RunState, plan: Plan) -> RunState:
    inputs = sense(run, plan)
    new = run_kernels(inputs)
    for update in plan.updaters:  # refuse NaN, slide along solids, assign perches, resolve strikes, remove the caught
        new = update(inputs, new)
    return commit(run, plan, new)


def sense(run: RunState, plan: Plan) -> StepInputs:
    """Complete each species' context, which is all that its kernels can read, with this step's part: `Now`.

    That holds the time, and the birds as they are or, with a reaction time, as they were. It computes flock centres
    and free perches only if a kernel reads them. `run.reference` is the trajectory to track at a loop's seam.
    """
    species = []
    for each in plan.species:
        now = Now(each.context, run.steps, run.world, run.population, run.past, run.reference)
        species.append((each, evolve(each.context, now=now)))
    return StepInputs(run.population, run.world, species, end_time=(run.steps + 1) * run.dt)


def run_kernels(inputs: StepInputs) -> StepResult:
    """Compute each bird's new row on its own: steer, integrate, animate the wings, and confine it to the box.

    A kernel is a function of one bird, in `kernels/`. The engine runs a species' kernels in order over all its rows.
    """
    table = inputs.population.table.successor()  # uninitialised
    for species, context in inputs.species:
        species.program.run(context, species.group, table)  # the program is its kernels, and the group its rows
    return StepResult(evolve(inputs.population, table=table))


def commit(run: RunState, plan: Plan, new: StepResult) -> RunState:
    """Make the result the run's state: advance the clock, extend the history, and now and then sort the rows."""
    has_lost_birds = any(attack.caught for attack in new.attacks)
    steps = run.steps + 1
    population = new.population
    if steps % steps_between_sorts(run.dt) == 0:
        population = population.sorted(plan.engine.spatial_order)
    return evolve(
        run,
        steps=steps,
        population=population,
        past=(*run.past, run.population)[-plan.history_length :] if plan.history_length else (),
        contacts=run.contacts + new.contacts,
        attacks=(*run.attacks, *new.attacks),
        # A command, such as `predators.attack`, holds for one step.
        scene=with_changes(run.scene, dict.fromkeys(plan.commands, False)) if plan.commands else run.scene,
        plan=None if has_lost_birds or plan.commands else plan,  # a plan is for one scene and one set of birds
        needs_sort=has_lost_birds,
    )


def steps_between_sorts(dt: float) -> int:
    return max(round(SORT_INTERVAL / dt), 1)
