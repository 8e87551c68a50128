"""The desktop's own passes, run once to make what the page takes ready-made."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.opengl.context import Context
from flock3d.graphics.birds import BirdPass
from flock3d.graphics.context import headless_context
from flock3d.graphics.frame_uniforms import FrameUniforms
from flock3d.graphics.gl.draw_call import Uniforms
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.gl.textures import bind_textures
from flock3d.graphics.noise import noise_texture
from flock3d.graphics.passes.panorama import PanoramaPass
from flock3d.graphics.passes.scenery import SceneryPass
from flock3d.graphics.passes.shadow_maps import Matrix, ShadowMaps
from flock3d.graphics.quality import MEDIUM
from flock3d.graphics.stage.stage import Stage
from flock3d.graphics.view import View
from flock3d.scene.creatures.creature import Creature
from flock3d.scene.world.world import World

SHADOW_MAP_SIZE = 1024  # texels a side


class Shadows(NamedTuple):
    """Those of the scenery. The page draws their map itself, since that is smaller than sending it."""

    values: dict[str, ArrayLike]  # of their uniform block
    to_map: Matrix  # from the world
    contact_shade: NDArray[np.float32]
    bounds: tuple[float, ...]  # on the ground


class Baker:
    def __init__(self, gl: Context) -> None:
        programs = ProgramCache(gl)
        self._frame_uniforms = FrameUniforms(gl)
        self._noise = noise_texture(gl)
        self._panorama = PanoramaPass(gl, programs)
        self._scenery = SceneryPass(gl, programs)
        self._shadow_maps = ShadowMaps(gl)
        self._birds = BirdPass(gl, programs)

    def panorama(self, stage: Stage, view: View, defines: Defines) -> NDArray[np.uint8]:
        """Lit and graded, as premultiplied RGBA from the bottom row up."""
        self._frame_uniforms.bind(stage, view, 0)
        bind_textures({"noise": self._noise})
        return self._panorama.graded_pixels(stage, defines)

    def shadows(self, world: World, stage: Stage, view: View) -> Shadows | None:
        """None if there is no scenery."""
        scenery, maps = self._scenery, self._shadow_maps
        scenery.prepare(world, 0, view.camera, view.size[1], MEDIUM)
        scenery.update_shadows(maps, stage.light.to_light, SHADOW_MAP_SIZE)
        if scenery.is_empty or not scenery.contact_shade:
            return None
        # The page has no map of the birds. Every point falls on its border, where nothing is in shadow.
        to_map = maps.scenery.matrix.copy()
        values = maps.values | {"to_scenery_map": to_map.T, "to_bird_map": np.zeros((4, 4))}
        return Shadows(values, to_map, scenery.contact_shade.visibility, scenery.ground_shadow_bounds)

    def measure(self, creature: Creature) -> tuple[Uniforms, NDArray[Any]]:
        """The uniforms that depend only on it, and its silhouettes."""
        self._birds.load(creature)
        return self._birds.uniforms, self._birds.silhouettes


@cache
def baker() -> Baker:
    """All pages share one, so that a script that makes many holds the memory of one."""
    return Baker(headless_context())
