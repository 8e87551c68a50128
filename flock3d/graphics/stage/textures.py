"""The baked stages' textures, which every renderer of a context shares. Each is loaded when it is first needed."""

from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.textures import Textures, image_texture
from flock3d.graphics.stage.baked import read_baked
from flock3d.graphics.stage.scrub_shade import TEXELS, scrub_shade
from flock3d.graphics.stage.stage import Stage

# One stage at full and at half size. A software renderer keeps textures in the process's own memory.
MAX_BYTES = 250e6

Key = tuple[str, str, int]  # a stage, an image and a level


class StageTextures:
    """Beyond MAX_BYTES, those that were used longest ago are released."""

    def __init__(self, gl: Context) -> None:
        self._gl = gl
        self._loaded: OrderedDict[Key, moderngl.Texture] = OrderedDict()  # the last used comes last
        self._scrub_shade = gl.texture((TEXELS, TEXELS), 2)
        self._scrub_shade.repeat_x = self._scrub_shade.repeat_y = False
        self._scrub_shade_pixels: NDArray[np.uint8] | None = None

    @property
    def resident(self) -> list[moderngl.Texture]:
        return [*self._loaded.values(), self._scrub_shade]

    @property
    def byte_count(self) -> int:
        return sum(each.width * each.height * each.components for each in self._loaded.values())

    def panoramas(self, stage: str, files: dict[str, str], level: int) -> Textures:
        """`files` has the name of the image for each sampler. Those that are new are decoded side by side."""
        missing = [file for file in files.values() if not self._used((stage, file, level))]
        with ThreadPoolExecutor() as pool:
            for file, image in zip(missing, pool.map(partial(read_baked, stage, level=level), missing), strict=True):
                self._add((stage, file, level), image).repeat_y = False
        return {sampler: self._loaded[stage, file, level] for sampler, file in files.items()}

    def tile(self, stage: str, file: str) -> moderngl.Texture:
        """A repeating map, with the stage's growth in alpha if it is "ground_albedo"."""
        if not self._used((stage, file, 0)):
            image = read_baked(stage, file)
            if file == "ground_albedo":
                image.putalpha(Image.fromarray(growth_map(stage)))
            self._add((stage, file, 0), image).build_mipmaps()
        return self._loaded[stage, file, 0]

    def ground_maps(self, stage: Stage) -> Textures:
        """The samplers of `ground_maps.glsl`."""
        maps = {"ground": self.tile(stage.name, "ground_albedo")}
        if stage.name == "meadow":
            maps["scrub_shade"] = self._scrub_shade_texture(scrub_shade(stage))
        return maps

    def _scrub_shade_texture(self, pixels: NDArray[np.uint8]) -> moderngl.Texture:
        if pixels is not self._scrub_shade_pixels:
            self._scrub_shade_pixels = pixels
            self._scrub_shade.write(pixels)
        return self._scrub_shade

    def _used(self, key: Key) -> bool:
        """Whether it is loaded. If so, it now counts as the last used."""
        if key in self._loaded:
            self._loaded.move_to_end(key)
        return key in self._loaded

    def _add(self, key: Key, image: Image.Image) -> moderngl.Texture:
        while self.byte_count > MAX_BYTES:
            _, oldest = self._loaded.popitem(last=False)
            oldest.release()
        self._loaded[key] = image_texture(self._gl, image)
        return self._loaded[key]


@cache
def stage_textures(gl: Context) -> StageTextures:
    return StageTextures(gl)


@cache
def growth_map(stage: str) -> NDArray[np.uint8]:
    """How well plants grow over the ground's tile, from 0 to 255. Rows go along z."""
    return np.asarray(read_baked(stage, "ground_growth"))
