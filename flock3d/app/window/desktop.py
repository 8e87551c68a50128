"""The real window and its loop."""

# imgui-bundle must come first: it chooses the GLFW library, and under Wayland glfw alone would choose another.
from imgui_bundle import imgui  # isort: skip

import ctypes
import logging
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import glfw
from moderngl_window.context.glfw.window import Window

from flock3d.app.editing.session import Session
from flock3d.app.preferences import Preferences
from flock3d.app.ui.context import gui_context
from flock3d.app.window.viewer import Viewer
from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import TO_COMPUTE, Context, current_context, versions_to_ask_for
from flock3d.engine.opengl.device import Device, computing_on
from flock3d.graphics.context import GRAPHICS_ADVICE

SIZE = (1280, 720)
LARGEST_SHARE = 0.9  # of the work area along each side, which leaves room for the title bar
KEEPS_EVERY = 30  # frames
SMALLEST = 200  # along a side, for a window's place to be used again
SHORTEST_FRAME = 1 / 144  # s, where the driver does not wait for the screen
# By default each OpenGL call could wait 5 ms for the simulation to let go of the GIL. On Windows, CPython waits whole
# milliseconds, so less than one is no wait at all, and the threads spin.
SWITCH_INTERVAL = 0.001  # s

Until = Callable[[Viewer, Context], bool]  # asked after each frame whether to close


def show(session: Session, until: Until = lambda *_: False, remembers: bool = True) -> None:
    """Open the window, and return when it is closed. Unless it `remembers`, no preferences are read or kept."""
    preferences = Preferences.load() if remembers else Preferences(offered_tour=True)
    window = _open_window(preferences.window)
    handle = window._window
    sys.setswitchinterval(SWITCH_INTERVAL)
    logging.getLogger("flock3d").addHandler(session.notices)
    gpu = _device_beside(window)
    with gui_context(), computing_on(gpu):
        imgui.backends.glfw_init_for_opengl(ctypes.cast(handle, ctypes.c_void_p).value or 0, True)
        try:
            _loop(window, Viewer(window.ctx, session, preferences), until)
        finally:
            preferences.keep()
            imgui.backends.glfw_shutdown()
            gpu.close(lambda: glfw.make_context_current(None))  # type: ignore[arg-type]
    window.destroy()


def _device_beside(window: Window) -> Device:
    """The gpu engine has its own context, sharing buffers with the window's, so that neither waits for the other."""
    if window.ctx.version_code < TO_COMPUTE:
        return Device(lambda: window.ctx)  # which only says why not
    hidden = glfw.create_window(1, 1, "", None, window._window)  # by the hints that the window was made with

    def open_it() -> Context:
        glfw.make_context_current(hidden)
        return current_context()

    return Device(open_it, draws_in=window.ctx)


def _new_window() -> Window:
    """With compute shaders if the driver has them. `Window` shuts GLFW down when refused, so it asks only once."""
    *wanted, needed = (divmod(code // 10, 10) for code in versions_to_ask_for())
    version = next(filter(_is_offered, wanted), needed)
    return Window(title="flock3d", gl_version=version, size=SIZE, resizable=True, vsync=True, visible=False)


def _is_offered(version: tuple[int, int]) -> bool:
    glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, version[0])
    glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, version[1])
    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)
    glfw.window_hint(glfw.VISIBLE, False)
    probe = glfw.create_window(1, 1, "", None, None)
    if probe:
        glfw.destroy_window(probe)
    return bool(probe)


def _open_window(place: tuple[int, int, int, int] | None) -> Window:
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        if not glfw.init():
            raise Flock3DError(
                "there is no display to open a window on. Without one, use `flock3d render -o shot.png` for a picture "
                "or `flock3d run -o tracks.csv` for numbers, or start flock3d under `xvfb-run`."
            )
        try:
            window = _new_window()
        except Exception as error:  # moderngl raises nothing more specific
            raise Flock3DError(f"cannot open a window with OpenGL 3.3 ({error}). {GRAPHICS_ADVICE}") from error
        if place and _is_on_a_screen(*place):
            window.size, window.position = place[2:], place[:2]
        else:
            _fit_to_work_area(window)
    window.exit_key = window.fullscreen_key = None
    window.visible = True
    return window


def _is_on_a_screen(left: int, top: int, width: int, height: int) -> bool:
    """The projector that it was last on may have been unplugged."""
    return any(
        x <= left + width // 2 < x + across
        and y <= top < y + down
        and SMALLEST <= width <= across
        and SMALLEST <= height <= down
        for x, y, across, down in map(glfw.get_monitor_workarea, glfw.get_monitors())
    )


def _fit_to_work_area(window: Window) -> None:
    """GLFW grows a window with the desktop's scaling, even past the edges of the screen."""
    monitor = glfw.get_primary_monitor()
    if not monitor:  # a remote desktop may have none
        return
    left, top, room_across, room_down = glfw.get_monitor_workarea(monitor)
    width, height = glfw.get_window_size(window._window)
    share = LARGEST_SHARE * min(room_across / width, room_down / height)
    if 0 < share < 1:
        width, height = round(share * width), round(share * height)
        window.size = (width, height)
        window.position = (left + (room_across - width) // 2, top + (room_down - height) // 2)


def _position(handle: Any) -> tuple[int, int]:
    """Wayland does not tell, and gives 0, 0."""
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        left, top = glfw.get_window_pos(handle)
    return left, top


def _loop(window: Window, viewer: Viewer, until: Until) -> None:
    session, handle = viewer.session, window._window
    last, dropped = time.perf_counter(), list[str]()
    on_drop: Any = lambda _, paths: dropped.extend(paths)  # noqa: E731 - glfw's type hint for it is wrong
    glfw.set_drop_callback(handle, on_drop)
    while not window.is_closing:
        began, latest = time.perf_counter(), session.runner.latest
        if imgui.get_frame_count():  # the first step loads numba, which would hold up the first picture
            session.runner.tick(began - last)
        last, notice = began, session.notices.current
        if notice and notice.passing and session.runner.latest is not latest:
            session.notices.current = None
        points, pixels = glfw.get_window_size(handle), glfw.get_framebuffer_size(handle)
        if min(*pixels, *points) == 0 or glfw.get_window_attrib(handle, glfw.ICONIFIED):
            glfw.wait_events_timeout(0.05)
            continue
        imgui.backends.glfw_new_frame()
        if glfw.get_window_size(handle) != points:  # resized meanwhile, so pixels to a point could be any number
            continue
        viewer.file_actions.drop(dropped)
        dropped.clear()
        window.ctx.screen.scissor = (0, 0, *pixels)
        # On macOS and Wayland a point is already several pixels; elsewhere the panel has to grow by itself.
        viewer.draw(window.ctx.screen, glfw.get_window_content_scale(handle)[0] * points[0] / pixels[0])
        window.swap_buffers()
        if until(viewer, window.ctx):
            return
        if not window.fullscreen:
            viewer.preferences.window = (*_position(handle), *points)
        if imgui.get_frame_count() % KEEPS_EVERY == 0:  # a window is as often killed as closed
            viewer.preferences.keep()
        if window.fullscreen != viewer.chrome.fullscreen:
            window.fullscreen = viewer.chrome.fullscreen
        time.sleep(max(began + SHORTEST_FRAME - time.perf_counter(), 0))
