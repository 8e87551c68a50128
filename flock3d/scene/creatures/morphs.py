"""A creature's baked frames compressed into a few morph targets, which other programs can play and motion-blur."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.wingbeat import WING_PHASE_PERIOD, beat_frequency
from flock3d.engine.vectors import smoothstep
from flock3d.geometry.vectors import Scalars
from flock3d.scene.creatures.creature import Animated, Clip, Creature, Gait, Piece, clip_traits, gaits

TOLERANCE = 0.015  # spans, of the error in any coordinate of a vertex
MAX_COMPONENTS = 24
KEYS_PER_BEAT = 10  # so that wings are smooth in slow motion


class AnimationState(NamedTuple):
    """What decides the poses of N birds at one time."""

    wing_phases: Scalars  # (N,) beats
    gaits: Scalars  # (N,) fractional
    traits: Scalars  # (N,)
    clock: float  # s

    @classmethod
    def of(cls, birds: Animated, clock: float) -> "AnimationState":
        return cls(birds.wing_phases, gaits(birds), clip_traits(birds), clock)

    def lerp(self, later: "AnimationState", t: float) -> "AnimationState":
        """Wing phases wrap, so they are interpolated the short way round."""
        half_period = WING_PHASE_PERIOD / 2
        beats = (later.wing_phases - self.wing_phases + half_period) % WING_PHASE_PERIOD - half_period
        return AnimationState(
            wing_phases=self.wing_phases + t * beats,
            gaits=self.gaits + t * (later.gaits - self.gaits),
            traits=self.traits,
            clock=self.clock + t * (later.clock - self.clock),
        )


def subdivide_states(states: list[AnimationState], keys: int) -> Iterator[AnimationState]:
    """Yield `keys` evenly spaced states for each interval, and then the last state."""
    for earlier, later in pairwise(states):
        for key in range(keys):
            yield earlier.lerp(later, key / keys)
    yield states[-1]


def keys_per_frame(wingspan: float, fps: float) -> int:
    return int(np.clip(np.ceil(KEYS_PER_BEAT * beat_frequency(wingspan) / fps), 1, 2 * KEYS_PER_BEAT))


@dataclass(frozen=True, eq=False)
class Morphs:
    """K morph targets. With every weight at 0 the creature glides."""

    creature: Creature
    pieces: tuple[Piece, ...]
    moves: list[NDArray[Any]]  # of the positions of each mesh, (K, V, 3)
    turns: list[NDArray[Any]]  # of its normals, (K, V, 3)
    frame_weights: NDArray[Any]  # (F, K), which reproduce each baked frame

    @classmethod
    def of(cls, creature: Creature, level: int, gait_range: tuple[float, float]) -> "Morphs":
        """The principal components of the frames of a range of gaits.

        Blender clamps weights to between 0 and 1, so each component becomes two opposite targets.
        """
        meshes = creature.levels[min(level, len(creature.levels) - 1)]
        clips = creature.clips[int(gait_range[0]) : int(np.ceil(gait_range[1])) + 1]
        used = np.unique(np.concatenate([np.arange(clip.first, clip.first + clip.count) for clip in clips]))
        position_deltas = _by_frame([mesh.poses - mesh.positions[:, None] for mesh in meshes])
        normal_deltas = _by_frame([mesh.pose_normals - mesh.normals[:, None] for mesh in meshes])

        scores = _principal_scores(position_deltas[used].astype(float))
        scores = np.hstack([scores, -scores])
        scores = scores[:, scores.max(axis=0) > 1e-6]  # a component may go only one way
        peaks = scores.max(axis=0)
        frame_weights = np.zeros((len(position_deltas), len(peaks)))
        frame_weights[used] = scores.clip(0) / peaks
        mesh_ends = np.cumsum([len(mesh.positions) for mesh in meshes])

        def targets(deltas: NDArray[Any]) -> list[NDArray[Any]]:
            whole = ((scores * peaks).T @ deltas[used]).reshape(len(peaks), mesh_ends[-1], 3)
            return np.split(whole, mesh_ends[:-1], axis=1)

        return cls(creature, meshes, targets(position_deltas), targets(normal_deltas), frame_weights)

    def __len__(self) -> int:
        return int(self.frame_weights.shape[1])

    def weights(self, state: AnimationState, wingspan: float) -> NDArray[Any]:
        """Each bird's weights, (N, K), blended as `shaders/birds/pose.glsl` blends frames."""
        lower = np.minimum(state.gaits.astype(int), Gait.CROUCH - 1)
        blend = smoothstep(0, 1, state.gaits - lower)
        weights = np.zeros((len(lower), len(self)))
        for gait, clip in enumerate(self.creature.clips):
            influence = (lower == gait) * (1 - blend) + (lower == gait - 1) * blend
            if influence.any():
                weights += influence[:, None] * self._clip_weights(clip, state, wingspan)
        return weights

    def _clip_weights(self, clip: Clip, state: AnimationState, wingspan: float) -> NDArray[Any]:
        phases = clip.phases(state.wing_phases, state.traits, wingspan, state.clock)
        whole, fractional = np.divmod(clip.count * phases, 1)
        frames = whole.astype(int)
        before = self.frame_weights[clip.first + frames % clip.count]
        after = self.frame_weights[clip.first + (frames + 1) % clip.count]
        weights: NDArray[Any] = before + fractional[:, None] * (after - before)
        return weights


def _by_frame(deltas: list[NDArray[Any]]) -> NDArray[Any]:
    """Concatenate each mesh's (V, F, 3) into one row for each frame."""
    return np.concatenate(deltas).swapaxes(0, 1).reshape(deltas[0].shape[1], -1)


def _principal_scores(frames: NDArray[Any]) -> NDArray[Any]:
    """The leading left singular vectors of the rows, as columns: as few as reproduce them within the tolerance."""
    _, ascending = np.linalg.eigh(frames @ frames.T)
    scores = ascending[:, ::-1]
    residual = frames
    count = 0
    while count < min(MAX_COMPONENTS, len(frames)) and np.abs(residual).max() > TOLERANCE:
        residual = residual - np.outer(scores[:, count], scores[:, count] @ residual)
        count += 1
    return scores[:, :count]
