"""The picture's part of the payload."""

from typing import Any

from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame


def picture_content(scene: Scene, frame: Frame) -> dict[str, Any]:
    return {"size": scene.world.size}
