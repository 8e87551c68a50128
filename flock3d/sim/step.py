"""One step of the simulation: sense, run the kernels, run the updaters, commit.

All birds are rows of one table. A step reads the old table and fills a new one, so every bird steers by the same state,
their order never matters, and a step that raises leaves the run as it was. `planner.py` chooses the kernels and the
updaters; `advance.py` keeps that plan current, and calls `step`. For the default engine it calls `compiled/` instead,
which runs the same plan as native code, many steps at a time.
"""

from flock3d.scene.keys import with_changes
from flock3d.sim.context import Now
from flock3d.sim.plan import Plan, StepInputs, StepResult
from flock3d.sim.population import Population
from flock3d.sim.state import RunState, evolve


def step(run: RunState, plan: Plan) -> RunState:
    inputs = sense(run, plan)
    new = run_kernels(inputs)
    for update in plan.updaters:  # refuse NaN, collide, assign perches, resolve strikes, births and deaths, sort
        new = update(inputs, new)
    return commit(run, plan, new)


def sense(run: RunState, plan: Plan) -> StepInputs:
    """Complete each species' context, which is all that its kernels can read, with this step's part: `Now`.

    That holds the time, and the birds as they are or, with a reaction time, as they were. It computes flock centres
    and free perches only if a kernel reads them. `run.reference` is the trajectory to track at a loop's seam.
    """
    species = []
    for each in plan.species:
        now = Now(each.context, run.steps, run.animation_step, run.world, run.population, run.past, run.reference)
        species.append((each, evolve(each.context, now=now)))
    return StepInputs(
        run.population, run.world, species, run.scene, plan, run.next_id, run.steps, run.dt, run.animation_step
    )


def run_kernels(inputs: StepInputs) -> StepResult:
    """Compute each bird's new row on its own: steer, integrate, animate the wings, and confine it to the box.

    A kernel here is a formula for one bird, in `sim/kernels/`. The engine runs a species' kernels over its rows.
    """
    table = inputs.population.table.successor()  # uninitialised
    for species, context in inputs.species:
        species.program.run(context, species.group, table)  # the program is its kernels, and the group its rows
    return StepResult(evolve(inputs.population, table=table))


def commit(run: RunState, plan: Plan, new: StepResult) -> RunState:
    """Make the result the run's state: remove the birds that were caught, extend the history, and advance the clock."""
    caught = [attack.victim for attack in new.attacks if attack.caught]
    population = new.population.without(caught, run.world.box.period) if caught else new.population
    has_same_birds = population.ranks is run.population.ranks
    return evolve(
        run,
        steps=run.steps + new.steps,
        population=population,
        next_id=run.next_id + new.births,
        growth=run.growth if has_same_birds else _growth(run, population),
        past=(*run.past, run.population, *new.earlier)[-plan.history_length :] if plan.history_length else (),
        contacts=run.contacts + new.contacts,
        attacks=run.attacks + new.attacks,  # tuples
        # A command, such as `predators.attack`, holds for one step.
        scene=with_changes(run.scene, dict.fromkeys(plan.commands, False)) if plan.commands else run.scene,
        plan=plan if has_same_birds and not plan.commands else None,  # a plan is for one scene and one set of birds
        needs_sort=bool(caught),
    )


def _growth(run: RunState, population: Population) -> dict[str, int]:
    changes = {name: len(population.group(name)) - len(run.population.group(name)) for name in population.names}
    return {name: run.growth.get(name, 0) + change for name, change in changes.items()}
