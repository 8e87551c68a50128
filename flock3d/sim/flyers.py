"""The state of a group of birds or predators, and the limits on their flight."""

import math
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Any

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, Vectors, cross, length, level_side
from flock3d.scene.settings.flight import Flock, Predators

NONE = -1  # in place of an index or an id
TRAIT_STRIDES = [np.uint32(math.sqrt(prime) % 1 * 2**32) for prime in (2, 3, 5, 7)]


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
    return (ids.astype(np.uint32) * TRAIT_STRIDES[kind] >> 8).astype(np.int32).astype(np.float32) / 2**24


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
        positions, velocities, headings = (
            np.array(each, np.float32, order="C") for each in (positions, velocities, headings)
        )
        return cls(
            ids=np.arange(first_id, first_id + count),
            positions=positions,
            velocities=velocities,
            headings=headings,
            ups=cross(headings, level_side(headings)),
            whims=random.standard_normal((3, count), np.float32),
            states=np.full(count, State.FLYING, np.int8),
            timers=np.zeros(count, np.float32),
            perches=np.full(count, NONE, np.int32),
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

    def view(self, batch: slice) -> "Flyers":
        """Some of them, sharing these arrays."""
        return Flyers(*(getattr(self, name)[..., batch] for name in Flyers.__annotations__))

    def glimpse(self, which: Indices) -> "Flyers":
        """Some of them, to read. Each array is gathered only if it is used."""
        return _Glimpse(self, which)

    def join(self, other: "Flyers") -> "Flyers":
        return Flyers(*(np.concatenate([getattr(self, f.name), getattr(other, f.name)], -1) for f in fields(self)))

    def are(self, *states: State) -> Mask:
        chosen: Mask = self.states == states[0].value
        for state in states[1:]:
            chosen |= self.states == state.value
        return chosen

    @property
    def all_flying(self) -> bool:
        return not np.count_nonzero(self.states)

    @property
    def speeds(self) -> Scalars:
        return length(self.velocities)

    @property
    def nbytes(self) -> int:
        return sum(getattr(self, field.name).nbytes for field in fields(self))

    def free_perches(self, count: int) -> Indices:
        """Those of so many perches that none of these has claimed."""
        is_free = np.ones(count, bool)
        is_free[self.perches[self.perches != NONE]] = False
        return np.flatnonzero(is_free)

    def trait(self, kind: int) -> Scalars:
        return trait(self.ids, kind)


class _Glimpse(Flyers):
    def __init__(self, source: Flyers, which: Indices) -> None:
        self._source, self._which = source, which

    def __getattr__(self, name: str) -> Any:
        vars(self)[name] = gathered = getattr(self._source, name).take(self._which, axis=-1)
        return gathered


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
        radii: Scalars = speeds * (speeds / self.max_acceleration).clip(1 / self.max_turn_rate)
        return radii
