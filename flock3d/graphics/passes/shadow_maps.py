"""Orthographic shadow maps of the sun, which `shaders/common/shadows.glsl` samples."""

from collections.abc import Callable

import moderngl
import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.vectors import Rows
from flock3d.graphics.gl.buffers import release
from flock3d.graphics.gl.programs import TEXTURE_UNITS
from flock3d.graphics.gl.uniform_block import Member, UniformBlock, UniformBuffer
from flock3d.graphics.passes.contact_shade import MAP_SIZE, ContactShade
from flock3d.graphics.quality import Quality
from flock3d.scene.camera.orbit import Camera, Point

Matrix = NDArray[np.float64]  # (4, 4), for column vectors
DrawCasters = Callable[[Matrix], None]  # is given the transform from the world to the map

# These two are shared with the shaders. After a change, run `python -m scripts.shader_headers`.
SHADOW_BLOCK = UniformBlock(
    "ShadowUniforms",
    (
        Member("mat4", "to_scenery_map", "from the world to [0, 1] in x, y and depth"),
        Member("mat4", "to_bird_map"),
        Member("vec2", "contact_shade_corner", "the least x and z of that map, m"),
        Member("float", "contact_shade_size", "m"),
        Member("float", "scenery_texel_size", "m"),
        Member("float", "bird_texel_size"),
        Member("float", "scenery_filter_width", "one texel, in texture coordinates"),
        Member("float", "bird_filter_width"),
    ),
)
MIN_LIGHT_HEIGHT = 0.15  # the y of the direction to the light; a lower sun would cast endless shadows

MIN_MAP_SIZE = 512  # texels a side
MAX_MAP_SIZE = 4096
PADDING = 1.08  # times the casters' extent, because shadows fade out at a map's border
TARGET_RADIUS = 2.0  # half heights of the image, covered around the camera's target
RADIUS_STEP = 1.25


def shadow_map_size(image_height: int, quality: Quality) -> int:
    texels_per_pixel = 3.0 if quality.high_effects else 1.5
    power_of_two = 2 ** round(np.log2(image_height * texels_per_pixel))
    return int(np.clip(power_of_two, MIN_MAP_SIZE, MAX_MAP_SIZE))


def shadow_direction(to_light: Point) -> Point:
    """The unit vector to the light that shadows are cast from."""
    raised: Point = np.array([to_light[0], max(to_light[1], MIN_LIGHT_HEIGHT), to_light[2]])
    return raised / float(np.linalg.norm(raised))


class ShadowMap:
    def __init__(self, gl: Context, texture_unit: int) -> None:
        self._gl = gl
        self._texture_unit = texture_unit
        self._allocate(1)
        self.matrix: Matrix = np.eye(4)  # from the world to [0, 1] in x, y and depth
        self.texel_size = 1.0  # m

    def draw(self, size: int, points: Rows, to_light: Point, draw_casters: DrawCasters, extension: float = 0) -> None:
        """Fit the map around some points, (N, 3), extended by so many metres toward the light, and draw it."""
        if size != self.size:
            stale = (self._framebuffer, self._depths)
            self._allocate(size)
            release(*stale)
        self._fit(points, to_light, extension)
        self._framebuffer.use()
        self._framebuffer.clear()
        self._gl.enable_only(moderngl.DEPTH_TEST)
        draw_casters(self.matrix)

    def draw_around_target(self, size: int, camera: Camera, to_light: Point, draw_casters: DrawCasters) -> None:
        # The radius changes in steps, or else shadows would shimmer as the camera zooms.
        steps = np.ceil(np.log(TARGET_RADIUS * camera.distance * camera.tan_half_fov) / np.log(RADIUS_STEP))
        radius = RADIUS_STEP**steps
        octahedron = np.asarray(camera.target) + radius * np.vstack([np.eye(3), -np.eye(3)]) * 1.3
        self.draw(size, octahedron, to_light, draw_casters, extension=4 * radius)

    def bind(self) -> None:
        self._depths.use(self._texture_unit)

    def _allocate(self, size: int) -> None:
        self.size = size
        self._depths = self._gl.depth_texture((size, size))
        self._depths.compare_func = "<="
        self._depths.repeat_x = self._depths.repeat_y = False
        self._framebuffer = self._gl.framebuffer(depth_attachment=self._depths)

    def _fit(self, points: Rows, to_light: Point, extension: float) -> None:
        ahead = -shadow_direction(to_light)
        is_overhead = ahead[1] < -0.999
        right = np.cross(ahead, (0.0, 1e-3, 1.0) if is_overhead else (0.0, 1.0, 0.0))
        axes = np.array([right, np.cross(right, ahead), ahead])
        axes /= np.linalg.norm(axes, axis=1, keepdims=True)
        in_light_space = points @ axes.T
        low = in_light_space.min(axis=0)
        high = in_light_space.max(axis=0)
        low[2] -= extension
        extent = PADDING * (high - low) + 1e-3 * np.ptp(points, axis=0).max() + 1e-6
        # Snapping to whole texels stops the shadows' edges from crawling.
        corner = np.rint((low + high - extent) / 2 * self.size / extent) * extent / self.size
        self.matrix[:3] = np.column_stack([axes, -corner]) / extent[:, None]
        self.texel_size = float(extent[:2].max()) / self.size


class ShadowMaps:
    """The scenery's map is seldom redrawn. The birds' is redrawn for every frame, and only at high quality."""

    def __init__(self, gl: Context) -> None:
        self.scenery = ShadowMap(gl, TEXTURE_UNITS["scenery_map"])
        self.birds = ShadowMap(gl, TEXTURE_UNITS["bird_map"])
        self._uniforms = UniformBuffer(gl, SHADOW_BLOCK)
        self._shade_texture = gl.texture((MAP_SIZE, MAP_SIZE), 1, dtype="f4")
        self._shade_texture.repeat_x = self._shade_texture.repeat_y = False
        self._shade_corner = np.zeros(2)
        self._shade_size = 1.0

    def set_contact_shade(self, shade: ContactShade) -> None:
        self._shade_texture.write(shade.visibility)
        self._shade_corner, self._shade_size = shade.corner, shade.size

    def bind(self) -> None:
        self._shade_texture.use(TEXTURE_UNITS["contact_shade"])
        self._uniforms.bind(**self.values)
        self.scenery.bind()
        self.birds.bind()

    @property
    def values(self) -> dict[str, ArrayLike]:
        """For each member of SHADOW_BLOCK."""
        return {
            "contact_shade_corner": self._shade_corner,
            "contact_shade_size": self._shade_size,
            "to_scenery_map": self.scenery.matrix.T,
            "to_bird_map": self.birds.matrix.T,
            "scenery_texel_size": self.scenery.texel_size,
            "bird_texel_size": self.birds.texel_size,
            "scenery_filter_width": 1 / self.scenery.size,
            "bird_filter_width": 1 / self.birds.size,
        }
