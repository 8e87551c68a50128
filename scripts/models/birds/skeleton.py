"""A bird's skeleton, how it skins a part, and mirroring its left side to make the right."""

from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from flock3d.scene.world.perches import STANDING_HEIGHT
from scripts.models.birds.anatomy import NECK, Species
from scripts.models.model import Array, Bone, BonePose, Part, Point, Pose

# The left joints, in wingspans.
SHOULDER = (0.04, 0.025, 0.06)
WRIST = (0.21, 0.02, 0.085)
FOOT = (0.017, 0.0045 - STANDING_HEIGHT, 0.0)


def skeleton(bird: Species) -> dict[str, Bone]:
    """The feet are children of the root, so that they stay on the perch as the body moves."""
    neck = bird.body[NECK][0]
    spine = {
        "root": Bone(None, (0, 0, 0)),
        "body": Bone("root", (0, 0, 0)),
        "neck": Bone("body", (0, 0.012, neck - 0.025)),
        "head": Bone("neck", (0, 0.02, neck + 0.012)),
        "tail": Bone("body", (0, 0.008, -0.11)),
    }
    left = {
        "left arm": Bone("body", SHOULDER),
        "left hand": Bone("left arm", WRIST),
        "left foot": Bone("root", FOOT),
    }
    right = {_right(name): Bone(_right(str(parent)), _mirror_point(joint)) for name, (parent, joint) in left.items()}
    return spine | left | right


def unskin(posed: Array, part: Part, bones: dict[str, Bone], pose: Pose) -> Array:
    """The points in the bind pose, (V, 3), that a part's skin weights take to `posed` in a pose."""
    transforms: dict[str | None, Array] = {None: np.eye(4)}
    for name, (parent, joint) in bones.items():
        rotation, translation, scale = pose.bones.get(name, BonePose())
        local = np.eye(4)
        local[:3, :3] = Rotation.from_euler("xyz", rotation, degrees=True).as_matrix() * scale
        local[:3, 3] = np.add(joint, translation) - local[:3, :3] @ joint
        transforms[name] = transforms[parent] @ local
    blended = np.zeros((len(posed), 4, 4))
    for name, weights in part.weights.items():
        blended += np.multiply.outer(weights, transforms[name])
    return np.linalg.solve(blended[:, :3, :3], (posed - blended[:, :3, 3])[..., None])[..., 0]


def mirror_part(part: Part) -> Part:
    return replace(
        part,
        positions=part.positions * (-1, 1, 1),
        faces=part.faces[:, ::-1],
        normals=None if part.normals is None else part.normals * (-1, 1, 1),
        weights={_right(bone): weight for bone, weight in part.weights.items()},
        morphs={name: positions * (-1, 1, 1) for name, positions in part.morphs.items()},
    )


def symmetric(bones: dict[str, BonePose]) -> dict[str, BonePose]:
    """Add the mirror image of each left bone's pose, unless the right bone has its own."""
    right = {
        _right(name): BonePose((x, -y, -z), _mirror_point(translation), scale)
        for name, ((x, y, z), translation, scale) in bones.items()
        if name.startswith("left")
    }
    return right | bones


def _right(name: str) -> str:
    return name.replace("left", "right")


def _mirror_point(point: Point) -> Point:
    return (-point[0], point[1], point[2])
