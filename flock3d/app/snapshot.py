"""A picture of the whole application, made without a screen."""

from imgui_bundle import ImVec2, imgui
from PIL import Image

from flock3d.app.gui import gui_context
from flock3d.app.session import Session
from flock3d.app.viewer import Viewer
from flock3d.render.canvas import Canvas
from flock3d.render.gl import Size, headless_context

SETTLING_FRAMES = 3  # imgui measures a window in one frame and lays it out in the next


def picture_with_panel(session: Session, size: Size) -> Image.Image:
    gl = headless_context()
    canvas, viewer = Canvas(gl, size), Viewer(gl, session)
    with gui_context():
        imgui.get_io().display_size = ImVec2(*size)
        for _ in range(SETTLING_FRAMES):
            viewer.draw(canvas.target, max(size[1] / 720, 0.5))
    return canvas.read()
