"""The whole image: one flock with its trails, or two compared side by side."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import cache
from typing import Any

from PIL import Image

from flock3d.graphics.canvas import Framebuffer, Size
from flock3d.graphics.context import headless_context
from flock3d.graphics.exposure import accumulate
from flock3d.graphics.frame_timer import TimerScope
from flock3d.graphics.lens import aperture_samples, through_aperture
from flock3d.graphics.lines import Lines
from flock3d.graphics.overlays.text_images import Caption
from flock3d.graphics.overlays.text_layout import Rect
from flock3d.graphics.overlays.trails import Trails
from flock3d.graphics.quality import Quality
from flock3d.graphics.renderer import Renderer
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.labels import side_names
from flock3d.sim.frame import Frame, sides

SIDE_COLORS = ((0.34, 0.71, 0.91), (0.96, 0.62, 0.16))  # of each side's caption and plots
DIVIDER_WIDTH = 2  # pixels

Renderers = Callable[[int], Renderer]  # the one for each side


@cache
def headless_renderer(side: int) -> Renderer:
    """All pictures without a window share these, so that a script that makes many holds the memory of one."""
    return Renderer(headless_context())


def side_size(size: Size, frame: Frame) -> Size:
    """The size of each side in an image of a given size."""
    width, height = size
    return (max((width - DIVIDER_WIDTH) // 2, 1), height) if frame.second else size


class SplitView:
    """Keeps trails for each side. A frame with no second flock has one side."""

    def __init__(self, renderers: Renderers) -> None:
        self._renderers = renderers
        self._trails = (Trails(), Trails())
        self._size = (1, 1)
        self._side_size = (1, 1)
        self._side_count = 1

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
        extra_lines: Callable[[Frame, Camera], list[Lines]] = lambda *_: [],
        birds_only: bool = False,
        timed: TimerScope = nullcontext,
        text_size: float | None = None,
        stacked: Callable[[], Iterable[Frame]] = tuple,
        covered: Iterable[Rect] = (),
        plate_time: float | None = None,
    ) -> None:
        """As `Renderer.draw`, with a camera for each side. `extra_lines` and `stacked` are called for each side."""
        self._size = size
        self._side_size = side_size(size, frame)
        self._side_count = len(sides(frame))
        for index, (side, camera) in enumerate(zip(sides(frame), cameras, strict=True)):
            caption = Caption(side_names(frame.scene)[index], SIDE_COLORS[index]) if frame.second else None
            lines = self._trails[index].lines(side) + extra_lines(side, camera)
            renderer = self._renderers(index)
            others = (other for each in stacked() for other in sides(each)[index : index + 1])
            edge = self._left_edges()[index]
            in_side = [each._replace(left=each.left - edge, right=each.right - edge) for each in covered]
            renderer.draw(
                side,
                camera,
                self._side_size,
                quality,
                lines,
                birds_only=birds_only,
                caption=caption,
                timed=timed,
                text_size=text_size,
                stacked=others,
                covered=in_side,
                plate_time=plate_time,
            )

    def photograph(
        self,
        frame: Frame,
        cameras: list[Camera],
        size: Size,
        quality: Quality,
        transparent: bool = False,
        lens_sample: tuple[int, int] | None = None,
        **options: Any,
    ) -> Image.Image:
        """Draw and read a picture to keep, with the camera's depth of field. The `options` are those of `draw`.

        With `lens_sample`, an index and a count, it is only that one of the images that the caller is averaging.
        """
        settings = frame.scene.camera

        def image(index: int, count: int) -> Image.Image:
            moved = [through_aperture(settings, camera, index, count) for camera in cameras]
            self.draw(frame, moved, size, quality, birds_only=transparent, **options)
            return self.read_image(transparent)

        count = aperture_samples(settings, cameras[0], size[1])
        if lens_sample or count == 1:
            return image(*lens_sample or (0, 1))
        return accumulate(image(index, count) for index in range(count))

    def present(self, framebuffer: Framebuffer, left: int, bottom: int) -> None:
        """Copy the last image into a framebuffer, with its corner at the given pixel."""
        for side, offset in enumerate(self._left_edges()):
            self._renderers(side).present(framebuffer, (left + offset, bottom, *self._side_size))

    def read_image(self, transparent: bool = False) -> Image.Image:
        image = Image.new("RGBA" if transparent else "RGB", self._size)
        for side, offset in enumerate(self._left_edges()):
            image.paste(self._renderers(side).read_image(transparent), (offset, 0))
        return image

    def _left_edges(self) -> list[int]:
        return [0, self._size[0] - self._side_size[0]][: self._side_count]
