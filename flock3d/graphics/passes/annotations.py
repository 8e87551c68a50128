"""What is drawn over the finished scene: the lines and the text that `overlays/` builds."""

from collections.abc import Iterable

import moderngl

from flock3d.engine.opengl.context import Context
from flock3d.graphics import plain
from flock3d.graphics.arrows import steering_overlay
from flock3d.graphics.canvas import Framebuffer
from flock3d.graphics.color_scales import scale_of
from flock3d.graphics.debug_draw import perception_lines
from flock3d.graphics.gl import blending
from flock3d.graphics.gl.programs import ProgramCache
from flock3d.graphics.lines import Lines
from flock3d.graphics.overlays.guides import guide_lines
from flock3d.graphics.overlays.scale_bar import scale_bar_of
from flock3d.graphics.overlays.text_images import DARK, LIGHT, Caption
from flock3d.graphics.overlays.text_layout import TextLayout
from flock3d.graphics.passes.lines import LinePass
from flock3d.scene.camera.orbit import Camera
from flock3d.sim.frame import Frame


class AnnotationPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._lines = LinePass(gl, programs)

    def draw(
        self,
        target: Framebuffer,
        text: TextLayout,
        frame: Frame,
        camera: Camera,
        extra_lines: Iterable[Lines],
        caption: Caption | None,
    ) -> None:
        """Draw the lines into the target, which must be bound, and lay out the text."""
        target.depth_mask = False
        self._gl.blend_func = blending.OVER
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        guides = guide_lines(frame, camera) if frame.scene.look.guides else []
        self._lines.draw([*guides, *extra_lines])

        _add_scales(text, frame, camera)
        if caption:
            text.add_caption(caption)
        if frame.scene.look.selected not in frame.hidden_ids:
            self._gl.enable_only(moderngl.BLEND)  # nothing occludes the selected bird's overlays
            self._lines.draw([*perception_lines(frame, camera), *steering_overlay(frame, camera, text)])


def _add_scales(text: TextLayout, frame: Frame, camera: Camera) -> None:
    """The legend of the birds' colours, and the scale bar."""
    is_plain = plain.is_shown(frame.scene)
    scale = scale_of(frame)
    if scale:
        text.add_legend(scale, LIGHT if is_plain else DARK)
    has_scale_bar = frame.scene.look.scale_bar and is_plain
    scale_bar = scale_bar_of(camera, text.size, frame.units.length) if has_scale_bar else None
    if scale_bar:
        text.add_scale_bar(scale_bar)
