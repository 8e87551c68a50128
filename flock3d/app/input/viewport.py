"""A picture's rectangle in the window, and conversions between the pointer and the world."""

from dataclasses import dataclass

import numpy as np
from imgui_bundle import imgui
from numpy.typing import ArrayLike, NDArray

from flock3d.geometry.vectors import Scalars
from flock3d.graphics.canvas import Size
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.scene.world.box import Box

ScreenPoint = NDArray[np.float64]  # (2,) right and up from a viewport's centre, in half its height


@dataclass(frozen=True, eq=False)
class Viewport:
    left: float  # in imgui's units, like `size`
    size: Size
    camera: Camera

    @property
    def pointer(self) -> ScreenPoint:
        mouse = imgui.get_io().mouse_pos
        width, height = self.size
        return np.array([(2 * (mouse.x - self.left) - width) / height, 1 - 2 * mouse.y / height])

    def project(self, point: ArrayLike) -> ScreenPoint:
        screen_points, _ = self.camera.project(np.array([point]))
        projected: ScreenPoint = screen_points[0]
        return projected

    def distances_to_pointer(self, centers: ArrayLike, radii: ArrayLike = 0) -> Scalars:
        """From the outlines of N spheres to the pointer, (N,) in imgui's units; infinite behind the camera."""
        screen_points, depths = self.camera.project(centers)
        screen_radii = np.asarray(radii) / (np.maximum(depths, 1e-6) * self.camera.tan_half_fov)
        distances = np.linalg.norm(screen_points - self.pointer, axis=1) - screen_radii
        return np.where(depths > 0, distances * self.size[1] / 2, np.inf)

    def unproject_at_depth(self, screen_point: ScreenPoint, reference: Point) -> Point:
        """The point seen at `screen_point` that is as deep in the view as `reference`."""
        eye = self.camera.eye
        forward = self.camera.axes[2]
        ray = self.camera.ray(screen_point)
        point: Point = eye + ray * ((reference - eye) @ forward) / (ray @ forward)
        return point

    def unproject_to_plane(self, screen_point: ScreenPoint, height: float, box: Box) -> Point:
        """The point seen at `screen_point` on a horizontal plane, moved along the ray's bearing into the box."""
        eye = self.camera.eye
        ray = self.camera.ray(screen_point)
        ray = np.where(abs(ray) < 1e-9, 1e-9, ray)
        low, high = box.low[:, 0], box.high[:, 0]

        # The slab test, in x and z, gives the stretch of the ray that is over the box.
        near, far = np.sort([(low - eye) / ray, (high - eye) / ray], axis=0)[:, ::2]
        t_enter = max(near.max(), 0)
        t_exit = far.min()

        t = (height - eye[1]) / ray[1]
        if t <= 0:  # the ray points away from the plane
            t = max(t_exit, t_enter)
        if t_enter <= t_exit:
            t = min(max(t, t_enter), t_exit)
        x, _, z = (eye + t * ray).clip(low, high)
        return np.array([x, height, z])
