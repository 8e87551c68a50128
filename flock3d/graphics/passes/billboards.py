"""Distant trees, bushes and reeds, which give the landscape its scale."""

import moderngl
import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.buffers import VertexStream
from flock3d.graphics.gl.draw_call import QUAD_VERTICES, DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.procedural.plant_atlas import ATLAS_SIZE, Plant, atlas_pixels
from flock3d.graphics.procedural.plant_placement import place_plants

QUAD_INDICES = [0, 1, 2, 2, 1, 3]


class BillboardPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._programs = programs
        self._atlas = gl.texture(ATLAS_SIZE, 4, atlas_pixels())
        self._atlas.build_mipmaps(max_level=6)
        self._atlas.repeat_x = self._atlas.repeat_y = False
        self._by_stage: dict[str, DrawCall] = {}

    def draw(self, stage: str, defines: Defines) -> None:
        """Blend the plants from far to near. Only hills hide them."""
        if stage not in self._by_stage:
            self._by_stage[stage] = self._upload(stage)
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        self._atlas.use()
        self._by_stage[stage].draw(defines, {"atlas_cells": len(Plant), "reed_cell": Plant.REEDS.value})

    def _upload(self, stage: str) -> DrawCall:
        """One mesh and not instances, because a software renderer pays as much for an instance as for a draw."""
        plants = place_plants(stage)
        stream = VertexStream(self._gl.buffer(plants.repeat(QUAD_VERTICES, axis=0)), {"in_plant": 4})
        indices = (QUAD_VERTICES * np.arange(len(plants))[:, None] + QUAD_INDICES).astype(np.uint32)
        return DrawCall(self._programs, "landscape/billboard", stream, self._gl.buffer(indices))
