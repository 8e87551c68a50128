"""Rendering pictures without a screen. imgui is imported only when there are plots or the panel to draw."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from itertools import chain, islice, tee
from typing import NamedTuple

from PIL import Image

from flock3d.app.filming import film
from flock3d.app.running.measure_log import MeasureLog
from flock3d.app.stacking import Stack
from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.device import use_drawing_context
from flock3d.graphics.canvas import Canvas, Size
from flock3d.graphics.context import headless_context
from flock3d.graphics.exposure import SHUTTER_SAMPLES, accumulate, shutter_times, stack_times
from flock3d.graphics.quality import QUALITY_BY_NAME
from flock3d.graphics.split_view import SplitView, headless_renderer, side_size
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, Span

LAYOUT_FRAMES = 3  # imgui measures a window in one frame and lays it out in the next

Progress = Callable[[float], object]  # called with the simulated time that has been reached


class _PlotStrip(NamedTuple):
    height: int  # pixels
    render: Callable[[Frame], Image.Image]


def pictures(
    scene: Scene,
    times: Iterable[float],
    size: Size,
    transparent: bool = False,
    progress: Progress = lambda _: None,
    exposure: float = 0.0,
    loop: Span | None = None,
) -> Generator[Image.Image, None, None]:
    """Yield the picture at each time. With `exposure`, the seconds that the shutter is open, it has motion blur."""
    samples = SHUTTER_SAMPLES[scene.look.quality] if exposure else 1
    with closing(_sharp_pictures(scene, times, size, transparent, progress, loop, exposure, samples)) as sharp:
        for first in sharp:
            yield accumulate(chain([first], islice(sharp, samples - 1))) if exposure else first


def stacked_pictures(
    scene: Scene,
    time: float,
    seconds: float,
    size: Size,
    transparent: bool = False,
    progress: Progress = lambda _: None,
) -> Generator[Image.Image, None, None]:
    """Yield one picture, which keeps the birds of every moment in the last so many seconds before a time."""
    return _sharp_pictures(scene, [time], size, transparent, progress, stacked_times=stack_times(time, seconds))


def pictures_with_panel(
    scene: Scene, name: str, times: Iterable[float], size: Size, progress: Progress = lambda _: None
) -> Generator[Image.Image, None, None]:
    """Yield the whole window as it would look at the step nearest to each time."""
    from flock3d.app.editing.session import Session
    from flock3d.app.ui.context import headless_gui_context
    from flock3d.app.window.viewer import Viewer

    gl = headless_context()
    session = Session(scene, name)
    canvas = Canvas(gl, size)
    viewer = Viewer(gl, session, is_interactive=False)
    runner = session.runner
    runner.paused = False  # hides the badge; nothing ticks the clock here
    with headless_gui_context(size):
        viewer.draw(canvas.framebuffer, _ui_scale(size))
        for index, time in enumerate(times):
            for _ in range(round((time - runner.frame.time) / scene.dt)):
                runner.step()
                viewer.follow(runner.frame, scene.dt)
                progress(runner.frame.time)
            for _ in range(LAYOUT_FRAMES if index == 0 else 1):
                viewer.draw(canvas.framebuffer, _ui_scale(size))
            yield canvas.read()


def _sharp_pictures(
    scene: Scene,
    times: Iterable[float],
    size: Size,
    transparent: bool,
    progress: Progress,
    loop: Span | None = None,
    exposure: float = 0.0,
    shutter_samples: int = 1,
    stacked_times: Sequence[float] = (),
) -> Generator[Image.Image, None, None]:
    """`shutter_samples` images for each time. The scene's initial settings decide on the strip of plots."""
    times, frame_times = tee(times)
    sample_times = shutter_times(times, exposure, shutter_samples, earliest=-loop.seconds if loop else 0)
    # Footage has its own motion blur, so all of a shutter's images show one frame of it.
    plate_times = (time + scene.tracks.starts_at for time in frame_times for _ in range(shutter_samples))
    renderer = SplitView(headless_renderer)
    log = MeasureLog()
    has_plots = scene.measures.plots and not transparent
    stack = Stack(scene, stacked_times, progress)

    def on_step(frame: Frame) -> None:
        renderer.observe(frame)
        if has_plots:
            log.observe(frame)
        for message in log.errors.values():
            raise Flock3DError(message)
        stack.observe(frame)

    with (
        use_drawing_context(headless_context()),
        _plot_strip(scene, log, size) if has_plots else nullcontext() as strip,
    ):
        view_size = (size[0], size[1] - strip.height) if strip else size

        def aspect(frame: Frame) -> float:
            width, height = side_size(view_size, frame)
            return width / height

        for index, (frame, cameras) in enumerate(film(scene, sample_times, aspect, on_step, loop)):
            quality = QUALITY_BY_NAME[frame.scene.look.quality]
            # Each of a shutter's images is also one of the aperture's.
            lens_sample = (index % shutter_samples, shutter_samples) if shutter_samples > 1 else None
            cameras = stack.cameras(frame, cameras, aspect(frame))
            options = {"stacked": stack.frames, "plate_time": next(plate_times)}
            picture = renderer.photograph(frame, cameras, view_size, quality, transparent, lens_sample, **options)
            picture = picture.crop((0, 0, *size))  # which extends it to hold the strip
            if strip and strip.height:
                picture.paste(strip.render(frame), (0, view_size[1]))
            yield picture


@contextmanager
def _plot_strip(scene: Scene, log: MeasureLog, size: Size) -> Iterator[_PlotStrip]:
    from imgui_bundle import ImVec2

    from flock3d.app.overlays.plot_layout import font_size_without_scrolling, plot_strip_height, plotted_measures
    from flock3d.app.overlays.plots import draw_plots
    from flock3d.app.ui.context import gui_frame, headless_gui_context
    from flock3d.app.ui.theme import BACKGROUND, FONT_SIZE

    names = plotted_measures(scene.measures)
    font_size = int(font_size_without_scrolling(len(names), 1.15 * FONT_SIZE * _ui_scale(size), size))
    scale = font_size / FONT_SIZE
    height = plot_strip_height(len(names), FONT_SIZE * scale, size)
    canvas = Canvas(headless_context(), (size[0], max(height, 1)))

    def render(frame: Frame) -> Image.Image:
        with gui_frame(scale):
            canvas.framebuffer.use()
            canvas.framebuffer.clear(*BACKGROUND)
            draw_plots(log, frame, plotted_measures(frame.scene.measures) or names, ImVec2(0, 0), ImVec2(*canvas.size))
        return canvas.read()

    with headless_gui_context(canvas.size):
        yield _PlotStrip(height, render)


def _ui_scale(size: Size) -> float:
    return max(size[1] / 720, 0.5)
