"""Creating the GLFW window and its OpenGL contexts."""

# imgui-bundle must come first: it chooses the GLFW library, and under Wayland glfw alone would choose another.
import imgui_bundle  # noqa: F401  # isort: skip

import warnings
from typing import Any

import glfw
from moderngl_window.context.glfw.window import Window

from flock3d.app.preferences import WindowGeometry
from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import COMPUTE_VERSION, Context, candidate_versions, current_context
from flock3d.engine.opengl.device import Device
from flock3d.graphics.context import GRAPHICS_ADVICE

DEFAULT_SIZE = (1280, 720)
MAX_WORK_AREA_FRACTION = 0.9  # along each side, which leaves room for the title bar
MIN_RESTORED_SIDE = 200  # a smaller saved geometry is ignored


def open_window(saved_geometry: WindowGeometry | None) -> Window:
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        if not glfw.init():
            raise Flock3DError(
                "there is no display to open a window on. Without one, use `flock3d render -o shot.png` for a picture "
                "or `flock3d run -o tracks.csv` for numbers, or start flock3d under `xvfb-run`."
            )
        try:
            window = _create_window()
        except Exception as error:  # moderngl raises nothing more specific
            raise Flock3DError(f"cannot open a window with OpenGL 3.3 ({error}). {GRAPHICS_ADVICE}") from error
        if saved_geometry and _is_on_a_screen(*saved_geometry):
            window.size = saved_geometry[2:]
            window.position = saved_geometry[:2]
        else:
            _fit_to_work_area(window)
    window.exit_key = window.fullscreen_key = None  # the viewer handles Esc and F11
    window.visible = True
    return window


def glfw_handle(window: Window) -> Any:
    """The window's ctypes pointer, which moderngl-window does not expose."""
    return window._window


def window_position(window: Window) -> tuple[int, int]:
    """The top left corner, or (0, 0) on Wayland, which does not report it."""
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        left, top = glfw.get_window_pos(glfw_handle(window))
    return left, top


def create_compute_device(window: Window) -> Device:
    """Give the gpu engine its own context, which shares buffers with the window's, so neither waits for the other."""
    if window.ctx.version_code < COMPUTE_VERSION:
        return Device(lambda: window.ctx)  # using it raises the error that explains what is missing
    hidden_window = glfw.create_window(1, 1, "", None, glfw_handle(window))  # the main window's hints still apply

    def activate_context() -> Context:
        glfw.make_context_current(hidden_window)
        return current_context()

    return Device(activate_context, draws_in=window.ctx)


def _create_window() -> Window:
    """Ask for compute shaders if the driver has them. Probe first, since a failed `Window` terminates GLFW."""
    *preferred, required = (divmod(code // 10, 10) for code in candidate_versions())
    version = next(filter(_is_supported, preferred), required)
    return Window(title="flock3d", gl_version=version, size=DEFAULT_SIZE, resizable=True, vsync=True, visible=False)


def _is_supported(version: tuple[int, int]) -> bool:
    glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, version[0])
    glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, version[1])
    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)
    glfw.window_hint(glfw.VISIBLE, False)
    probe = glfw.create_window(1, 1, "", None, None)
    if probe:
        glfw.destroy_window(probe)
    return bool(probe)


def _is_on_a_screen(left: int, top: int, width: int, height: int) -> bool:
    """Whether the window fits a monitor, with its title bar in reach. Its last monitor may have been unplugged."""
    return any(
        area_left <= left + width // 2 < area_left + area_width
        and area_top <= top < area_top + area_height
        and MIN_RESTORED_SIDE <= width <= area_width
        and MIN_RESTORED_SIDE <= height <= area_height
        for area_left, area_top, area_width, area_height in map(glfw.get_monitor_workarea, glfw.get_monitors())
    )


def _fit_to_work_area(window: Window) -> None:
    """Shrink and centre a window that GLFW has scaled with the desktop, past the edges of the screen."""
    monitor = glfw.get_primary_monitor()
    if not monitor:  # a remote desktop may have none
        return
    area_left, area_top, area_width, area_height = glfw.get_monitor_workarea(monitor)
    width, height = glfw.get_window_size(glfw_handle(window))
    scale = MAX_WORK_AREA_FRACTION * min(area_width / width, area_height / height)
    if 0 < scale < 1:
        width, height = round(scale * width), round(scale * height)
        window.size = (width, height)
        window.position = (area_left + (area_width - width) // 2, area_top + (area_height - height) // 2)
