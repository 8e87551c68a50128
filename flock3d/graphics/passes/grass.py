"""Blades of grass, reeds or weed round the camera, at high quality."""

import moderngl
import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.programs import Defines, Drawing, Shaders, Size, refill
from flock3d.scene.camera.orbit import Camera

# The side of a tile, a blade's usual height, and how far off the last are seen, in m.
GROWTH = {"meadow": (3.0, 0.27, 48.0), "marsh": (11.0, 2.1, 170.0), "sea": (6.0, 1.1, 60.0)}
MOST_BLADES = 8192  # in a tile
BLADES_A_PIXEL = 7  # in a tile, for each of the picture's height
SPARSER = 4 ** np.arange(4)  # the levels of detail
BLADE = np.array([0, 1, 2, 1, 3, 2, 2, 3, 4])


class Grass:
    def __init__(self, gl: Context, shaders: Shaders) -> None:
        faces = gl.buffer((5 * np.arange(MOST_BLADES)[:, None] + BLADE).astype(np.uint32))
        self._tiles = [gl.buffer(reserve=8, dynamic=True) for _ in SPARSER]
        self._blades = [
            Drawing(shaders, "landscape/grass", "landscape/grass", (each, "/i", {"in_tile": 2}), faces)
            for each in self._tiles
        ]

    def draw(self, stage: str, camera: Camera, size: Size, defines: Defines) -> None:
        (side, height, reach), aspect = GROWTH[stage], size[0] / size[1]
        most = int(np.clip(BLADES_A_PIXEL * size[1], SPARSER[-1], MOST_BLADES))
        steps = np.arange(-reach // side, reach // side + 2)
        tiles = np.floor(camera.eye[::2] / side) + np.stack(np.meshgrid(steps, steps), axis=2).reshape(-1, 2)
        offsets = np.insert((tiles + 0.5) * side, 1, 0, axis=1) - camera.eye
        right, up, ahead = camera.axes @ offsets.T
        room = 1.5 * (side + height)
        is_seen = abs(right) < ahead * camera.spread * aspect + room * (1 + camera.spread * aspect)
        is_seen &= abs(up) < ahead * camera.spread + room * (1 + camera.spread)
        nearest = np.hypot((np.hypot(*offsets.T[::2]) - 0.71 * side).clip(0), offsets[:, 1])
        # As blade.vert thins them.
        levels = np.searchsorted(SPARSER, np.maximum(nearest / side, 1) ** 1.5, side="right") - 1
        for level, (buffer, blades) in enumerate(zip(self._tiles, self._blades, strict=True)):
            if len(own := tiles[is_seen & (nearest < reach) & (levels == level)]):
                refill(buffer, own.astype(np.float32))
                corners = len(BLADE) * (most // SPARSER[level])
                blades.render(defines, moderngl.TRIANGLES, corners, len(own), growth=GROWTH[stage], most=most)
