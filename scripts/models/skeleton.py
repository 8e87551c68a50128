"""A bird's skeleton, and mirroring its left side to make the right."""

from dataclasses import replace

from flock3d.scene.world.perches import STANDING_HEIGHT
from scripts.models.model import Bone, BonePose, Part, Point
from scripts.models.species import Species

# The left joints, in wingspans.
SHOULDER = (0.04, 0.025, 0.06)
WRIST = (0.21, 0.02, 0.085)
ANKLE = (0.023, 0.004 - STANDING_HEIGHT, 0.0)


def skeleton(bird: Species) -> dict[str, Bone]:
    """The feet are children of the root, so that they stay on the perch as the body moves."""
    spine = {
        "root": Bone(None, (0, 0, 0)),
        "body": Bone("root", (0, 0, 0)),
        "neck": Bone("body", (0, 0.012, bird.neck - 0.025)),
        "head": Bone("neck", (0, 0.02, bird.neck + 0.012)),
        "tail": Bone("body", (0, 0.008, -0.11)),
    }
    left = {
        "left arm": Bone("body", SHOULDER),
        "left hand": Bone("left arm", WRIST),
        "left foot": Bone("root", ANKLE),
    }
    right = {_right(name): Bone(_right(str(parent)), _mirror_point(joint)) for name, (parent, joint) in left.items()}
    return spine | left | right


def mirror_part(part: Part) -> Part:
    return replace(
        part,
        positions=part.positions * (-1, 1, 1),
        faces=part.faces[:, ::-1],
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
