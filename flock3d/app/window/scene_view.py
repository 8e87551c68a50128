"""The 3D picture in the window: its cameras, its quality, and when it is redrawn."""

from dataclasses import replace
from functools import cache

from imgui_bundle import ImVec2, imgui

from flock3d.app.editing.session import Session
from flock3d.app.input.viewport import Viewport
from flock3d.app.running.timing import smoothed
from flock3d.app.ui.containers import PictureArea, floating_windows
from flock3d.app.ui.theme import BACKGROUND
from flock3d.app.window.annotations import Annotations
from flock3d.core.files.paths import timestamped_path
from flock3d.core.files.writing import atomic_write
from flock3d.engine.opengl.context import Context, is_software
from flock3d.graphics.canvas import Framebuffer, Size
from flock3d.graphics.frame_timer import FrameTimer
from flock3d.graphics.overlays.text_layout import Rect
from flock3d.graphics.quality import HIGH, QUALITY_BY_NAME, Governor, Quality
from flock3d.graphics.renderer import Renderer
from flock3d.graphics.split_view import SplitView, side_size
from flock3d.io.exports.stills import save_png
from flock3d.scene.camera.orbit import Camera
from flock3d.sim.frame import Frame, sides


class SceneView:
    def __init__(self, gl: Context, session: Session, annotations: Annotations, adapts_quality: bool) -> None:
        """Unless it `adapts_quality`, "auto" means "high"."""
        self._session = session
        self._annotations = annotations
        self._adapts_quality = adapts_quality
        self._split_view = SplitView(cache(lambda _: Renderer(gl, is_live=adapts_quality)))
        self._governor = Governor(is_software(gl))
        self._stopwatch = FrameTimer(gl)
        self._drawn_state: tuple[object, ...] = ()  # what the last picture was drawn from

        self.area = PictureArea(0, 1, 1)
        self.cameras: list[Camera] = []  # one for each side
        self.draw_seconds = 0.0  # a moving average

    @property
    def auto_quality(self) -> Quality:
        return self._governor.quality

    @property
    def size(self) -> Size:
        """In imgui's units."""
        return max(round(self.area.width), 1), max(round(self.area.bottom), 1)

    def viewports(self, frame: Frame) -> list[Viewport]:
        """One for each side, or none if the cameras have not yet followed a change in the number of sides."""
        if len(self.cameras) != len(sides(frame)):
            return []
        size = side_size(self.size, frame)
        side_offset = self.size[0] - size[0]
        return [Viewport(self.area.left + side * side_offset, size, camera) for side, camera in enumerate(self.cameras)]

    def follow(self, frame: Frame, seconds: float) -> None:
        """Advance the trails and the cameras to a frame, `seconds` after the previous one."""
        width, height = side_size(self.size, frame)
        self._split_view.observe(frame)
        self.cameras = self._session.director.cameras(frame, width / height, seconds)

    def invalidate(self) -> None:
        self._drawn_state = ()

    def render(self, frame: Frame) -> None:
        """Draw the picture offscreen, unless it would be the same as the last, which spares a laptop's battery."""
        is_paused = self._session.runner.paused
        setting = frame.scene.look.quality
        is_adaptive = setting == "auto" and self._adapts_quality
        quality = self.auto_quality if is_adaptive else QUALITY_BY_NAME[setting]
        if is_paused:
            quality = replace(quality, resolution=1.0)
        size = self._pixel_size()
        text_size = _text_pixels()
        poses = [camera.pose for camera in self.cameras]
        covered = self._covered_pixels()
        state = (frame, poses, size, quality, text_size, covered, self._annotations.cache_key)
        if state == self._drawn_state:
            return
        self._drawn_state = state
        with self._stopwatch.measure(quality) as timed:
            lines = self._annotations.lines
            self._split_view.draw(
                frame, self.cameras, size, quality, lines, timed=timed, text_size=text_size, covered=covered
            )
        self._record_timing(quality, adapt=is_adaptive and not is_paused)

    def present(self, target: Framebuffer) -> None:
        """Clear the target to the panel's colour, and copy the last picture into its area."""
        io = imgui.get_io()
        density = io.display_framebuffer_scale
        left = round(self.area.left * density.x)
        bottom = round((io.display_size.y - self.area.bottom) * density.y)
        target.depth_mask = False  # nothing here uses it, and a software renderer takes a millisecond to clear it
        target.clear(*BACKGROUND)
        self._split_view.present(target, left, bottom)

    def save_screenshot(self, frame: Frame) -> None:
        """Save the picture in the working folder, at high quality and without annotations."""
        self.invalidate()
        picture = self._split_view.photograph(frame, self.cameras, self._pixel_size(), HIGH, text_size=_text_pixels())
        path = timestamped_path(".png")
        with atomic_write(path) as draft:
            save_png(picture, draft)
        self._session.notifications.show(f"Saved {path.absolute()}")

    def _pixel_size(self) -> Size:
        density = imgui.get_io().display_framebuffer_scale
        width, height = self.size
        return max(round(width * density.x), 1), max(round(height * density.y), 1)

    def _covered_pixels(self) -> list[Rect]:
        density = imgui.get_io().display_framebuffer_scale
        corner = ImVec2(self.area.left, 0)
        return [Rect(*((low - corner) * density), *((high - corner) * density)) for low, high in floating_windows()]

    def _record_timing(self, quality: Quality, adapt: bool) -> None:
        timing = self._stopwatch.latest
        if timing is None:
            return
        self.draw_seconds = smoothed(self.draw_seconds, timing.seconds)
        if adapt and timing.quality == quality:  # a GPU reports late, so the time may be of the previous quality
            # A GPU runs in parallel with the CPU, but a software renderer shares it with the flock and the panel.
            other_work = 0 if self._stopwatch.uses_queries else imgui.get_io().delta_time - timing.seconds
            self._governor.observe(timing.seconds, other_work)


def _text_pixels() -> float:
    return imgui.get_font_size() * imgui.get_io().display_framebuffer_scale.y
