"""The plan of a step: its kernels and its updaters, as `planner.py` chose them, and the values that they pass on."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.registry import registered_behaviors
from flock3d.behaviors.rule import Rule
from flock3d.engine.batch import Formula
from flock3d.engine.protocol import Engine, Program
from flock3d.scene.settings.scene import Scene
from flock3d.scene.world.world import World
from flock3d.sim.attack import Attack
from flock3d.sim.context import Context
from flock3d.sim.kernels.births import Slot
from flock3d.sim.kernels.rule_kernel import RuleKernel
from flock3d.sim.population import Past, Population


@dataclass(frozen=True, eq=False)
class SpeciesPlan:
    group: range  # its rows of the table
    context: Context
    rules: list[Rule]  # the integrator, and the behaviours that are on, including any that another replaces
    kernels: list[Formula]
    program: Program  # the kernels, as the engine runs them

    @property
    def rule_kernels(self) -> list[RuleKernel]:
        return [each for each in self.kernels if isinstance(each, RuleKernel)]


class StepInputs(NamedTuple):
    """What a step starts from. No stage changes it."""

    population: Population
    world: World
    species: list[tuple[SpeciesPlan, Context]]  # each species that has birds, and what its kernels read
    scene: Scene
    plan: "Plan"
    next_id: int
    step: int  # how many came before it
    dt: float  # s
    animation_step: int  # that the world's animation is at


class StepResult(NamedTuple):
    """What a step has made so far. No run holds its table yet, so an updater may write to that."""

    population: Population  # row for row as in the inputs, until the last updaters add, remove and sort rows
    contacts: int = 0  # the number of birds that slid along a wall or a collider
    attacks: tuple[Attack, ...] = ()
    births: int = 0
    # The compiled step may take several at once.
    steps: int = 1
    earlier: Past = ()  # what the steps before the last made, as far back as any species perceives


Updater = Callable[[StepInputs, StepResult], StepResult]


@dataclass(frozen=True, eq=False)
class Plan:
    """The compiled step. Invalid once the settings, the population or the registry change."""

    engine: Engine
    species: list[SpeciesPlan]  # those that have birds
    updaters: list[Updater]
    registry: Mapping[str, Rule]  # that it was made from
    history_length: int  # steps, for the longest reaction time
    commands: list[str]  # the keys that are true for this step only
    max_birds: int  # of all species, that births may lead to
    slots: tuple[Slot, ...] = ()  # in order; empty unless a rule spawns or removes

    @property
    def rules(self) -> list[Rule]:
        return [each for species in self.species for each in species.rules]

    @property
    def birth_slots(self) -> list[Slot]:
        return [each for each in self.slots if each.rule]

    def __reduce__(self) -> Any:
        """Unpickles as None: machine code cannot go to another process, where the run makes a new plan."""
        return type(None), ()


@dataclass(frozen=True)
class Variant:
    """How a run's plan departs from its scene. The default is ordinary flight."""

    behaviors: Callable[[], Iterable[Behavior]] = registered_behaviors  # the candidates
    first_kernels: tuple[Formula, ...] = ()  # run before steering
    assigns_perches: bool = True
