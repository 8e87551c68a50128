"""All that changes during a run, as one value. Steps and changes make a new one, so the old is a snapshot."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from flock3d.scene.settings import Scene
from flock3d.scene.world.world import World
from flock3d.sim.inspection import SteeringDebug
from flock3d.sim.plan import Plan
from flock3d.sim.population import Past, Population
from flock3d.sim.rules.rulebook import Rulebook
from flock3d.sim.updaters.strikes import Attack

Frozen = TypeVar("Frozen")


def evolved(value: Frozen, **changes: Any) -> Frozen:
    """`dataclasses.replace` without its checks, which took a tenth of a small flock's step."""
    new = object.__new__(type(value))
    vars(new).update(vars(value), **changes)
    return new


@dataclass(frozen=True, eq=False)
class RunState:
    scene: Scene
    world: World
    dt: float  # s; this and the seed are the scene's when the run began
    seed: int
    population: Population
    random: np.random.Generator  # for spawning alone, and copied before it is drawn from
    past: Past = ()  # as far back as any species perceives
    ghosts: Population | None = None  # the birds as they flew before, which these chase at the seam of a loop
    next_id: int = 0
    steps: int = 0
    is_sorted: bool = False  # its birds are in the engine's order, or were some steps ago
    attacks: tuple[Attack, ...] = ()
    corrections: int = 0  # times that steering failed, and a bird had to be held inside the box or outside a solid
    rulebook: Rulebook = field(default_factory=Rulebook)
    steering: SteeringDebug | None = None  # of the selected bird, in the last step
    plan: Plan | None = None  # made by the first step after a change

    def caught(self, species: str) -> int:
        return sum(each.caught and each.victim_species == species for each in self.attacks)

    @property
    def time(self) -> float:
        return self.steps * self.dt
