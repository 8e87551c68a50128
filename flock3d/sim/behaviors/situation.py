"""What a behaviour is given and what it answers, and the steering that several of them share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from flock3d.geometry.vectors import (
    Indices,
    Mask,
    Scalars,
    Vectors,
    center_of,
    cross,
    dot,
    level_side,
    rotate_toward,
    smoothstep,
    unit,
)
from flock3d.scene.settings import Scene
from flock3d.sim.flyers import Flyers, Limits, State
from flock3d.sim.neighbors.query import Neighborhood
from flock3d.world.world import World

FIRST_URGE = 0.22  # the load at which a turn begins


@dataclass(frozen=True, eq=False)
class Overview:
    """The whole of the old state."""

    birds: Flyers
    predators: Flyers
    time: float  # s
    waypoint: int  # how many the leader has passed
    world: World

    @cached_property
    def flock_center(self) -> Vectors:
        return center_of(self.birds.positions, self.world.box.period)

    @cached_property
    def free_perches(self) -> Indices:
        return self.birds.free_perches(len(self.world.perches))

    @cached_property
    def seekers(self) -> int:
        """How many birds could land."""
        return int(np.count_nonzero(self.birds.are(State.FLYING) & (self.birds.timers <= 0)))


@dataclass(frozen=True, eq=False)
class Situation:
    """The old state, as a batch of birds or of predators meets it. Behaviours only read it."""

    flyers: Flyers  # those who are steering
    limits: Limits  # theirs
    near: Neighborhood  # theirs, if they are birds
    whole: Overview
    scene: Scene
    world: World
    dt: float  # s

    def among(self, which: Indices) -> "Situation":
        """The same for some of the flyers, leaving out what they sense of their neighbours."""
        return replace(self, flyers=self.flyers.glimpse(which))

    @cached_property
    def speeds(self) -> Scalars:
        return self.flyers.speeds

    @cached_property
    def leads(self) -> bool:
        """Whether the first of these flyers is the leader."""
        birds = self.whole.birds
        return self.scene.leader.mode != "off" and len(birds) > 0 and self.flyers.ids[0] == birds.ids[0]

    @cached_property
    def courses(self) -> Vectors:
        """The way each is moving, which near a perch is not the way it faces."""
        flyers = self.flyers
        return flyers.headings if flyers.all_flying else unit(flyers.velocities, flyers.headings)

    @cached_property
    def dodges(self) -> Vectors:
        """A unit vector across each heading, different for each flyer: the way to turn when all ways are equal."""
        headings, angle = self.flyers.headings, 2 * np.pi * self.flyers.trait(0)
        if self.world.box.flat:
            return level_side(headings) * np.where(angle < np.pi, 1, -1).astype(np.float32)
        return rotate_toward(level_side(headings), cross(headings, level_side(headings)), angle)

    def way_of(self, vectors: Vectors) -> Vectors:
        """Unit vectors, with a dodge in place of any too short to have a direction."""
        return unit(vectors, lambda: self.dodges)

    def fan(self, count: int) -> Scalars:
        """The ways to turn that a planner tries, as angles round the heading, (F, 1) radians."""
        return np.linspace(0, 2 * np.pi, 2 if self.world.box.flat else count, endpoint=False, dtype=np.float32)[:, None]

    def turning(self, push: Vectors) -> Vectors:
        """The same push, but what points backward becomes a turn: pushed straight back, a bird would only slow."""
        headings, push = self.flyers.headings, self.world.box.in_plane(push)
        along = dot(push, headings)
        aside, backward = push - along * headings, along.clip(None, 0)
        sideways = np.sqrt(dot(aside, aside) + backward * backward)
        turned: Vectors = (along - backward) * headings + sideways * self.way_of(aside)
        return turned


class Few(NamedTuple):
    """The request of a behaviour that concerns few of the flyers, so that the others cost it nothing."""

    which: Indices  # (K,) ascending
    pushes: Vectors  # (3, K) m/s²


NOBODY_ASKS = Few(np.zeros(0, int), np.zeros((3, 0), np.float32))

# Asks for an acceleration for every flyer, (3, N) m/s², or for a few. None means that it is switched off.
Behavior = Callable[[Situation], Vectors | Few | None]


def for_some(now: Situation, concerned: Mask, behavior: Callable[[Situation, Indices], Vectors]) -> Few:
    """Ask a behaviour about just the flyers in a mask. It is given their situation and their indices."""
    which = np.flatnonzero(concerned)
    return Few(which, behavior(now.among(which), which)) if len(which) else NOBODY_ASKS


def urgency(load: Scalars) -> Scalars:
    """The share of the budget to spend on a turn that needs this share of the tightest one.

    It overtakes the load early, so the turn eases off long before it is the last chance.
    """
    return smoothstep(FIRST_URGE, 0.75, load)
