"""A picture's place in the window, and what lies under the pointer there."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from imgui_bundle import imgui
from numpy.typing import ArrayLike, NDArray

from flock3d.geometry.vectors import Scalars
from flock3d.graphics.gl import Size
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.scene.world.box import Box


@dataclass(frozen=True, eq=False)
class View:
    """In the pointer's units. Places in it are from its middle, right and up, in half heights."""

    left: float
    size: Size
    camera: Camera

    @property
    def pointer(self) -> NDArray[Any]:
        at = imgui.get_io().mouse_pos
        return np.array([(2 * (at.x - self.left) - self.size[0]) / self.size[1], 1 - 2 * at.y / self.size[1]])

    def from_pointer(self, points: ArrayLike, radii: ArrayLike = 0) -> Scalars:
        """How far outside each ball's outline the pointer is, (N,); infinite for those behind the camera."""
        places, depths = self.camera.project(points)
        seen_radii = np.asarray(radii) / (np.maximum(depths, 1e-6) * self.camera.spread)
        gaps = np.linalg.norm(places - self.pointer, axis=1) - seen_radii
        return np.where(depths > 0, gaps * self.size[1] / 2, np.inf)

    def as_deep_as(self, point: ArrayLike, place: ArrayLike) -> Point:
        """What is seen at a place, at the depth of another point."""
        camera = self.camera
        ray = camera.ray(place)
        seen: Point = camera.eye + ray * ((point - camera.eye) @ camera.axes[2]) / (ray @ camera.axes[2])
        return seen

    def on_level(self, height: float, place: ArrayLike, box: Box) -> Point:
        """What is seen at a place, on a level plane. Beyond the box, it is at the box's edge, in the same line."""
        eye, ray = self.camera.eye, self.camera.ray(place)
        ray = np.where(abs(ray) < 1e-9, 1e-9, ray)
        low, high = box.low[:, 0], box.high[:, 0]
        crossings = np.sort([(low - eye) / ray, (high - eye) / ray], axis=0)[:, ::2]
        enters, leaves = max(crossings[0].max(), 0), crossings[1].min()
        along = (height - eye[1]) / ray[1]
        along = along if along > 0 else max(leaves, enters)
        along = min(max(along, enters), leaves) if enters <= leaves else along
        x, _, z = (eye + along * ray).clip(low, high)
        return np.array([x, height, z])
