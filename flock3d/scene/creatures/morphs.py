"""A creature's clips as a few morph targets, which is how other programs can play them and blur them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.integrators.wings import BEATS_COUNTED, usual_beat
from flock3d.geometry.vectors import Scalars, smoothstep
from flock3d.scene.creatures.creature import Animated, Creature, Gait, Piece, clip_traits, gaits

TOLERANCE = 0.015  # spans, by which a vertex may miss its place
MOST_COMPONENTS = 24
KEYS_A_BEAT = 10  # so that wings are smooth in slow motion


class Acting(NamedTuple):
    """What decides some birds' poses. Each is (N,)."""

    wing_phases: Scalars
    gaits: Scalars
    traits: Scalars
    clock: float  # s

    @classmethod
    def of(cls, birds: Animated, clock: float) -> "Acting":
        return cls(birds.wing_phases, gaits(birds), clip_traits(birds), clock)

    def toward(self, later: "Acting", share: float) -> "Acting":
        beats = (later.wing_phases - self.wing_phases + BEATS_COUNTED / 2) % BEATS_COUNTED - BEATS_COUNTED / 2
        gait, clock = self.gaits + share * (later.gaits - self.gaits), self.clock + share * (later.clock - self.clock)
        return Acting(self.wing_phases + share * beats, gait, self.traits, clock)


def in_between(actings: list[Acting], keys: int) -> Iterator[Acting]:
    """So many from each to the next, and then the last."""
    yield from (one.toward(later, key / keys) for one, later in pairwise(actings) for key in range(keys))
    yield actings[-1]


def keys_a_frame(wingspan: float, fps: float) -> int:
    return int(np.clip(np.ceil(KEYS_A_BEAT * usual_beat(wingspan) / fps), 1, 2 * KEYS_A_BEAT))


@dataclass(frozen=True, eq=False)
class Morphs:
    """With every weight at 0 the creature glides. Weights lie from 0 to 1, since Blender clamps them to that."""

    creature: Creature
    pieces: tuple[Piece, ...]
    moves: list[NDArray[Any]]  # of each piece's vertices, (K, V, 3)
    turns: list[NDArray[Any]]  # of their normals
    frame_weights: NDArray[Any]  # (F, K)

    @classmethod
    def of(cls, creature: Creature, level: int, gaits_seen: tuple[float, float]) -> "Morphs":
        """They are the principal components of the clips from the least gait to the greatest, and their opposites."""
        pieces = creature.levels[: level + 1][-1]
        clips = creature.clips[int(gaits_seen[0]) : int(np.ceil(gaits_seen[1])) + 1]
        used = np.unique(np.concatenate([np.arange(clip.first, clip.first + clip.count) for clip in clips]))
        moves, turns = (
            np.concatenate(each).swapaxes(0, 1).reshape(pieces[0].poses.shape[1], -1)
            for each in (
                [piece.poses - piece.positions[:, None] for piece in pieces],
                [piece.pose_normals - piece.normals[:, None] for piece in pieces],
            )
        )
        missing, count = moves[used].astype(float), 0
        amounts = np.linalg.eigh(missing @ missing.T)[1][:, ::-1]
        while count < min(MOST_COMPONENTS, len(used)) and np.abs(missing).max() > TOLERANCE:
            missing, count = missing - np.outer(amounts[:, count], amounts[:, count] @ missing), count + 1
        amounts = np.hstack([amounts[:, :count], -amounts[:, :count]])
        amounts = amounts[:, amounts.max(axis=0) > 1e-6]  # a component may go only one way
        largest = amounts.max(axis=0)
        weights = np.zeros((len(moves), len(largest)))
        weights[used] = amounts.clip(0) / largest
        ends = np.cumsum([len(piece.positions) for piece in pieces])
        targets = (((amounts * largest).T @ each[used]).reshape(len(largest), ends[-1], 3) for each in (moves, turns))
        moved, turned = (np.split(each, ends[:-1], axis=1) for each in targets)
        return cls(creature, pieces, moved, turned, weights)

    def __len__(self) -> int:
        return int(self.frame_weights.shape[1])

    def weights(self, acting: Acting, wingspan: float) -> NDArray[Any]:
        """(N, K), mixed as `shaders/bird_pose.glsl` mixes frames."""
        lesser = np.minimum(acting.gaits.astype(int), Gait.CROUCH - 1)
        share, weights = smoothstep(0, 1, acting.gaits - lesser), np.zeros((len(lesser), len(self)))
        for gait, clip in enumerate(self.creature.clips):
            part = (lesser == gait) * (1 - share) + (lesser == gait - 1) * share
            if part.any():
                frames, onward = np.divmod(
                    clip.count * clip.phases(acting.wing_phases, acting.traits, wingspan, acting.clock), 1
                )
                before, after = (
                    self.frame_weights[clip.first + (frames.astype(int) + step) % clip.count] for step in (0, 1)
                )
                weights += part[:, None] * (before + onward[:, None] * (after - before))
        return weights
