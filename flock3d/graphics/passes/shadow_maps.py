"""Maps of depth as the sun sees it, which `shaders/shadows.glsl` reads."""

from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.vectors import Rows
from flock3d.graphics.gl.programs import BLOCKS, UNITS, release
from flock3d.scene.camera.orbit import Point

LOWEST_SUN = 0.25  # as in on_ground of stage.glsl
BORDER = 1.08  # times the room that its casters need, since its rim is faded out

Matrix = NDArray[Any]  # (4, 4), for columns


def lifted(to_light: Point) -> Point:
    """The way that shadows are cast."""
    way: Point = np.array([to_light[0], max(to_light[1], LOWEST_SUN), to_light[2]])
    return way / float(np.linalg.norm(way))


class ShadowMap:
    def __init__(self, gl: Context, unit: int) -> None:
        self._gl, self._unit, self._size = gl, unit, 0
        self._make(1)
        self.matrix: Matrix = np.eye(4)  # from the world, to 0 to 1 along each side and in depth
        self.texel = 1.0  # m

    def draw(
        self, size: int, points: Rows, to_light: Point, cast: Callable[[Matrix], None], sunward: float = 0
    ) -> None:
        """It takes in some points, and so many metres more toward the sun."""
        if size != self._size:
            stale = (self._target, self._depths)
            self._make(size)
            release(*stale)
        ahead = -lifted(to_light)
        right = np.cross(ahead, (0.0, 1e-3, 1.0) if ahead[1] < -0.999 else (0.0, 1.0, 0.0))
        axes = np.array([right, np.cross(right, ahead), ahead])
        axes /= np.linalg.norm(axes, axis=1, keepdims=True)
        low, high = (end(points @ axes.T, axis=0) for end in (np.min, np.max))
        low[2] -= sunward
        sides = BORDER * (high - low) + 1e-3 * np.ptp(points, axis=0).max() + 1e-6
        # It moves by whole texels, or the shadows' edges would crawl.
        corner = np.rint((low + high - sides) / 2 * size / sides) * sides / size
        self.matrix[:3], self.texel = np.column_stack([axes, -corner]) / sides[:, None], float(sides[:2].max()) / size
        self._target.use()
        self._target.clear()
        self._gl.enable_only(moderngl.DEPTH_TEST)
        cast(self.matrix)

    def use(self) -> None:
        self._depths.use(self._unit)

    @property
    def blur(self) -> float:
        return 1 / self._size

    def _make(self, size: int) -> None:
        self._size, self._depths = size, self._gl.depth_texture((size, size))
        self._depths.compare_func = "<="
        self._depths.repeat_x = self._depths.repeat_y = False
        self._target = self._gl.framebuffer(depth_attachment=self._depths)


class Shadows:
    def __init__(self, gl: Context) -> None:
        self.of_scenery, self.of_birds = ShadowMap(gl, UNITS["scenery_map"]), ShadowMap(gl, UNITS["bird_map"])
        self._block = gl.buffer(reserve=9 * 16, dynamic=True)

    def use(self) -> None:
        maps = (self.of_scenery, self.of_birds)
        sizes = [each.texel for each in maps] + [each.blur for each in maps]
        self._block.write(np.ascontiguousarray(np.vstack([*(each.matrix.T for each in maps), sizes]), np.float32))
        self._block.bind_to_uniform_block(BLOCKS["Shadows"])
        for each in maps:
            each.use()


def corners_of(bounds: NDArray[Any]) -> Rows:
    """(8, 3), of a box given as low and high, (3, 2)."""
    return np.where(np.arange(8)[:, None] & [1, 2, 4], bounds[:, 1], bounds[:, 0])
