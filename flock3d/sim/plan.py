"""Which formulas each species runs in a step, in order, and on which engine."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flock3d.behaviors.guidance.loop_tracking import BESIDE
from flock3d.behaviors.integrators import aerodynamic, kinematic, self_propelled
from flock3d.behaviors.integrators.hovering import flutter, touch_down
from flock3d.behaviors.registry import Behavior, known
from flock3d.behaviors.wingbeat import beat_wings, settle
from flock3d.engine.batch import Formula, Program
from flock3d.scene.events.schedule import commands_in
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import species_of
from flock3d.scene.world.world import World
from flock3d.sim.context import Context, contexts_of
from flock3d.sim.kernels.steering import Steer, open_budget
from flock3d.sim.population import Population
from flock3d.sim.rules.rulebook import Rulebook, trim_sum
from flock3d.sim.updaters.collisions import keep_inside, spend_leeway

FLIGHTS = {"kinematic": kinematic.fly, "aerodynamic": aerodynamic.fly}


@dataclass(frozen=True, eq=False)
class SpeciesPlan:
    group: range
    context: Context
    formulas: list[Formula]
    program: Program

    @property
    def steers(self) -> list[Steer]:
        return [each for each in self.formulas if isinstance(each, Steer)]


@dataclass(frozen=True, eq=False)
class Plan:
    """It holds until the settings, the birds or the behaviours that are known change."""

    engine: Any  # a module with `Program`, `resident` and `spatial_order`
    species: list[SpeciesPlan]  # those that have birds
    known: Mapping[str, Behavior]
    steps_remembered: int
    commands: list[str]  # the keys that hold for this step only

    @classmethod
    def of(
        cls,
        engine: Any,
        scene: Scene,
        population: Population,
        world: World,
        dt: float,
        seed: int,
        rulebook: Rulebook,
        rejoins: bool,
    ) -> "Plan":
        behaviors = known()
        contexts, plans = contexts_of(species_of(scene), population, world, dt, seed, engine, rejoins), []
        for group, context in zip(population.table.groups, contexts, strict=True):
            if group:
                on = [each for each in behaviors.values() if _is_on(each, context)]
                formulas = _formulas(on, context, rulebook)
                plans.append(SpeciesPlan(group, context, formulas, engine.Program(formulas)))
        steps_remembered = max((each.context.steps_late for each in plans), default=0)
        return cls(engine, plans, behaviors, steps_remembered, commands_in(scene))

    @property
    def behaviors(self) -> list[Behavior]:
        return [each.behavior for plan in self.species for each in plan.steers]

    def __reduce__(self) -> Any:
        """Machine code cannot go to another process, where a run will make a plan of its own."""
        return type(None), ()


def _is_on(behavior: Behavior, context: Context) -> bool:
    if context.rejoins and behavior.name not in ("rejoining", *BESIDE):
        return False
    enabled = getattr(context.arguments[behavior.name], "enabled", True)
    return bool(enabled and (behavior.on is None or behavior.on(context)))


def _formulas(on: list[Behavior], context: Context, rulebook: Rulebook) -> list[Formula]:
    """A step: the behaviours ask and are granted, the bird flies, and it is kept inside."""
    formulas: list[Formula] = [open_budget]
    for behavior in sorted(on, key=lambda each: (-each.priority, each.name)):
        replaced_by = tuple(other for other in on if behavior.name in other.replaces)
        if all(other.when for other in replaced_by):
            formulas.append(rulebook.steer(behavior, replaced_by))
    if context.settings.arbitration == "sum":
        tallies = (each.behavior.tally for each in formulas if isinstance(each, Steer))
        formulas.append(trim_sum(tuple(filter(None, tallies))))
    fly = self_propelled.fly if context.settings.rules == "vicsek" else FLIGHTS[context.settings.flight]
    formulas += [fly, flutter]
    formulas += [touch_down] if context.perches.count else []
    return [*formulas, beat_wings, settle, keep_inside] + [spend_leeway] * context.has_colliders
