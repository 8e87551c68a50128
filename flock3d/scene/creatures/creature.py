"""A creature as it is drawn and exported: its meshes, their baked frames, and which frames a bird shows."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.rng import trait
from flock3d.behaviors.wingbeat import WING_PHASE_PERIOD, beat_frequency
from flock3d.engine.vectors import smoothstep
from flock3d.geometry.mesh import Mesh
from flock3d.geometry.vectors import Indices, Rows, Scalars, fract
from flock3d.scene.world.perches import STANDING_HEIGHT

CLIP_TRAIT = 3  # which of a bird's random traits offsets the phase of its clips


class Animated(Protocol):
    """The state that decides the poses of N birds. `sim.birds.Birds` satisfies it."""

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
    """A one-dimensional blend space: a fractional gait blends the clips on either side of it."""

    DIVE = 0
    GLIDE = 1
    FLY = 2
    LAND = 3
    PERCH = 4
    CROUCH = 5


class Clip(NamedTuple):
    """A loop of consecutive baked frames."""

    first: int
    count: int  # type: ignore[assignment]
    seconds: float  # as authored; 0 for a still
    is_wingbeat: bool  # it plays once per wingbeat, whatever its duration
    follows_effort: bool  # the wingbeats drive it, and not the clock

    @property
    def clock_rate(self) -> float:
        """The cycles a second that the clock adds."""
        return 0.0 if self.is_wingbeat or self.follows_effort or not self.seconds else 1 / self.seconds

    def pace(self, wingspan: float, time: float) -> tuple[float, float]:
        """The clip's cycles per wingbeat, and the phase that the clock adds at a time."""
        if self.is_wingbeat or not self.seconds:
            return 1.0, 0.0
        if not self.follows_effort:
            return 0.0, time * self.clock_rate % 1
        # A whole number of cycles must fit in the beats after which the wing phase wraps, or the clip would jump.
        cycles = max(round(WING_PHASE_PERIOD / float(beat_frequency(wingspan)) / self.seconds), 1)
        return cycles / WING_PHASE_PERIOD, 0.0

    def phases(self, wing_phases: Scalars, traits: Scalars, wingspan: float, time: float) -> Scalars:
        """From 0 to 1. Wing phases start within one beat of each other, so traits spread out a slower clip."""
        cycles_per_beat, clock_phase = self.pace(wingspan, time)
        return fract(wing_phases * cycles_per_beat + clock_phase + traits * max(1 - cycles_per_beat, 0))


@dataclass(frozen=True, eq=False, kw_only=True)
class Piece(Mesh):
    """A mesh with baked frames. Its own positions and normals are those of the first frame of the glide."""

    poses: NDArray[Any]  # (V, F, 3), the frames of all the clips
    pose_normals: NDArray[Any]  # (V, F, 3)


@dataclass(frozen=True, eq=False)
class Creature:
    """The beak points along +z, the back along +y, and the span is 1."""

    levels: tuple[tuple[Piece, ...], ...]  # of detail, finest first
    clips: tuple[Clip, ...]  # one for each Gait
    has_feathers: bool  # so it is translucent against the sun

    @cached_property
    def longest_side(self) -> float:
        """Its apparent size, in spans to the nearest tenth. A fish is much longer than it is wide."""
        return round(float(np.ptp(np.vstack([mesh.positions for mesh in self.levels[0]]), axis=0).max()), 1)


def clip_traits(birds: Animated) -> Scalars:
    traits: Scalars = trait(birds.ids, CLIP_TRAIT)
    return traits


def standing_lifts(birds: Animated, magnification: float) -> Scalars:
    """How far toward its back a magnified bird is moved, in true wingspans, so that its feet stay on its perch.

    The lift grows as the bird flares to land. `shaders/birds/bird.glsl` has the same formula.
    """
    lifts: Scalars = STANDING_HEIGHT * (magnification - 1) * smoothstep(Gait.FLY.value, Gait.LAND.value, gaits(birds))
    return lifts


def gaits(birds: Animated) -> Scalars:
    """Each bird's fractional `Gait`."""
    flapping = smoothstep(0.2, 0.8, birds.efforts)
    diving = smoothstep(-0.3, -0.8, birds.headings[:, 1])
    blend: Scalars = Gait.GLIDE.value + flapping - (1 - flapping) * diving
    settling = birds.settling  # up to 1 it blends toward LAND, and beyond that it counts the later gaits
    if settling.any():
        blend = blend + np.minimum(settling, 1) * (Gait.LAND.value - blend) + np.maximum(settling - 1, 0)
    return blend
