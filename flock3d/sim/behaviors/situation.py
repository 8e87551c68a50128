"""What a behaviour is given, and the steering that several of them share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flock3d.geometry.vectors import (
    Scalars,
    Vectors,
    across,
    center_of,
    cross,
    dot,
    length,
    level_side,
    rotate_toward,
    smoothstep,
    unit,
)
from flock3d.scene.settings import Scene
from flock3d.sim.flyers import Flyers, Limits, State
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
    time: float  # s
    waypoint: int  # how many the leader has passed

    @cached_property
    def speeds(self) -> Scalars:
        return self.flyers.speeds

    @cached_property
    def courses(self) -> Vectors:
        """The way each is moving, which near a perch is not the way it faces."""
        flyers = self.flyers
        return flyers.headings if flyers.are(State.FLYING).all() else unit(flyers.velocities, flyers.headings)

    @cached_property
    def dodges(self) -> Vectors:
        """A unit vector across each heading, different for each flyer: the way to turn when all ways are equal."""
        headings, angle = self.flyers.headings, 2 * np.pi * self.flyers.trait(0)
        if self.world.box.flat:
            return level_side(headings) * np.where(angle < np.pi, 1, -1).astype(np.float32)
        return rotate_toward(level_side(headings), cross(headings, level_side(headings)), angle)

    @cached_property
    def flock_center(self) -> Vectors:
        return center_of(self.birds.positions, self.world.box.period)

    def fan(self, count: int) -> Scalars:
        """The ways to turn that a planner tries, as angles round the heading, (F, 1) radians."""
        return np.linspace(0, 2 * np.pi, 2 if self.world.box.flat else count, endpoint=False, dtype=np.float32)[:, None]

    def turning(self, push: Vectors) -> Vectors:
        """The same push, but what points backward becomes a turn: pushed straight back, a bird would only slow."""
        headings, push = self.flyers.headings, self.world.box.in_plane(push)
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
