"""From an HDR image to the display: bloom, a vignette and the filmic curve."""

from itertools import pairwise

import moderngl

from flock3d.engine.opengl.context import Context
from flock3d.graphics.canvas import Canvas, Size
from flock3d.graphics.gl.blending import ADD
from flock3d.graphics.gl.buffers import release
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import ProgramCache
from flock3d.graphics.gl.textures import bind_textures
from flock3d.graphics.passes.plate import PlacedPlate

BLOOM_HEIGHTS = (180, 90, 45, 22, 11)  # pixels; fixed, so that the glow looks the same at any size
BLOOM_SHARE = 0.065
VIGNETTE = 0.11


class GradingPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._blur = DrawCall(programs, "screen/blit", fragment_shader="screen/bloom")
        self._grade = DrawCall(programs, "screen/blit", fragment_shader="screen/grade")
        self._pyramid: list[Canvas] = []
        self._size: Size = (0, 0)

    def draw(self, source: Canvas, target: Canvas, has_lens: bool, plate: PlacedPlate | None) -> None:
        """An image of birds alone has no lens effects, since they belong to what it is laid over."""
        self._gl.enable_only(moderngl.NOTHING)
        if has_lens:
            self._draw_bloom(source)
        target.framebuffer.use()
        source.texture.use()
        bind_textures({"bloom": self._pyramid[0].texture if has_lens else source.texture})
        uniforms: dict[str, object] = {
            "bloom_share": BLOOM_SHARE * has_lens,
            "bloom_scale": 1 / len(BLOOM_HEIGHTS),
            "vignette": VIGNETTE * has_lens,
        }
        if plate:
            bind_textures({"plate": plate.texture})
            uniforms["plate_scale"] = plate.scale
        self._grade.draw_quads(("PLATE",) if plate else (), uniforms)

    def _draw_bloom(self, source: Canvas) -> None:
        """Blur down the pyramid, and add each level back to the one above."""
        if source.size != self._size:
            self._size = width, height = source.size
            release(*self._pyramid)
            sizes = [(min(max(round(rows * width / height), 1), 8 * rows), rows) for rows in BLOOM_HEIGHTS]
            self._pyramid = [Canvas(self._gl, size, is_hdr=True) for size in sizes]
        for finer, coarser in pairwise([source, *self._pyramid]):
            self._draw_blurred(finer, coarser, reach=0.3)
        self._gl.enable_only(moderngl.BLEND)
        self._gl.blend_func = ADD
        for coarser, finer in pairwise(reversed(self._pyramid)):
            self._draw_blurred(coarser, finer, reach=1.2)
        self._gl.enable_only(moderngl.NOTHING)

    def _draw_blurred(self, source: Canvas, target: Canvas, reach: float) -> None:
        """`reach` is in the target's pixels."""
        target.framebuffer.use()
        source.texture.use()
        self._blur.draw_quads(uniforms={"reach": tuple(reach / side for side in target.size)})
