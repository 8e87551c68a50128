"""The state of a group of birds or predators, and the limits on their flight."""

import math
from dataclasses import dataclass, fields
from enum import IntEnum

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors, cross, length, level_side
from flock3d.scene.settings.flight import Flock, Predators

NONE = -1  # in place of an index or an id


class State(IntEnum):
    FLYING = 0
    LANDING = 1
    PERCHED = 2
    TAKING_OFF = 3


class Phase(IntEnum):
    """Of a predator's hunt. One that chases the nearest bird only recovers, so that a strike counts once."""

    CLIMBING = 0
    STOOPING = 1
    RECOVERING = 2


def trait(ids: Indices, kind: int) -> Scalars:
    """A lifelong number from 0 to 1 for each flyer, spread evenly over the ids; each kind is another trait."""
    return (ids * math.sqrt((2, 3, 5, 7)[kind]) % 1).astype(np.float32)


@dataclass(eq=False)
class Flyers:
    """In id order. The last axis of every array runs over the N flyers."""

    ids: Indices  # (N,)
    positions: Vectors  # (3, N) m
    velocities: Vectors  # (3, N) m/s
    headings: Vectors  # (3, N) unit, where the beak points: along the velocity, except near a perch
    ups: Vectors  # (3, N) unit, where the back points
    whims: Vectors  # (3, N) slowly changing standard normal noise
    states: Indices  # (N,) values of State
    timers: Scalars  # (N,) s, counting down; perching.py says to what
    perches: Indices  # (N,) the perch claimed, or NONE
    wing_phases: Scalars  # (N,) 0 to 1 through a wingbeat
    efforts: Scalars  # (N,) 0 gliding to 1 flapping hardest
    folds: Scalars  # (N,) 0 spread to 1 sitting with folded wings
    sights: Scalars  # (N,) m, a bird's adapted radius; 0 before it has adapted
    phases: Indices  # (N,) a predator's values of Phase
    phase_times: Scalars  # (N,) s since that phase began
    prey: Indices  # (N,) the index of the bird that it stoops on, or NONE

    def __len__(self) -> int:
        return len(self.ids)

    @classmethod
    def hatch(
        cls, first_id: int, positions: Vectors, velocities: Vectors, headings: Vectors, random: np.random.Generator
    ) -> "Flyers":
        count = positions.shape[1]
        return cls(
            ids=np.arange(first_id, first_id + count),
            positions=positions,
            velocities=velocities,
            headings=headings,
            ups=cross(headings, level_side(headings)),
            whims=random.standard_normal((3, count), np.float32),
            states=np.full(count, State.FLYING, np.int8),
            timers=np.zeros(count, np.float32),
            perches=np.full(count, NONE),
            wing_phases=random.random((count,), np.float32),
            efforts=np.full(count, 0.5, np.float32),
            folds=np.zeros(count, np.float32),
            sights=np.zeros(count, np.float32),
            phases=np.full(count, Phase.CLIMBING, np.int8),
            phase_times=np.zeros(count, np.float32),
            prey=np.full(count, NONE, np.int32),
        )

    def take(self, which: Indices) -> "Flyers":
        return Flyers(*(getattr(self, field.name).take(which, axis=-1) for field in fields(self)))

    def join(self, other: "Flyers") -> "Flyers":
        return Flyers(*(np.concatenate([getattr(self, f.name), getattr(other, f.name)], -1) for f in fields(self)))

    def are(self, *states: State) -> Mask:
        chosen: Mask = np.logical_or.reduce([self.states == state.value for state in states])
        return chosen

    @property
    def speeds(self) -> Scalars:
        return length(self.velocities)

    def trait(self, kind: int) -> Scalars:
        return trait(self.ids, kind)


@dataclass(frozen=True)
class Limits:
    min_speed: float  # m/s
    cruise_speed: float  # m/s
    max_speed: float  # m/s
    max_acceleration: float  # m/s²
    max_turn_rate: float  # rad/s
    wingspan: float  # m

    @classmethod
    def of_birds(cls, flock: Flock) -> "Limits":
        cruise = min(max(flock.cruise_speed, flock.min_speed), flock.max_speed)
        turn_rate = math.radians(flock.max_turn_rate)
        return cls(flock.min_speed, cruise, flock.max_speed, flock.max_acceleration, turn_rate, flock.model.size)

    @classmethod
    def of_predators(cls, predators: Predators) -> "Limits":
        top, turn_rate = predators.max_speed, math.radians(predators.max_turn_rate)
        return cls(0.35 * top, 0.6 * top, top, predators.max_acceleration, turn_rate, predators.model.size)

    def tightest_turn(self, speeds: Scalars) -> Scalars:
        """The radius of the tightest turn at each speed, m."""
        radii: Scalars = np.maximum(speeds**2 / self.max_acceleration, speeds / self.max_turn_rate)
        return radii
