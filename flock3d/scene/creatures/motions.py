"""Motions: loops that can pose a mesh at any phase. They come from a file's animation, or are procedural."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.vectors import smoothstep
from flock3d.geometry.mesh import Mesh
from flock3d.geometry.models.animation import Animation
from flock3d.geometry.models.rig import Rig
from flock3d.geometry.vectors import Scalars

FRAMES_PER_SECOND = 30
MIN_FRAMES, MAX_FRAMES = 16, 128  # of a motion that is not a still
ROOT_MOTION_SAMPLES = 2000  # vertices, about
BODY_HALF_WIDTH = 0.06  # spans; procedural flapping leaves this much rigid on each side of the spine
FLAP_SECONDS = 0.2
SWIM_SECONDS = 0.5

Frames = NDArray[Any]  # (V, F, 3), the positions of V vertices in F frames


class Motion(NamedTuple):
    pose: Callable[[Mesh, Scalars], Frames]  # at F phases, each from 0 to 1
    seconds: float = 0.0  # 0 for a still
    is_wingbeat: bool = False

    @property
    def ideal_frame_count(self) -> int:
        return int(np.clip(FRAMES_PER_SECOND * self.seconds, MIN_FRAMES, MAX_FRAMES)) if self.seconds else 1


def animation_motion(rig: Rig, animation: Animation) -> Motion:
    """Play an animation in place: its root motion is subtracted."""
    sampled = np.arange(0, rig.vertex_count, rig.vertex_count // ROOT_MOTION_SAMPLES + 1)
    start_and_end = animation.start + np.array([0, animation.seconds])
    root_motion = np.diff(rig.posed_positions(sampled, animation, start_and_end).mean(axis=0), axis=0)

    def pose(mesh: Mesh, phases: Scalars) -> Frames:
        vertices, inverse = np.unique(mesh.rig_vertices, return_inverse=True)
        times = animation.start + animation.seconds * phases
        posed = rig.posed_positions(vertices, animation, times) - phases[:, None] * root_motion
        # A decimated mesh's vertices are not the rig's, so it takes their displacements and not their positions.
        displacements = posed - rig.rest_positions(vertices)
        frames: Frames = mesh.positions[:, None] + displacements[inverse]
        return frames

    return Motion(pose, animation.seconds, animation.is_wingbeat)


def _still(mesh: Mesh, phases: Scalars) -> Frames:
    return mesh.positions[:, None].repeat(len(phases), axis=1)


def _flap(mesh: Mesh, phases: Scalars) -> Frames:
    """A bending wave runs out along each side."""
    x, y, z = mesh.positions.T[:, :, None]
    reach = (np.abs(x) - BODY_HALF_WIDTH).clip(0)
    angle = 0.65 * np.sin(2 * np.pi * phases - 2 * reach) * smoothstep(0, 0.2, reach)
    return np.stack([x + np.sign(x) * reach * (np.cos(angle) - 1), y + reach * np.sin(angle), z + 0 * angle], axis=2)


def _swim(mesh: Mesh, phases: Scalars) -> Frames:
    """A sideways wave runs from head to tail, and grows on the way."""
    aft = (1 - mesh.positions[:, 2:]) / 2  # 0 at the snout and 1 at the tail of a model of the greatest length
    sway = (0.03 - 0.1 * aft + 0.27 * aft**2) * np.sin(2 * np.pi * (phases - 0.9 * aft))
    frames: Frames = mesh.positions[:, None] + sway[:, :, None] * (1, 0, 0)
    return frames


STILL = Motion(_still)
PROCEDURAL_MOTIONS = {"flap": Motion(_flap, FLAP_SECONDS, is_wingbeat=True), "swim": Motion(_swim, SWIM_SECONDS)}
