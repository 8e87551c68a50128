"""The whole image: one flock with its trails, or two compared side by side."""

from collections.abc import Callable
from contextlib import nullcontext

from PIL import Image

from flock3d.engine.opengl.context import Context
from flock3d.graphics.canvas import Framebuffer, Size
from flock3d.graphics.frame_timer import TimerScope
from flock3d.graphics.lines import Lines
from flock3d.graphics.overlays.text_images import Caption
from flock3d.graphics.overlays.trails import Trails
from flock3d.graphics.quality import Quality
from flock3d.graphics.renderer import Renderer
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.labels import side_names
from flock3d.sim.frame import Frame, sides

SIDE_COLORS = ((0.34, 0.71, 0.91), (0.96, 0.62, 0.16))  # of each side's caption and plots
DIVIDER_WIDTH = 2  # pixels


def side_size(size: Size, frame: Frame) -> Size:
    """The size of each side in an image of a given size."""
    width, height = size
    return (max((width - DIVIDER_WIDTH) // 2, 1), height) if frame.second else size


class SplitView:
    """Keeps a renderer and trails for each side. A frame with no second flock has one side."""

    def __init__(self, gl: Context) -> None:
        self._gl = gl
        self._renderers = [Renderer(gl)]
        self._trails = (Trails(), Trails())
        self._size = (1, 1)
        self._side_size = (1, 1)
        self._side_count = 1

    def clear_trails(self) -> None:
        self._trails = (Trails(), Trails())

    def observe(self, frame: Frame) -> None:
        """Extend the trails. Call this for frames that are not drawn, too."""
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
        timed: TimerScope = nullcontext,
        text_size: float | None = None,
    ) -> None:
        """As `Renderer.draw`, with a camera for each side. `marks` is called for each side's extra lines."""
        self._size = size
        self._side_size = side_size(size, frame)
        self._side_count = len(sides(frame))
        if len(self._renderers) < self._side_count:
            self._renderers.append(Renderer(self._gl))
        for index, (side, camera) in enumerate(zip(sides(frame), cameras, strict=True)):
            caption = Caption(side_names(frame.scene)[index], SIDE_COLORS[index]) if frame.second else None
            lines = self._trails[index].lines(side) + marks(side, camera)
            renderer = self._renderers[index]
            renderer.draw(side, camera, self._side_size, quality, lines, birds_only, caption, timed, text_size)

    def present(self, framebuffer: Framebuffer, left: int, bottom: int) -> None:
        """Copy the last image into a framebuffer, with its corner at the given pixel."""
        for renderer, offset in zip(self._renderers, self._left_edges(), strict=False):
            renderer.present(framebuffer, (left + offset, bottom, *self._side_size))

    def read_image(self, transparent: bool = False) -> Image.Image:
        image = Image.new("RGBA" if transparent else "RGB", self._size)
        for renderer, offset in zip(self._renderers, self._left_edges(), strict=False):
            image.paste(renderer.read_image(transparent), (offset, 0))
        return image

    def _left_edges(self) -> list[int]:
        return [0, self._size[0] - self._side_size[0]][: self._side_count]
