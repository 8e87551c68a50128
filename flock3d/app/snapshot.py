"""Pictures made without a screen."""

from collections.abc import Callable, Generator, Iterable

from PIL import Image

from flock3d.app.director import film
from flock3d.render.canvas import Canvas
from flock3d.render.gl import Size, headless_context
from flock3d.render.quality import BY_NAME
from flock3d.render.renderer import Renderer
from flock3d.render.trails import Trails
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame

SETTLING_FRAMES = 3  # imgui measures a window in one frame and lays it out in the next

Progress = Callable[[float], object]  # told the time that the flock has reached


def pictures(
    scene: Scene, times: Iterable[float], size: Size, transparent: bool = False, progress: Progress = float
) -> Generator[Image.Image, None, None]:
    renderer, trails = Renderer(headless_context()), Trails()

    def keep_up(frame: Frame) -> None:
        trails.observe(frame)
        progress(frame.time)

    for frame, camera in film(scene, times, size[0] / size[1], keep_up):
        quality = BY_NAME[frame.scene.look.quality]
        renderer.draw(frame, camera, size, quality, trails.lines(frame), transparent)
        yield renderer.picture(transparent)


def pictures_with_panel(
    scene: Scene, name: str, times: Iterable[float], size: Size, progress: Progress = float
) -> Generator[Image.Image, None, None]:
    """Each is of the nearest step."""
    from imgui_bundle import ImVec2, imgui

    from flock3d.app.gui import gui_context
    from flock3d.app.session import Session
    from flock3d.app.viewer import Viewer

    gl, session = headless_context(), Session(scene, name)
    canvas, viewer, runner = Canvas(gl, size), Viewer(gl, session, governed=False), session.runner
    runner.paused = False  # no clock runs here, and nobody has paused it
    with gui_context():
        imgui.get_io().display_size, imgui.get_io().delta_time = ImVec2(*size), 1e-6
        for index, time in enumerate(times):
            for _ in range(round((time - runner.frame.time) / scene.dt)):
                runner.step()
                session.watch(runner.frame, size[0] / size[1], scene.dt)
                progress(runner.frame.time)
            for _ in range(1 if index else SETTLING_FRAMES):
                viewer.draw(canvas.target, max(size[1] / 720, 0.5))
            yield canvas.read()
