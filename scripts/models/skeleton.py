"""A bird's bones."""

from dataclasses import replace

from flock3d.scene.world.perches import STANDING_HEIGHT
from scripts.models.glb import Bone, Move, Part, Point
from scripts.models.species import Species

SHOULDER, WRIST, ANKLE = (0.04, 0.025, 0.06), (0.21, 0.02, 0.085), (0.023, 0.004 - STANDING_HEIGHT, 0.0)


def skeleton(bird: Species) -> dict[str, Bone]:
    """The feet do not hang from the body, so that they stay on the perch as it moves."""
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
    return (
        spine
        | left
        | {_right(name): Bone(_right(str(parent)), _across(joint)) for name, (parent, joint) in left.items()}
    )


def mirrored(part: Part) -> Part:
    return replace(
        part,
        positions=part.positions * (-1, 1, 1),
        faces=part.faces[:, ::-1],
        bones={_right(name): pull for name, pull in part.bones.items()},
        morphs={name: shape * (-1, 1, 1) for name, shape in part.morphs.items()},
    )


def on_both_sides(moves: dict[str, Move]) -> dict[str, Move]:
    right = {
        _right(name): Move((x, -y, -z), _across(shift), scale)
        for name, ((x, y, z), shift, scale) in moves.items()
        if name.startswith("left")
    }
    return right | moves


def _right(name: str) -> str:
    return name.replace("left", "right")


def _across(point: Point) -> Point:
    return (-point[0], point[1], point[2])
