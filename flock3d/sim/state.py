"""All that changes during a run, as one immutable value. Each change makes a new one, so the old is a snapshot."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from flock3d.scene.settings.scene import Scene
from flock3d.scene.world.world import World
from flock3d.sim.attack import Attack
from flock3d.sim.plan import Plan, Variant
from flock3d.sim.population import Past, Population
from flock3d.sim.rules.rulebook import Rulebook
from flock3d.sim.steering_report import SteeringReport

Frozen = TypeVar("Frozen")


def evolve(value: Frozen, **changes: Any) -> Frozen:
    """`dataclasses.replace` without its checks, which cost a tenth of a small flock's step."""
    new = object.__new__(type(value))
    vars(new).update(vars(value), **changes)
    return new


@dataclass(frozen=True, eq=False)
class RunState:
    scene: Scene
    world: World
    dt: float  # s, the scene's when the run began
    seed: int  # the scene's when the run began
    population: Population
    rng: np.random.Generator  # only for spawning; copy it before drawing from it
    steps: int = 0
    next_id: int = 0
    growth: Mapping[str, int] = field(default_factory=dict)  # by species: births, less deaths and catches
    past: Past = ()  # as far back as any species perceives
    attacks: tuple[Attack, ...] = ()
    contacts: int = 0  # how often steering has failed, so that a bird slid along a wall or a collider
    steering: SteeringReport | None = None  # of the selected bird, in the last step
    rulebook: Rulebook = field(default_factory=Rulebook)
    variant: Variant = field(default_factory=Variant)
    reference: Population | None = None  # a reference trajectory at this step, for a variant's kernels to read
    animation_lag: int = 0  # steps by which the world's animation is behind, as at a loop's seam
    plan: Plan | None = None  # None after a change; the next step makes a new one
    needs_sort: bool = True  # birds have come or gone, which leaves the rows in id order

    @property
    def time(self) -> float:
        """s"""
        return self.steps * self.dt

    @property
    def animation_step(self) -> int:
        return self.steps - self.animation_lag

    @property
    def frozen_world(self) -> World:
        """As it stands now, for placing birds in it."""
        return self.world.frozen(self.animation_step * self.dt)
