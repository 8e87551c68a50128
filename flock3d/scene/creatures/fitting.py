"""Making a creature of what a model file holds: its size, its place and its frames."""

import logging
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.geometry.mesh import Mesh, carried_normals, placed
from flock3d.geometry.models.reading import ModelFile
from flock3d.geometry.models.rig import together
from flock3d.geometry.vectors import Scalars, axis_of
from flock3d.scene.creatures.clips import MOTIONS, STILL, Frames, Motion, chosen_clips, played
from flock3d.scene.creatures.creature import Clip, Creature, Gait, Piece
from flock3d.scene.settings.flight import Model
from flock3d.scene.world.perches import STANDING_HEIGHT

LONGEST = 2.0  # spans; a fish or a fox is scaled by its length, or it would dwarf the birds' spacing
MOST_POSED = 3_000_000  # vertices times frames; each takes 16 bytes on the GPU
FEWEST_FRAMES = 8  # of a clip that moves, however heavy the model

log = logging.getLogger(__name__)


def creature_of(file: ModelFile, model: Model) -> Creature:
    motions = _motions(file, model)
    is_made_up = bool(model.motion)  # so it moves the fitted model, and not the file's
    placement = _placement(file, model, STILL if is_made_up else motions[Gait.FLY])
    # Sitting, a model from elsewhere is lowered onto its perch, so those frames are its own.
    keys = [(motions[gait], gait >= Gait.PERCH) for gait in Gait]
    loops = list(dict.fromkeys(keys))
    wanted = np.array([motion.frames_wanted for motion, _ in loops])
    room = MOST_POSED / sum(len(mesh.positions) for mesh in file.levels[0]) / wanted.sum()
    counts = np.clip((wanted * room).astype(int), np.minimum(wanted, FEWEST_FRAMES), wanted)

    def frames_of(mesh: Mesh) -> list[Frames]:
        shares = [(motion, np.arange(count) / count) for (motion, _), count in zip(loops, counts, strict=True)]
        if is_made_up:
            return [motion.pose(placed(mesh, placement), each) for motion, each in shares]
        return [motion.pose(mesh, each) @ placement[:, :3].T + placement[:, 3] for motion, each in shares]

    frames = [[frames_of(mesh) for mesh in level] for level in file.levels]
    for index, (_, sits) in enumerate(loops):
        if sits and not file.is_fitted:
            drop = min(each[index][:, 0, 1].min() for each in frames[0]) + STANDING_HEIGHT
            for each in (each for level in frames for each in level):
                each[index][..., 1] -= drop
    firsts, efforts = counts.cumsum() - counts, (motions[Gait.FLY], motions[Gait.LAND])
    clips = [
        Clip(int(firsts[loop]), int(counts[loop]), motion.seconds, motion.is_wingbeat, motion in efforts and not sits)
        for loop, (motion, sits) in zip(map(loops.index, keys), keys, strict=True)
    ]
    levels = tuple(
        tuple(_piece(placed(mesh, placement), each, clips[Gait.GLIDE].first) for mesh, each in zip(*level, strict=True))
        for level in zip(file.levels, frames, strict=True)
    )
    return Creature(levels, tuple(clips), motions[Gait.FLY].is_wingbeat)


def _motions(file: ModelFile, model: Model) -> dict[Gait, Motion]:
    """A gait that has no clip takes that of its neighbour."""
    if model.motion:
        moving = MOTIONS[model.motion]
        found = {Gait.FLY: moving, Gait.GLIDE: STILL if model.motion == "flap" else moving, Gait.PERCH: STILL}
    else:
        found = _clips_of(file, model)
    fly = found.get(Gait.FLY, STILL)
    glide = found.get(Gait.GLIDE, fly)
    perch = found.get(Gait.PERCH, Motion(fly.pose) if fly.seconds else fly)
    return dict(zip(Gait, (glide, glide, fly, fly, perch, perch), strict=True)) | found


def _clips_of(file: ModelFile, model: Model) -> dict[Gait, Motion]:
    animations, given = file.rig.animations if file.rig else {}, dict(model.clips)
    try:
        chosen = chosen_clips(animations, given)
    except Flock3DError as error:
        raise Flock3DError(f"{file.path.name}: {error}") from None
    guesses = [
        " with ".join(f'"{name}"' for name in names) + f" to {gait.name.lower()}"
        for gait, names in chosen.items()
        if not given.get(gait.name.lower())
    ]
    if guesses and not file.is_fitted:
        log.warning("%s plays %s. The model's clips can name others.", file.path.name, ", ".join(guesses))
    merged = {names: together([animations[name] for name in names]) for names in chosen.values()}
    motions = {names: played(file.rig, animation) for names, animation in merged.items() if file.rig}
    return {gait: motions[names] for gait, names in chosen.items()}


def _placement(file: ModelFile, model: Model, flight: Motion) -> NDArray[Any]:
    """(3, 4), from the file's space to the creature's. It goes by all the room that the model takes in flight."""
    placement, forward, up = np.eye(3, 4), axis_of(model.forward), axis_of(model.up)
    placement[:, :3] = [np.cross(up, forward), up, forward]
    if file.is_fitted:
        return placement
    shares: Scalars = np.linspace(0, 1, flight.frames_wanted, endpoint=False)[:: flight.frames_wanted // 24 + 1]
    points = np.vstack([flight.pose(mesh, shares).reshape(-1, 3) for mesh in file.levels[0]]) @ placement[:, :3].T
    low, sides = points.min(axis=0), np.ptp(points, axis=0)
    if not 1e-12 < sides.max() < 1e30:
        raise Flock3DError(f"cannot use the model {file.path}: its clip shrinks it to nothing, or makes it boundless")
    placement[:, 3] = -(low + sides / 2)
    return placement / float(max(sides[0], sides.max() / LONGEST))


def _piece(mesh: Mesh, loops: list[Frames], gliding: int) -> Piece:
    """Its own positions become those of its glide, which stands for it from afar."""
    poses = np.nan_to_num(np.concatenate(loops, axis=1, dtype=np.float32))
    normals = carried_normals(mesh, poses)
    glide = replace(mesh, positions=poses[:, gliding], normals=normals[:, gliding])
    return Piece(**vars(glide), poses=poses, pose_normals=normals)
