"""Pictures made without a screen."""

from PIL import Image

from flock3d.app.session import Session
from flock3d.render.canvas import Canvas
from flock3d.render.gl import Size, headless_context
from flock3d.render.quality import BY_NAME
from flock3d.render.renderer import Renderer

SETTLING_FRAMES = 3  # imgui measures a window in one frame and lays it out in the next


class Photographer:
    """Steps a session with its camera and trails keeping up, as they would in the window."""

    def __init__(self, session: Session, size: Size) -> None:
        self._session, self._size, self._renderer = session, size, Renderer(headless_context())

    def step(self) -> None:
        session = self._session
        session.runner.paused = False  # or each step would be rehearsed as well
        session.runner.step()
        session.watch(session.runner.latest, self._size[0] / self._size[1], session.scene.dt)

    def picture(self) -> Image.Image:
        session = self._session
        session.runner.paused = True
        frame = session.runner.frame
        camera, quality = session.watch(frame, self._size[0] / self._size[1], 0), BY_NAME[frame.scene.look.quality]
        self._renderer.draw(frame, camera, self._size, quality, session.trails.lines(frame))
        return self._renderer.picture()

    def picture_with_panel(self) -> Image.Image:
        from imgui_bundle import ImVec2, imgui

        from flock3d.app.gui import gui_context
        from flock3d.app.viewer import Viewer

        gl, session = headless_context(), self._session
        session.runner.paused = False  # no clock runs here, and nobody has paused it
        canvas, viewer = Canvas(gl, self._size), Viewer(gl, session, governed=False)
        with gui_context():
            imgui.get_io().display_size = ImVec2(*self._size)
            for _ in range(SETTLING_FRAMES):
                viewer.draw(canvas.target, max(self._size[1] / 720, 0.5))
        return canvas.read()
