"""The record of a bird at two moments, from which `shaders/aovs/birds.glsl` draws its AOVs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.graphics.aovs import MAX_ID
from flock3d.graphics.appearance import drawn_spans
from flock3d.graphics.gl.buffers import interleave
from flock3d.scene.creatures.creature import clip_traits, gaits
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds, InterpolatedBirds
from flock3d.sim.frame import Frame

POSE_ATTRIBUTES = ("position_span", "heading_phase", "up_gait")
MOTION_ATTRIBUTES = {
    **{f"in_now_{name}": 4 for name in POSE_ATTRIBUTES},
    **{f"in_later_{name}": 4 for name in POSE_ATTRIBUTES},
    "in_id_trait": 2,
}


def motion_records(birds: Birds, species: Species, frame: Frame, later: Frame) -> NDArray[np.float32]:
    """A row of MOTION_ATTRIBUTES for each bird. One that is gone by the later frame carries straight on."""
    if birds.ids[-1] > MAX_ID:
        raise Flock3DError(f"an EXR holds ids up to {MAX_ID:,} exactly, and a bird here has the id {birds.ids[-1]}")
    poses = _poses(birds, species)
    later_poses = poses.copy()
    later_poses[:, :3] += birds.velocities * (later.time - frame.time)
    survivors = later.species.get(species.name)
    if survivors:
        _, rows, later_rows = np.intersect1d(birds.ids, survivors.ids, assume_unique=True, return_indices=True)
        later_poses[rows] = _poses(survivors, later.scene.all_species.get(species.name, species))[later_rows]
    moves = frame.world.box.minimum_image((later_poses[:, :3] - poses[:, :3]).T).T  # straight on through a seam
    later_poses[:, :3] = poses[:, :3] + moves
    return interleave(poses, later_poses, birds.ids, clip_traits(birds))


def _poses(birds: Birds, species: Species) -> NDArray[Any]:
    """(N, 12), of POSE_ATTRIBUTES, as `shaders/birds/instance.glsl` interpolates them."""
    if isinstance(birds, InterpolatedBirds):
        blended_gaits = gaits(birds.before) + birds.share * (gaits(birds.after) - gaits(birds.before))
    else:
        blended_gaits = gaits(birds)
    spans = drawn_spans(birds, species)
    return np.column_stack([birds.positions, spans, birds.headings, birds.wing_phases, birds.ups, blended_gaits])
