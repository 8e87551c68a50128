"""The whole picture: one flock with its trails, or two side by side."""

from collections.abc import Callable
from contextlib import nullcontext

from PIL import Image

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.programs import Size
from flock3d.graphics.lines import Lines
from flock3d.graphics.overlays.text import Caption
from flock3d.graphics.overlays.trails import Trails
from flock3d.graphics.quality import Quality
from flock3d.graphics.renderer import Renderer, Target
from flock3d.graphics.stopwatch import Timed
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.labels import side_names
from flock3d.sim.frame import Frame, sides

SIDE_COLORS = ((0.34, 0.71, 0.91), (0.96, 0.62, 0.16))  # of each flock's caption and curves
DIVIDER = 2  # pixels


def side_size(size: Size, frame: Frame) -> Size:
    """That of each flock's share of a picture."""
    return (max((size[0] - DIVIDER) // 2, 1), size[1]) if frame.second else size


class Sides:
    def __init__(self, gl: Context) -> None:
        self._gl, self._renderers, self._trails = gl, [Renderer(gl)], (Trails(), Trails())
        self._size = self._side_size = (1, 1)
        self._count = 1

    def forget(self) -> None:
        """What follows is of another flight."""
        self._trails = (Trails(), Trails())

    def observe(self, frame: Frame) -> None:
        """Let the trails keep up."""
        for trails, side in zip(self._trails, sides(frame), strict=False):
            trails.observe(side)

    def draw(
        self,
        frame: Frame,
        cameras: list[Camera],
        size: Size,
        quality: Quality,
        marks: Callable[[Frame, Camera], list[Lines]] = lambda *_: [],
        birds_only: bool = False,
        timed: Timed = nullcontext,
        text_size: float | None = None,
    ) -> None:
        self._size, self._side_size, self._count = size, side_size(size, frame), len(sides(frame))
        if len(self._renderers) < self._count:
            self._renderers.append(Renderer(self._gl))
        for index, (side, camera) in enumerate(zip(sides(frame), cameras, strict=True)):
            caption = Caption(side_names(frame.scene)[index], SIDE_COLORS[index]) if frame.second else None
            lines = self._trails[index].lines(side) + marks(side, camera)
            renderer = self._renderers[index]
            renderer.draw(side, camera, self._side_size, quality, lines, birds_only, caption, timed, text_size)

    def present(self, target: Target, left: int, bottom: int) -> None:
        """Copy the last picture into a target, in pixels from its corner."""
        for renderer, start in zip(self._renderers, self._starts(), strict=False):
            renderer.present(target, (left + start, bottom, *self._side_size))

    def picture(self, transparent: bool = False) -> Image.Image:
        whole = Image.new("RGBA" if transparent else "RGB", self._size)
        for renderer, start in zip(self._renderers, self._starts(), strict=False):
            whole.paste(renderer.picture(transparent), (start, 0))
        return whole

    def _starts(self) -> list[int]:
        """Each side's left edge, in pixels."""
        return [0, self._size[0] - self._side_size[0]][: self._count]
