"""All that is far: the baked sky and land, lit for the sun; the open sea; or a user's backdrop."""

import math
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import grid_faces
from flock3d.graphics.gl.blending import OVER, OVER_PREMULTIPLIED
from flock3d.graphics.gl.buffers import VertexStream, interleave, release
from flock3d.graphics.gl.draw_call import DrawCall, Uniforms
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.gl.textures import bind_textures
from flock3d.graphics.stage import hill, panorama
from flock3d.graphics.stage.backdrop import Backdrop
from flock3d.graphics.stage.baked import MAX_LEVEL
from flock3d.graphics.stage.stage import AIR_HAZE_DENSITY, Stage
from flock3d.graphics.stage.textures import stage_textures
from flock3d.graphics.view import View

SEGMENTS = 96
ROWS_PER_RING = 64
BELOW_THE_BAKE = np.radians([-90, -70, -55, -42, -31])  # the rings that close the sphere
# Ranges of rings, from the nadir up.
LAND_BOTTOM = len(BELOW_THE_BAKE)
HORIZON = LAND_BOTTOM + panorama.ROWS_BELOW // ROWS_PER_RING
LAND_TOP = LAND_BOTTOM + panorama.LAND_ROWS // ROWS_PER_RING
ZENITH = LAND_BOTTOM + panorama.HEIGHT // ROWS_PER_RING

MAX_MAGNIFICATION = 1.15  # pixels a texel, beyond which the next finer level is used
GRADED_SECTORS = 16  # the graded panorama is filled one at each frame, so that no frame takes long
CLOUD_MAPS = ("cloud_shape", "cloud_light_positive", "cloud_light_negative")
LAND_MAPS = ("land_albedo", "land_normal", "land_shape")


class PanoramaPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        vertices, indices = sphere()
        stream = VertexStream(gl.buffer(vertices), {"in_direction": 3, "in_uv": 2})
        index_buffer = gl.buffer(indices)
        self._sky, self._land, self._graded, self._underwater, self._backdrop = (
            DrawCall(programs, "stage/panorama", stream, indices=index_buffer, fragment_shader=f"stage/{name}")
            for name in ("sky", "land", "graded", "underwater", "backdrop")
        )
        self._level = 0
        self._graded_copies: dict[int, _GradedCopy] = {}  # by level
        self._graded_copy: _GradedCopy | None = None  # the one to draw from
        self._shown_backdrop: Backdrop | None = None
        self._backdrop_texture = gl.texture((1, 1), 3)

    def prepare(self, stage: Stage, view: View, defines: Defines, keeps_graded: bool) -> None:
        """With `keeps_graded`, a light that stays the same is soon drawn by one lookup. It binds other framebuffers."""
        self._graded_copy = None
        if stage.backdrop and stage.backdrop is not self._shown_backdrop:
            self._upload(stage.backdrop)
        texels_per_pixel = panorama.TEXELS_PER_RADIAN / view.focal_length
        self._level = min(max(math.floor(math.log2(texels_per_pixel * MAX_MAGNIFICATION)), 0), MAX_LEVEL)
        if keeps_graded and stage.name in AIR_HAZE_DENSITY:
            self._advance_graded_copy(stage, defines)

    def draw(self, stage: Stage, defines: Defines) -> None:
        """Behind the ground, which has to be drawn first, or over its far edge."""
        self._gl.enable_only(moderngl.DEPTH_TEST)
        if stage.backdrop:
            bind_textures({"panorama": self._backdrop_texture})
            _draw_rings(self._backdrop, 0, ZENITH, defines, _projection(stage))
        elif stage.name == "sea":
            _draw_rings(self._underwater, 0, ZENITH, defines, _projection(stage))
        elif self._graded_copy:
            bind_textures({"panorama": self._graded_copy.texture})
            _draw_rings(self._graded, HORIZON - 1, ZENITH, defines, _projection(stage))
            self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
            self._gl.blend_func = OVER_PREMULTIPLIED
            _draw_rings(self._graded, LAND_BOTTOM, HORIZON - 1, defines, _projection(stage))
            self._gl.blend_func = OVER
        else:
            self._draw_baked(stage, defines, moderngl.DEPTH_TEST)

    def graded_pixels(self, stage: Stage, defines: Defines) -> NDArray[np.uint8]:
        """The finest graded copy, as premultiplied RGBA from the bottom row up. It binds another framebuffer."""
        self._level = 0
        self._graded_copy = None
        while self._graded_copy is None:
            self._advance_graded_copy(stage, defines)
        return np.frombuffer(self._graded_copy.texture.read(), np.uint8).reshape(panorama.HEIGHT, panorama.WIDTH, 4)

    def _draw_baked(self, stage: Stage, defines: Defines, depth_test: int) -> None:
        light = stage.light
        azimuth = math.atan2(light.to_light[0], -light.to_light[2]) - panorama.FIRST_HORIZON_AZIMUTH
        index, horizon_blend = divmod(azimuth / (2 * math.pi) * panorama.HORIZON_AZIMUTHS, 1)
        files = {name: name for name in (*CLOUD_MAPS, *LAND_MAPS)}
        for step, name in enumerate(("horizon_before", "horizon_after")):
            files[name] = f"horizon_{(int(index) + step) % panorama.HORIZON_AZIMUTHS:02}"
        bind_textures(stage_textures(self._gl).panoramas(stage.name, files, self._level))
        uniforms = {
            **_projection(stage),
            "cumulus_sunlight": tuple(light.sunlight[1]),
            "cirrus_sunlight": tuple(light.sunlight[2]),
            "cloud_cover": stage.cloud_cover,
            "horizon_blend": horizon_blend,
            "land_haze_density": stage.land_haze_density,
        }
        self._gl.enable_only(depth_test)
        _draw_rings(self._sky, HORIZON - 1, ZENITH, defines, uniforms)
        self._gl.enable_only(depth_test | moderngl.BLEND)
        _draw_rings(self._land, LAND_BOTTOM, LAND_TOP, defines, uniforms)

    def _advance_graded_copy(self, stage: Stage, defines: Defines) -> None:
        if self._level not in self._graded_copies:
            self._graded_copies[self._level] = _GradedCopy(self._gl, self._level)
        copy = self._graded_copies[self._level]
        if copy.begin_sector(stage):
            self._gl.blend_func = OVER
            self._draw_baked(stage, (*defines, "UNWRAPPED"), moderngl.NOTHING)
        self._graded_copy = copy if copy.is_complete else None

    def _upload(self, backdrop: Backdrop) -> None:
        rows, columns, _ = backdrop.radiance.shape
        limit = self._gl.info["GL_MAX_TEXTURE_SIZE"]
        if columns > limit:
            raise Flock3DError(f"look.backdrop is {columns:,} pixels wide, and this graphics driver allows {limit:,}")
        release(self._backdrop_texture)
        self._shown_backdrop = backdrop
        self._backdrop_texture = self._gl.texture((columns, rows), 3, backdrop.radiance, dtype="f2")
        self._backdrop_texture.repeat_y = False
        self._backdrop_texture.build_mipmaps()


