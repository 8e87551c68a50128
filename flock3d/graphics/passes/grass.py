"""Blades of grass, reeds or seaweed in square tiles around the camera. Drawn only at high quality."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.vectors import Indices
from flock3d.graphics.canvas import Size
from flock3d.graphics.gl.buffers import VertexStream, upload
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.scene.camera.orbit import Camera


class Grass(NamedTuple):
    """In metres. The names are those of the shader's uniforms."""

    tile_size: float
    blade_height: float
    draw_distance: float


GRASS = {"meadow": Grass(3.0, 0.27, 48.0), "marsh": Grass(11.0, 2.1, 170.0), "sea": Grass(6.0, 1.1, 60.0)}
MAX_BLADES = 8192  # in a tile
BLADES_PER_PIXEL = 7  # in a tile, for each pixel of the image's height
LOD_THINNING = 4 ** np.arange(4)  # each level of detail draws one blade in so many
BLADE_VERTICES = 5
BLADE_INDICES = np.array([0, 1, 2, 1, 3, 2, 2, 3, 4])


class GrassPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        indices = gl.buffer((BLADE_VERTICES * np.arange(MAX_BLADES)[:, None] + BLADE_INDICES).astype(np.uint32))
        self._tile_buffers = [gl.buffer(reserve=8, dynamic=True) for _ in LOD_THINNING]
        self._calls = [
            DrawCall(programs, "landscape/grass", VertexStream(buffer, {"in_tile": 2}, per_instance=True), indices)
            for buffer in self._tile_buffers
        ]

    def draw(self, stage: str, camera: Camera, size: Size, defines: Defines) -> None:
        width, height = size
        grass = GRASS[stage]
        blade_count = int(np.clip(BLADES_PER_PIXEL * height, LOD_THINNING[-1], MAX_BLADES))
        uniforms = {**grass._asdict(), "blade_count": blade_count}
        tiles, lods = _visible_tiles(grass, camera, width / height)
        for lod, thinning in enumerate(LOD_THINNING):
            lod_tiles = tiles[lods == lod]
            if len(lod_tiles):
                upload(self._tile_buffers[lod], lod_tiles)
                vertices = len(BLADE_INDICES) * (blade_count // int(thinning))
                self._calls[lod].draw(defines, uniforms, vertices=vertices, instances=len(lod_tiles))


def _visible_tiles(grass: Grass, camera: Camera, aspect: float) -> tuple[NDArray[np.float32], Indices]:
    """The x and z, in tiles, of each tile in view, (T, 2), and its level of detail, (T,)."""
    tile_size, blade_height, draw_distance = grass
    steps = np.arange(-draw_distance // tile_size, draw_distance // tile_size + 2)
    tiles = np.floor(camera.eye[::2] / tile_size) + np.stack(np.meshgrid(steps, steps), axis=2).reshape(-1, 2)
    offsets = np.insert((tiles + 0.5) * tile_size, 1, 0, axis=1) - camera.eye

    right, up, ahead = camera.axes @ offsets.T
    margin = 1.5 * (tile_size + blade_height)
    is_visible = abs(right) < ahead * camera.tan_half_fov * aspect + margin * (1 + camera.tan_half_fov * aspect)
    is_visible &= abs(up) < ahead * camera.tan_half_fov + margin * (1 + camera.tan_half_fov)

    x, y, z = offsets.T
    half_diagonal = 0.71 * tile_size
    nearest_distance = np.hypot((np.hypot(x, z) - half_diagonal).clip(0), y)
    is_visible &= nearest_distance < draw_distance
    thinning = np.maximum(nearest_distance / tile_size, 1) ** 1.5  # 1 / density, as in grass.vert
    lods = np.searchsorted(LOD_THINNING, thinning, side="right") - 1
    return tiles[is_visible].astype(np.float32), lods[is_visible]
