"""The main loop of the real window."""

# imgui-bundle must come first: it chooses the GLFW library, and under Wayland glfw alone would choose another.
from imgui_bundle import imgui  # isort: skip

import ctypes
import logging
import sys
import time
from collections.abc import Callable
from typing import Any

import glfw
from moderngl_window.context.glfw.window import Window

from flock3d.app.editing.session import Session
from flock3d.app.preferences import Preferences
from flock3d.app.running.memory import trim_heap
from flock3d.app.ui.context import gui_context
from flock3d.app.window.glfw_window import create_compute_device, glfw_handle, open_window, window_position
from flock3d.app.window.viewer import Viewer
from flock3d.engine.opengl.context import Context
from flock3d.engine.opengl.device import use_device

MIN_FRAME_SECONDS = 1 / 144  # for a driver that does not wait for vsync
FRAMES_BETWEEN_SAVES = 30  # of the preferences, since a window is as often killed as closed
FRAMES_BETWEEN_TRIMS = 300
# By default each OpenGL call could wait 5 ms for the simulation to release the GIL. On Windows, CPython waits whole
# milliseconds, so less than one is no wait at all, and the threads spin.
GIL_SWITCH_SECONDS = 0.001

ShouldClose = Callable[[Viewer, Context], bool]  # called after each frame


def show(
    session: Session,
    should_close: ShouldClose = lambda *_: False,
    remembers: bool = True,
    on_start: Callable[[Viewer], object] = id,
) -> None:
    """Open the window, and return when it is closed."""
    preferences = Preferences.load() if remembers else Preferences(offered_tour=True)
    window = open_window(preferences.window)
    sys.setswitchinterval(GIL_SWITCH_SECONDS)
    logging.getLogger("flock3d").addHandler(session.notifications)
    device = create_compute_device(window)
    with gui_context(), use_device(device):
        address = ctypes.cast(glfw_handle(window), ctypes.c_void_p).value or 0
        imgui.backends.glfw_init_for_opengl(address, True)
        try:
            viewer = Viewer(window.ctx, session, preferences)
            on_start(viewer)
            _run_loop(window, viewer, should_close)
            for path in viewer.trials.save_unsaved():
                logging.getLogger("flock3d").warning("The lesson's results are saved as %s", path)
        finally:
            preferences.save()
            imgui.backends.glfw_shutdown()
            device.close(lambda: glfw.make_context_current(None))  # type: ignore[arg-type]
    window.destroy()


def _run_loop(window: Window, viewer: Viewer, should_close: ShouldClose) -> None:
    handle = glfw_handle(window)
    dropped_paths: list[str] = []
    on_drop: Any = lambda _, paths: dropped_paths.extend(paths)  # noqa: E731 - glfw's type hint for it is wrong
    glfw.set_drop_callback(handle, on_drop)
    previous_start = time.perf_counter()
    while not window.is_closing:
        frame_start = time.perf_counter()
        if imgui.get_frame_count():  # the first step loads LLVM, which would hold up the first picture
            viewer.session.runner.tick(frame_start - previous_start)
        previous_start = frame_start

        size = glfw.get_window_size(handle)
        pixel_size = glfw.get_framebuffer_size(handle)
        if min(*pixel_size, *size) == 0 or glfw.get_window_attrib(handle, glfw.ICONIFIED):
            glfw.wait_events_timeout(0.05)
            continue
        imgui.backends.glfw_new_frame()
        if glfw.get_window_size(handle) != size:  # it was resized meanwhile, so the two sizes may not match
            continue

        viewer.file_actions.open_dropped(dropped_paths)
        dropped_paths.clear()
        window.ctx.screen.scissor = (0, 0, *pixel_size)
        # On macOS and Wayland the framebuffer already has the desktop's scaling; elsewhere the UI must apply it.
        ui_scale = glfw.get_window_content_scale(handle)[0] * size[0] / pixel_size[0]
        viewer.draw(window.ctx.screen, ui_scale)
        window.swap_buffers()
        if should_close(viewer, window.ctx):
            return
        _sync_window_state(window, viewer, size)
        time.sleep(max(frame_start + MIN_FRAME_SECONDS - time.perf_counter(), 0))


def _sync_window_state(window: Window, viewer: Viewer, size: tuple[int, int]) -> None:
    if not window.fullscreen:
        viewer.preferences.window = (*window_position(window), *size)
    if imgui.get_frame_count() % FRAMES_BETWEEN_SAVES == 0:
        viewer.preferences.save()
    if imgui.get_frame_count() % FRAMES_BETWEEN_TRIMS == 0:
        trim_heap()
    if window.fullscreen != viewer.state.fullscreen:
        window.fullscreen = viewer.state.fullscreen
