"""Choosing the kernels and the updaters of a step. Each choice is made once, when the plan is."""

from dataclasses import replace

from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.integrator import Integrator
from flock3d.behaviors.registry import registered
from flock3d.core.errors import RuleError
from flock3d.engine.batch import Formula
from flock3d.engine.protocol import Engine
from flock3d.scene.events.schedule import commands_in
from flock3d.scene.settings.flight import MAX_BIRDS
from flock3d.scene.settings.scene import MAX_DELAYED_STATES
from flock3d.sim.context import Context, make_contexts
from flock3d.sim.kernels.animation import beat_wings, fold_wings
from flock3d.sim.kernels.births import Slot
from flock3d.sim.kernels.confinement import confine_to_box, update_clearance
from flock3d.sim.kernels.integration import integrate_hovering
from flock3d.sim.kernels.steering import reset_budget, truncate_sum
from flock3d.sim.kernels.transitions import finish_take_off, touch_down
from flock3d.sim.plan import Plan, SpeciesPlan, Updater
from flock3d.sim.rule_errors import blame
from flock3d.sim.rules.rulebook import Rulebook
from flock3d.sim.state import RunState
from flock3d.sim.updaters.collisions import count_contacts, resolve_collisions
from flock3d.sim.updaters.faults import check_faults
from flock3d.sim.updaters.moving_collisions import resolve_moving_collisions
from flock3d.sim.updaters.perches import assign_perches, is_seeking_perches
from flock3d.sim.updaters.sorting import sort_rows
from flock3d.sim.updaters.strikes import can_strike, resolve_strikes
from flock3d.sim.updaters.turnover import apply_turnover, check_growth


def make_plan(run: RunState, engine: Engine) -> Plan:
    contexts = make_contexts(run.scene, run.population, run.world, run.dt, run.seed, engine)
    groups = zip(filter(None, run.population.table.groups), contexts, strict=True)
    species = [_plan_species(run, group, context, engine) for group, context in groups]
    history_length = max((each.context.delay_steps for each in species), default=0)
    return Plan(
        engine=engine,
        species=species,
        updaters=_updaters(run, species),
        registry=registered(),
        history_length=history_length,
        commands=commands_in(run.scene),
        # The predators of the start do not count toward the limit.
        max_birds=min(MAX_BIRDS, MAX_DELAYED_STATES // max(history_length, 1)) + run.scene.predators.count,
    )


def with_turnover(plan: Plan, slots: tuple[Slot, ...]) -> Plan:
    """Which rules spawn or remove is known only once they are traced."""
    check, *others, sort = plan.updaters
    return replace(plan, updaters=[check, check_growth, *others, apply_turnover, sort], slots=slots)


def _plan_species(run: RunState, group: range, context: Context, engine: Engine) -> SpeciesPlan:
    behaviors = [each for each in run.variant.behaviors() if _is_on(each, context)]
    integrator = _integrator_of(context)
    kernels = [
        *run.variant.first_kernels,
        *_steering_kernels(behaviors, context, run.rulebook),
        *_motion_kernels(run.rulebook.integrate(integrator), context),
    ]
    return SpeciesPlan(group, context, [*behaviors, integrator], kernels, engine.Program(kernels))


def _integrator_of(context: Context) -> Integrator:
    name = context.settings.integrator
    integrator = registered().get(name)
    if not isinstance(integrator, Integrator):
        raise RuleError(f"the integrator {name} is no longer loaded", name)
    return integrator


def _is_on(behavior: Behavior, context: Context) -> bool:
    if not behavior.is_built_in and behavior.name not in context.settings.behaviors:
        return False
    if behavior.has_switch and not context.arguments[behavior.name].enabled:  # type: ignore[attr-defined]
        return False
    try:
        return behavior.on is None or bool(behavior.on(context))
    except BaseException:
        with blame(behavior):  # entered only now, since every change of a setting tests every behaviour
            raise


def _steering_kernels(behaviors: list[Behavior], context: Context, rulebook: Rulebook) -> list[Formula]:
    """A kernel for each behaviour, from the highest priority down."""
    kernels: list[Formula] = [reset_budget]
    tally_columns = []
    replacing = [each for each in behaviors if each.replaces]
    for behavior in sorted(behaviors, key=lambda each: (-each.priority, each.name)):
        replaced_by = tuple(other for other in replacing if behavior.name in other.replaces)
        if all(other.when for other in replaced_by):  # one with no `when` replaces it for every bird
            kernels.append(rulebook.steer(behavior, replaced_by))
            tally_columns.append(behavior.tally_column)
    if context.settings.arbitration == "sum" and not context.settings.is_particle:
        kernels.append(truncate_sum(tuple(filter(None, tally_columns))))
    return kernels


def _motion_kernels(integrate: Formula, context: Context) -> list[Formula]:
    kernels: list[Formula] = [finish_take_off, integrate, integrate_hovering]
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
    if run.world.avoided_animated_props:
        updaters.append(resolve_moving_collisions)
    updaters.append(count_contacts)
    if run.variant.assigns_perches and any(is_seeking_perches(each.context) for each in species):
        updaters.append(assign_perches)
    if any(can_strike(each) for each in species):
        updaters.append(resolve_strikes)
    return [*updaters, sort_rows]
