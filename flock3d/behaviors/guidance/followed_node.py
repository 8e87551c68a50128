"""A point that follows a node of a glTF file, as the goal's and the scare's may."""

from typing import Any

from flock3d.behaviors.bird import Bird
from flock3d.core.declarations import setting
from flock3d.engine.values import Vector


def follow_setting(**meta: Any) -> Any:
    help = (
        'An animated node to follow in place of the position, as "file.glb#Node". '
        "If that file is one of the meshes, the node is placed and timed with it."
    )
    return setting("", help, is_path=True, has_node=True, in_panel=False, change="world", **meta)


def followed_position(bird: Bird, follow: str, position: Vector) -> Vector:
    return bird.context.now.animated[follow].at(0).position if follow else position
