"""A camera together with the size of its image, seen directly or in the water's mirror."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.geometry.vectors import Mask, Rows
from flock3d.graphics.canvas import Size
from flock3d.scene.camera.orbit import Camera, Point


@dataclass(frozen=True, eq=False)
class View:
    camera: Camera
    size: Size
    aspect: float  # of the final picture, which rounding the size may not have kept
    is_mirrored: bool = False  # in the plane y = 0

    @cached_property
    def eye(self) -> Point:
        eye: Point = self.camera.eye * self._mirror[:3]
        return eye

    @cached_property
    def matrix(self) -> NDArray[np.float32]:
        """(4, 4), from offsets from the eye, as row vectors, to clip space."""
        view, projection = self.camera.matrices(self.aspect)
        matrix: NDArray[np.float32] = self._mirror[:, None] * (view @ projection)
        return matrix

    @property
    def focal_length(self) -> float:
        """Pixels."""
        return self.size[1] / (2 * self.camera.tan_half_fov)

    def may_see(self, centers: Rows, radii: ArrayLike) -> Mask:
        """Which spheres, (N, 3) and (N,) m, may be in the picture."""
        clip = (centers - self.eye) @ self.matrix[:3]
        margins = np.multiply.outer(radii, 1 + np.linalg.norm(self.matrix[:3, :2], axis=0))
        may_see: Mask = (abs(clip[:, :2]) < clip[:, 3:] + margins).all(axis=1)
        return may_see

    @property
    def _mirror(self) -> NDArray[np.float32]:
        return np.array([1, -1 if self.is_mirrored else 1, 1, 1], np.float32)