class _GradedCopy:
    """The sky and the land under one light, as display RGB."""

    def __init__(self, gl: Context, level: int) -> None:
        self.texture = gl.texture((panorama.WIDTH >> level, panorama.HEIGHT >> level), 4)
        self.texture.repeat_y = False
        self._framebuffer = gl.framebuffer(self.texture)
        self._key: object = None
        self._filled_sectors = 0

    @property
    def is_complete(self) -> bool:
        return self._filled_sectors == GRADED_SECTORS

    def begin_sector(self, stage: Stage) -> bool:
        """Bind the next empty sector, if there is one and the light has stopped changing."""
        if stage.panorama_key != self._key:
            self._key = stage.panorama_key
            self._filled_sectors = 0
            return False
        if self.is_complete:
            return False
        width = self.texture.width // GRADED_SECTORS
        sector = (self._filled_sectors * width, 0, width, self.texture.height)
        self._framebuffer.scissor = sector
        self._framebuffer.use()
        self._framebuffer.clear(viewport=sector)
        self._filled_sectors += 1
        return True


def _projection(stage: Stage) -> Uniforms:
    drop = stage.scale * (hill.HEIGHT + hill.BAKE_EYE_HEIGHT)
    bake_eye = (0, stage.scale * hill.BAKE_EYE_HEIGHT, 0)
    return {"bake_eye": bake_eye, "inverse_drop": 1 / drop if stage.name == "meadow" else 0}


def _draw_rings(call: DrawCall, first: int, last: int, defines: Defines, uniforms: Uniforms) -> None:
    indices_per_band = 6 * SEGMENTS
    call.draw(defines, uniforms, first=first * indices_per_band, vertices=(last - first) * indices_per_band)


def sphere() -> tuple[Any, Any]:
    """Its vertices and indices."""
    baked_rows = np.arange(0, panorama.HEIGHT + 1, ROWS_PER_RING)
    rows = np.concatenate([panorama.row_of_elevation(BELOW_THE_BAKE), baked_rows])
    u, v = np.meshgrid(np.linspace(0, 1, SEGMENTS + 1), rows / panorama.HEIGHT)
    rays = panorama.directions(2 * np.pi * u, panorama.elevation_of_row(v * panorama.HEIGHT))
    return interleave(rays.reshape(-1, 3), u.ravel(), v.ravel()), grid_faces(*u.shape).astype(np.uint32)
