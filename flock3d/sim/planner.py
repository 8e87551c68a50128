"""Choosing the kernels and the updaters of a step. Each choice is made once, when the plan is."""

from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.integrators.registry import INTEGRATORS
from flock3d.behaviors.registry import registered
from flock3d.engine.batch import Formula
from flock3d.engine.protocol import Engine
from flock3d.scene.events.schedule import commands_in
from flock3d.sim.context import Context, make_contexts
from flock3d.sim.kernels.animation import beat_wings, fold_wings
from flock3d.sim.kernels.confinement import confine_to_box, update_clearance
from flock3d.sim.kernels.integration import integrate_flying, integrate_hovering
from flock3d.sim.kernels.steering import reset_budget, truncate_sum
from flock3d.sim.kernels.transitions import finish_take_off, touch_down
from flock3d.sim.plan import Plan, SpeciesPlan, Updater
from flock3d.sim.rule_errors import blame
from flock3d.sim.rules.rulebook import Rulebook
from flock3d.sim.state import RunState
from flock3d.sim.updaters.collisions import count_contacts, resolve_collisions
from flock3d.sim.updaters.faults import check_faults
from flock3d.sim.updaters.perches import assign_perches, is_seeking_perches
from flock3d.sim.updaters.sorting import sort_rows
from flock3d.sim.updaters.strikes import can_strike, resolve_strikes


def make_plan(run: RunState, engine: Engine) -> Plan:
    contexts = make_contexts(run.scene.all_species, run.population, run.world, run.dt, run.seed, engine)
    groups = zip(filter(None, run.population.table.groups), contexts, strict=True)
    species = [_plan_species(run, group, context, engine) for group, context in groups]
    return Plan(
        engine=engine,
        species=species,
        updaters=_updaters(run, species),
        registry=registered(),
        history_length=max((each.context.delay_steps for each in species), default=0),
        commands=commands_in(run.scene),
    )


def _plan_species(run: RunState, group: range, context: Context, engine: Engine) -> SpeciesPlan:
    behaviors = [each for each in run.variant.behaviors() if _is_on(each, context)]
    kernels = [
        *run.variant.first_kernels,
        *_steering_kernels(behaviors, context, run.rulebook),
        *_motion_kernels(context),
    ]
    return SpeciesPlan(group, context, behaviors, kernels, engine.Program(kernels))


def _is_on(behavior: Behavior, context: Context) -> bool:
    if behavior.has_switch and not context.arguments[behavior.name].enabled:  # type: ignore[attr-defined]
        return False
    try:
        return behavior.on is None or bool(behavior.on(context))
    except BaseException:
        with blame(behavior):  # entered only now, since every change of a setting tests every behaviour
            raise


def _steering_kernels(behaviors: list[Behavior], context: Context, rulebook: Rulebook) -> list[Formula]:
    """A kernel for each behaviour, from the highest priority down."""
    steers = []
    replacing = [each for each in behaviors if each.replaces]
    for behavior in sorted(behaviors, key=lambda each: (-each.priority, each.name)):
        replaced_by = tuple(other for other in replacing if behavior.name in other.replaces)
        if all(other.when for other in replaced_by):  # one with no `when` replaces it for every bird
            steers.append(rulebook.steer(behavior, replaced_by))
    kernels: list[Formula] = [reset_budget, *steers]
    if context.settings.arbitration == "sum":
        tally_columns = tuple(filter(None, (each.behavior.tally_column for each in steers)))
        kernels.append(truncate_sum(tally_columns))
    return kernels


def _motion_kernels(context: Context) -> list[Formula]:
    kernels: list[Formula] = [
        finish_take_off,
        integrate_flying(INTEGRATORS[context.settings.integrator]),
        integrate_hovering,
    ]
    if context.has_perches:
        kernels.append(touch_down)
    kernels += [beat_wings, fold_wings, confine_to_box]
    if context.has_colliders:
        kernels.append(update_clearance)
    return kernels


def _updaters(run: RunState, species: list[SpeciesPlan]) -> list[Updater]:
    updaters: list[Updater] = [check_faults]
    if run.world.colliders.members:
        updaters.append(resolve_collisions)
    updaters.append(count_contacts)
    if run.variant.assigns_perches and any(is_seeking_perches(each.context) for each in species):
        updaters.append(assign_perches)
    if any(can_strike(each) for each in species):
        updaters.append(resolve_strikes)
    return [*updaters, sort_rows]
