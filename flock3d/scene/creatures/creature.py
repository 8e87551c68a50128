"""A creature as it is drawn and exported: its meshes, posed frame by frame, and which frames a bird shows."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.integrators.wings import BEATS_COUNTED, usual_beat
from flock3d.behaviors.rng import trait
from flock3d.geometry.mesh import Mesh
from flock3d.geometry.vectors import Indices, Rows, Scalars, fraction, smoothstep

CLIP_TRAIT = 3


class Animated(Protocol):
    """What decides the poses of N birds. `sim.birds.Birds` is one."""

    @property
    def ids(self) -> Indices: ...
    @property
    def headings(self) -> Rows: ...
    @property
    def wing_phases(self) -> Scalars: ...
    @property
    def efforts(self) -> Scalars: ...
    @property
    def settling(self) -> Scalars: ...


class Gait(IntEnum):
    """A bird passes from each only to the next or the one before, so one number says which two it blends."""

    DIVE = 0
    GLIDE = 1
    FLY = 2
    LAND = 3
    PERCH = 4
    CROUCH = 5


class Clip(NamedTuple):
    """A loop of frames."""

    first: int
    count: int  # type: ignore[assignment]
    seconds: float  # as it was made; 0 for a still
    is_wingbeat: bool  # it turns once a beat instead
    follows_effort: bool  # it turns with the wingbeats, and not with the clock

    def pace(self, wingspan: float, time: float) -> tuple[float, float]:
        """The turns for each wingbeat, and those that the clock has added by a time."""
        if self.is_wingbeat or not self.seconds:
            return 1.0, 0.0
        if not self.follows_effort:
            return 0.0, time / self.seconds % 1
        return max(round(BEATS_COUNTED / float(usual_beat(wingspan)) / self.seconds), 1) / BEATS_COUNTED, 0.0

    def phases(self, wing_phases: Scalars, traits: Scalars, wingspan: float, time: float) -> Scalars:
        """From 0 to 1. Birds begin within one beat of each other, so a slower loop needs their traits to part them."""
        per_beat, by_clock = self.pace(wingspan, time)
        return fraction(wing_phases * per_beat + by_clock + traits * max(1 - per_beat, 0))


@dataclass(frozen=True, eq=False, kw_only=True)
class Piece(Mesh):
    poses: NDArray[Any]  # (V, F, 3), the frames of all the clips
    pose_normals: NDArray[Any]  # (V, F, 3)


@dataclass(frozen=True, eq=False)
class Creature:
    """The beak points along +z, the back along +y, and the span is 1."""

    levels: tuple[tuple[Piece, ...], ...]  # of detail, finest first
    clips: tuple[Clip, ...]  # one for each Gait
    has_feathers: bool  # through which the sun shines

    @cached_property
    def longest_side(self) -> float:
        """In spans, to the nearest tenth. It is what the eye goes by: a fish is much longer than it is wide."""
        return round(float(np.ptp(np.vstack([piece.positions for piece in self.levels[0]]), axis=0).max()), 1)


def clip_traits(birds: Animated) -> Scalars:
    traits: Scalars = trait(birds.ids, CLIP_TRAIT)
    return traits


def gaits(birds: Animated) -> Scalars:
    """Each bird's place among the gaits."""
    stroke, settling = smoothstep(0.2, 0.8, birds.efforts), birds.settling
    places: Scalars = Gait.GLIDE.value + stroke - (1 - stroke) * smoothstep(-0.3, -0.8, birds.headings[:, 1])
    if settling.any():
        places = places + np.minimum(settling, 1) * (Gait.LAND.value - places) + np.maximum(settling - 1, 0)
    return places
