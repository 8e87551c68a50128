"""Pictures made without a screen."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain, islice

from PIL import Image

from flock3d.app.filming import film
from flock3d.app.running.measure_log import Monitor
from flock3d.engine.opengl.device import computing_in
from flock3d.graphics.canvas import Canvas
from flock3d.graphics.context import headless_context
from flock3d.graphics.exposure import MOMENTS, exposed, moments_of
from flock3d.graphics.gl import Size
from flock3d.graphics.quality import BY_NAME
from flock3d.graphics.sides import Sides, side_size
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, Span

SETTLING_FRAMES = 3  # imgui measures a window in one frame and lays it out in the next

Progress = Callable[[float], object]  # told the time that the flock has reached


def pictures(
    scene: Scene,
    times: Iterable[float],
    size: Size,
    transparent: bool = False,
    progress: Progress = float,
    exposure: float = 0.0,
    loop: Span | None = None,
) -> Generator[Image.Image, None, None]:
    """`exposure` is the seconds for which the shutter is open."""
    count = MOMENTS[scene.look.quality] if exposure else 1
    moments = moments_of(times, exposure, count, -loop.seconds if loop else 0)
    with closing(_sharp_pictures(scene, moments, size, transparent, progress, loop)) as sharp:
        for first in sharp:
            yield exposed(chain([first], islice(sharp, count - 1))) if exposure else first


def _sharp_pictures(
    scene: Scene, times: Iterable[float], size: Size, transparent: bool, progress: Progress, loop: Span | None
) -> Generator[Image.Image, None, None]:
    """Whether there are plots below, and how many, is settled by the scene as it begins."""
    views, monitor, has_plots = Sides(headless_context()), Monitor(), scene.measures.plots and not transparent

    def keep_up(frame: Frame) -> None:
        views.observe(frame)
        if has_plots:
            monitor.observe(frame)
        progress(frame.time)

    with ExitStack() as stack:
        stack.enter_context(computing_in(headless_context()))
        height, plots = stack.enter_context(_plots(scene, monitor, size)) if has_plots else (0, None)
        above = (size[0], size[1] - height)
        for frame, cameras in film(scene, times, lambda frame: _aspect(above, frame), keep_up, loop):
            views.draw(frame, cameras, above, BY_NAME[frame.scene.look.quality], birds_only=transparent)
            picture = views.picture(transparent).crop((0, 0, *size))
            if plots and height:
                picture.paste(plots(frame), (0, above[1]))
            yield picture


def pictures_with_panel(
    scene: Scene, name: str, times: Iterable[float], size: Size, progress: Progress = float
) -> Generator[Image.Image, None, None]:
    """Each is of the nearest step."""
    from flock3d.app.editing.session import Session
    from flock3d.app.ui.context import screenless_gui
    from flock3d.app.window.viewer import Viewer

    gl, session = headless_context(), Session(scene, name)
    canvas, viewer, runner = Canvas(gl, size), Viewer(gl, session, is_live=False), session.runner
    runner.paused = False  # no clock runs here, and nobody has paused it
    with screenless_gui(size):
        viewer.draw(canvas.target, _scale(size))
        for index, time in enumerate(times):
            for _ in range(round((time - runner.frame.time) / scene.dt)):
                runner.step()
                viewer.keep_up(runner.frame, scene.dt)
                progress(runner.frame.time)
            for _ in range(1 if index else SETTLING_FRAMES):
                viewer.draw(canvas.target, _scale(size))
            yield canvas.read()


@contextmanager
def _plots(scene: Scene, monitor: Monitor, size: Size) -> Iterator[tuple[int, Callable[[Frame], Image.Image]]]:
    """Yield the strip's height in pixels, and a function that draws it."""
    from imgui_bundle import ImVec2

    from flock3d.app.overlays.plots import draw_plots, fitting_font_size, strip_height
    from flock3d.app.ui.context import PANEL_COLOR, TEXT_SIZE, gui_frame, screenless_gui

    scale = int(fitting_font_size(scene.measures, 1.15 * TEXT_SIZE * _scale(size), size)) / TEXT_SIZE
    height = strip_height(scene.measures, TEXT_SIZE * scale, size)
    canvas = Canvas(headless_context(), (size[0], max(height, 1)))

    def draw(frame: Frame) -> Image.Image:
        with gui_frame(scale):
            canvas.target.use()
            canvas.target.clear(*PANEL_COLOR)
            draw_plots(monitor, frame, ImVec2(0, 0), ImVec2(*canvas.size))
        return canvas.read()

    with screenless_gui(canvas.size):
        yield height, draw


def _aspect(size: Size, frame: Frame) -> float:
    return side_size(size, frame)[0] / size[1]


def _scale(size: Size) -> float:
    return max(size[1] / 720, 0.5)
