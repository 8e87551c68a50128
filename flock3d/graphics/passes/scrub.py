"""Plants that are drawn as textured cards: bushes, and clumps of reeds."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flock3d.engine.opengl.context import Context
from flock3d.geometry.bush import bush_sprays, impostor_image, impostor_mesh
from flock3d.geometry.foliage import card_image, card_mesh
from flock3d.geometry.scenery import Surface
from flock3d.graphics.gl.base_color import BaseColorTexture
from flock3d.graphics.gl.buffers import VertexStream, upload
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.stage.reed_beds import clump_image, clump_mesh
from flock3d.graphics.surfaces import SURFACE_COLUMNS, surface_vertices

INSTANCE_COLUMNS = {"in_root": 3, "in_shape": 2, "in_slope": 2, "in_crest": 1}


class Shrub(NamedTuple):
    mesh: Callable[[], Surface]
    image: Callable[[], Image.Image]
    is_impostor: bool  # it turns to the eye, and is blended


BUSH = Shrub(lambda: card_mesh(bush_sprays()), card_image, is_impostor=False)
BUSH_IMPOSTOR = Shrub(impostor_mesh, impostor_image, is_impostor=True)
REED_IMPOSTOR = Shrub(clump_mesh, clump_image, is_impostor=True)


class ScrubPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._programs = programs
        self._instances = gl.buffer(reserve=4 * sum(INSTANCE_COLUMNS.values()), dynamic=True)
        self._call = cache(self._upload)

    def draw(self, shrub: Shrub, instances: NDArray[np.float32], defines: Defines) -> None:
        """`instances` has rows of INSTANCE_COLUMNS, the farthest first."""
        if not len(instances):
            return
        upload(self._instances, instances)
        call, texture = self._call(shrub)
        texture.bind()
        if shrub.is_impostor:
            self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
            call.draw((*defines, "IMPOSTOR"), instances=len(instances))
        else:
            self._gl.enable_only(moderngl.DEPTH_TEST)
            call.draw(defines, instances=len(instances))

    def _upload(self, shrub: Shrub) -> tuple[DrawCall, BaseColorTexture]:
        mesh = shrub.mesh()
        vertices = self._gl.buffer(surface_vertices(mesh))
        instances = VertexStream(self._instances, INSTANCE_COLUMNS, per_instance=True)
        indices = self._gl.buffer(mesh.faces.astype(np.uint32))
        call = DrawCall(
            self._programs, "stage/scrub", VertexStream(vertices, SURFACE_COLUMNS), instances, indices=indices
        )
        return call, BaseColorTexture(self._gl, np.asarray(shrub.image()))
