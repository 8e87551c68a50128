"""Trees, poles and obstacles, and their shadows on the ground."""

import moderngl
import numpy as np

from flock3d.geometry.camera import Camera
from flock3d.geometry.scenery import Surface
from flock3d.graphics.gl import Context, interleaved, layout, program, refill
from flock3d.graphics.stage import to_sun
from flock3d.world.surfaces import surfaces_of
from flock3d.world.world import World

COARSE_UP_TO = 50.0  # pixels of the longest twig
SHADE_MAP_SIZE = 1024
LOWEST_SUN = 0.25  # as in on_ground of stage.glsl


class Scenery:
    """The meshes are rebuilt only when the world changes, and the shadows only when it or the sun does."""

    def __init__(self, gl: Context) -> None:
        self._gl = gl
        self._vertices, self._faces = gl.buffer(reserve=48), gl.buffer(reserve=12)
        widths = {"in_position": 3, "in_normal": 3, "in_color": 4, "in_grain": 2}
        self._solid, self._flattened = (
            gl.vertex_array(built, [layout(built, self._vertices, "", **widths)], self._faces)
            for built in (program(gl, "scenery"), program(gl, "shade_map"))
        )
        self._shade = gl.vertex_array(program(gl, "shade"), [])
        self._shade_map = gl.texture((SHADE_MAP_SIZE,) * 2, 4)
        self._shade_map.repeat_x = self._shade_map.repeat_y = False
        self._shade_target = gl.framebuffer(self._shade_map)
        self._world: World | None = None
        self._hour: float | None = None
        self._points, self._corners, self._coarse_corners = np.zeros((0, 3)), 0, 0

    def prepare(self, world: World, hour: float) -> None:
        """Call before the picture is begun, since it may draw elsewhere."""
        if world is not self._world:
            fine, coarse = (Surface.join(surfaces_of(world, fine).values()) for fine in (True, False))
            surface, self._coarse_corners = Surface.join([fine, coarse]), coarse.faces.size
            refill(self._vertices, interleaved(surface.positions, surface.normals, surface.colors, surface.grain))
            refill(self._faces, np.ascontiguousarray(surface.faces, np.uint32))
            self._world, self._points, self._corners, self._hour = world, coarse.positions, fine.faces.size, None
        if hour != self._hour and self._corners:
            self._hour = hour
            self._map_shadows(hour)

    def draw_shadows(self) -> None:
        if self._corners:
            self._shade_map.use()
            self._shade.render(moderngl.TRIANGLE_STRIP, 4)

    def draw(self, camera: Camera, pixels: float) -> None:
        """`pixels` is the picture's height times the detail. The coarse mesh serves for distant trees."""
        if not (self._world and self._corners):
            return
        starts, ends = self._world.branches.starts[self._world.twigs], self._world.branches.ends[self._world.twigs]
        sizes = np.linalg.norm(ends - starts, axis=1) / (np.linalg.norm(ends - camera.eye, axis=1) + 1e-9)
        if not len(sizes) or sizes.max() * pixels / (2 * camera.spread) > COARSE_UP_TO:
            self._solid.render(vertices=self._corners)
        else:
            self._solid.render(vertices=self._coarse_corners, first=self._corners)

    def _map_shadows(self, hour: float) -> None:
        sun = to_sun(hour)
        flat = self._points[:, ::2] - sun[::2] * self._points[:, 1:2] / max(sun[1], LOWEST_SUN)
        margin = 0.02 * np.ptp(flat, axis=0) + 0.5
        mapped = (*(flat.min(axis=0) - margin), *(flat.max(axis=0) + margin))
        self._flattened.program["mapped"] = self._shade.program["mapped"] = mapped
        # Level 0 is drawn into, and a strict driver calls a target below the base level incomplete.
        self._shade_map.build_mipmaps(base=0, max_level=0)
        self._shade_target.use()
        self._shade_target.clear()
        self._gl.enable_only(moderngl.NOTHING)
        self._flattened.render(vertices=self._corners)
        # Leaving out the finest level softens the edges.
        self._shade_map.build_mipmaps()
        self._shade_map.build_mipmaps(base=1)
