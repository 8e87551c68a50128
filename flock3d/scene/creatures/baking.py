"""Baking a model file into a creature: fitting it to a span of 1, and sampling each gait's motion into frames."""

import logging
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.geometry.mesh import Mesh, posed_normals, transform_mesh
from flock3d.geometry.models.animation import merge_animations
from flock3d.geometry.models.reading import ModelFile
from flock3d.geometry.vectors import Indices, axis_of
from flock3d.scene.creatures.clips import choose_clips
from flock3d.scene.creatures.creature import Clip, Creature, Gait, Piece
from flock3d.scene.creatures.motions import PROCEDURAL_MOTIONS, STILL, Frames, Motion, animation_motion
from flock3d.scene.settings.model import Model
from flock3d.scene.world.perches import STANDING_HEIGHT

MAX_LENGTH = 2.0  # spans; a fish or a fox is scaled by its length, or it would dwarf the birds' spacing
MAX_POSED_VERTICES = 3_000_000  # vertices times frames; each takes 16 bytes on the GPU
MIN_BUDGETED_FRAMES = 8  # of a clip that moves, however heavy the model
MAX_FITTING_FRAMES = 24  # in which the bounds are measured

log = logging.getLogger(__name__)


class _Loop(NamedTuple):
    """Gaits with the same loop share their frames. A perched one is lowered onto the perch, so it is separate."""

    motion: Motion
    is_perched: bool


def bake_creature(file: ModelFile, model: Model) -> Creature:
    motions = _motions_by_gait(file, model)
    is_procedural = bool(model.motion)  # such a motion acts on the fitted mesh, and not on the file's
    transform = _fitting_transform(file, model, STILL if is_procedural else motions[Gait.FLY])
    loop_by_gait = [_Loop(motions[gait], gait >= Gait.PERCH) for gait in Gait]
    loops = list(dict.fromkeys(loop_by_gait))
    counts = _frame_counts(loops, sum(len(mesh.positions) for mesh in file.levels[0]))

    def sample(mesh: Mesh, motion: Motion, count: int) -> Frames:
        phases = np.arange(count) / count
        if is_procedural:
            return motion.pose(transform_mesh(mesh, transform), phases)
        frames: Frames = motion.pose(mesh, phases) @ transform[:, :3].T + transform[:, 3]
        return frames

    frames_by_mesh: dict[Mesh, list[Frames]] = {mesh: [] for level in file.levels for mesh in level}
    for loop, count in zip(loops, counts, strict=True):
        sampled = {mesh: sample(mesh, loop.motion, count) for mesh in frames_by_mesh}
        if loop.is_perched and not file.is_fitted:
            lowest = min(sampled[mesh][:, 0, 1].min() for mesh in file.levels[0])
            for frames in sampled.values():
                frames[..., 1] -= lowest + STANDING_HEIGHT
        for mesh, frames in sampled.items():
            frames_by_mesh[mesh].append(frames)

    firsts = counts.cumsum() - counts
    clips = []
    for loop in loop_by_gait:
        index = loops.index(loop)
        motion = loop.motion
        follows_effort = not loop.is_perched and motion in (motions[Gait.FLY], motions[Gait.LAND])
        clips.append(Clip(int(firsts[index]), int(counts[index]), motion.seconds, motion.is_wingbeat, follows_effort))

    def with_frames(mesh: Mesh) -> Piece:
        return _with_frames(transform_mesh(mesh, transform), frames_by_mesh[mesh], clips[Gait.GLIDE].first)

    levels = tuple(tuple(map(with_frames, level)) for level in file.levels)
    return Creature(levels, tuple(clips), has_feathers=motions[Gait.FLY].is_wingbeat)


def _frame_counts(loops: list[_Loop], vertex_count: int) -> Indices:
    """The ideal counts, scaled down together if they would exceed the budget."""
    ideal = np.array([loop.motion.ideal_frame_count for loop in loops])
    scale = MAX_POSED_VERTICES / vertex_count / ideal.sum()
    counts: Indices = np.clip((ideal * scale).astype(int), np.minimum(ideal, MIN_BUDGETED_FRAMES), ideal)
    return counts


def _motions_by_gait(file: ModelFile, model: Model) -> dict[Gait, Motion]:
    """A gait that has no motion of its own falls back on that of its neighbour."""
    if model.motion:
        moving = PROCEDURAL_MOTIONS[model.motion]
        own = {Gait.FLY: moving, Gait.GLIDE: STILL if model.motion == "flap" else moving, Gait.PERCH: STILL}
    else:
        own = _file_motions(file, model)
    fly = own.get(Gait.FLY, STILL)
    glide = own.get(Gait.GLIDE, fly)
    first_frame_of_fly = Motion(fly.pose) if fly.seconds else fly
    perch = own.get(Gait.PERCH, first_frame_of_fly)
    fallbacks = {
        Gait.DIVE: glide,
        Gait.GLIDE: glide,
        Gait.FLY: fly,
        Gait.LAND: fly,
        Gait.PERCH: perch,
        Gait.CROUCH: perch,
    }
    return fallbacks | own


def _file_motions(file: ModelFile, model: Model) -> dict[Gait, Motion]:
    animations = file.rig.animations if file.rig else {}
    given = dict(model.clips)
    try:
        chosen = choose_clips(animations, given)
    except Flock3DError as error:
        raise Flock3DError(f"{file.path.name}: {error}") from None
    if file.rig is None:
        return {}
    guesses = [
        " with ".join(f'"{name}"' for name in names) + f" to {gait.name.lower()}"
        for gait, names in chosen.items()
        if not given.get(gait.name.lower())
    ]
    if guesses and not file.is_fitted:
        log.warning("%s plays %s. To choose others, set the model's clips.", file.path.name, ", ".join(guesses))
    # Gaits that play the same clips get the same motion, and so share its frames.
    motions = {
        names: animation_motion(file.rig, merge_animations([animations[name] for name in names]))
        for names in set(chosen.values())
    }
    return {gait: motions[names] for gait, names in chosen.items()}


def _fitting_transform(file: ModelFile, model: Model, flight: Motion) -> NDArray[Any]:
    """From the file's space to the creature's, (3, 4). It centres and scales the bounds of the whole flight cycle."""
    forward, up = axis_of(model.forward), axis_of(model.up)
    transform = np.eye(3, 4)
    transform[:, :3] = [np.cross(up, forward), up, forward]
    if file.is_fitted:
        return transform
    count = flight.ideal_frame_count
    phases = np.linspace(0, 1, count, endpoint=False)[:: count // MAX_FITTING_FRAMES + 1]
    points = np.vstack([flight.pose(mesh, phases).reshape(-1, 3) for mesh in file.levels[0]]) @ transform[:, :3].T
    sides = np.ptp(points, axis=0)
    if not 1e-12 < sides.max() < 1e30:
        raise Flock3DError(f"cannot use the model {file.path}: its clip shrinks it to nothing, or makes it infinite")
    transform[:, 3] = -(points.min(axis=0) + sides / 2)
    return transform / float(max(sides[0], sides.max() / MAX_LENGTH))


def _with_frames(mesh: Mesh, loops: list[Frames], glide_frame: int) -> Piece:
    poses = np.nan_to_num(np.concatenate(loops, axis=1, dtype=np.float32))
    normals = posed_normals(mesh, poses)
    gliding = replace(mesh, positions=poses[:, glide_frame], normals=normals[:, glide_frame])
    return Piece(**vars(gliding), poses=poses, pose_normals=normals)
