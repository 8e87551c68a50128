"""What a behaviour is given, and the steering that several of them share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flock3d.geometry.vectors import Scalars, Vectors, across, dot, length, smoothstep, unit
from flock3d.scene.settings import Scene
from flock3d.sim.flyers import Flyers, Limits
from flock3d.sim.neighbors.query import Neighborhood
from flock3d.world.world import World


@dataclass(frozen=True, eq=False)
class Situation:
    """The old state, as birds or as predators meet it. Behaviours only read it."""

    flyers: Flyers  # those who are steering
    limits: Limits  # theirs
    birds: Flyers
    predators: Flyers
    near: Neighborhood  # of the birds
    scene: Scene
    world: World
    dt: float  # s

    @cached_property
    def speeds(self) -> Scalars:
        return self.flyers.speeds

    @cached_property
    def dodges(self) -> Vectors:
        return self.flyers.dodges()

    def turning(self, push: Vectors) -> Vectors:
        """The same push, but what points backward becomes a turn: pushed straight back, a bird would only slow."""
        headings = self.flyers.headings
        forward = np.maximum(dot(push, headings), 0)
        sideways = np.sqrt(np.maximum(length(push) ** 2 - forward**2, 0))
        turned: Vectors = forward * headings + sideways * unit(across(push, headings), self.dodges)
        return turned


# Asks for an acceleration, (3, N) m/s², or for nothing at all.
Behavior = Callable[[Situation], Vectors | None]


def urgency(load: Scalars) -> Scalars:
    """The share of the budget to spend on a turn that needs this share of the tightest one.

    It overtakes the load early, so the turn eases off long before it is the last chance.
    """
    return smoothstep(0.22, 0.75, load)
