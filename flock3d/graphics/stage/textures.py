"""The baked stages' textures, which every renderer of a context shares. Each is loaded when it is first needed."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.textures import Textures, image_texture
from flock3d.graphics.stage.baked import read_baked


class StageTextures:
    def __init__(self, gl: Context) -> None:
        self._gl = gl
        self.loaded: dict[tuple[str, str, int], moderngl.Texture] = {}  # by stage, image and level

    def panoramas(self, stage: str, files: dict[str, str], level: int) -> Textures:
        """`files` has the name of the image for each sampler. Those that are new are decoded side by side."""
        missing = [file for file in files.values() if (stage, file, level) not in self.loaded]
        with ThreadPoolExecutor() as pool:
            for file, image in zip(missing, pool.map(partial(read_baked, stage, level=level), missing), strict=True):
                texture = self.loaded[stage, file, level] = image_texture(self._gl, image)
                texture.repeat_y = False
        return {sampler: self.loaded[stage, file, level] for sampler, file in files.items()}

    def tile(self, stage: str, file: str) -> moderngl.Texture:
        """A map of the live ground, with the stage's growth in alpha if it is "ground_albedo"."""
        if (stage, file, 0) not in self.loaded:
            image = read_baked(stage, file)
            if file == "ground_albedo":
                image.putalpha(Image.fromarray(growth_map(stage)))
            texture = self.loaded[stage, file, 0] = image_texture(self._gl, image)
            texture.build_mipmaps()
        return self.loaded[stage, file, 0]


@cache
def stage_textures(gl: Context) -> StageTextures:
    return StageTextures(gl)


@cache
def growth_map(stage: str) -> NDArray[np.uint8]:
    """How well plants grow over the ground's tile, from 0 to 255. Rows go along z."""
    return np.asarray(read_baked(stage, "ground_growth"))
