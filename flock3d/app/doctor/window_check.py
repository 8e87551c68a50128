"""Opening the real window for a few seconds, for `flock3d doctor`. Only that shows what vsync and scaling do."""

from flock3d.app.window.desktop import show  # isort: skip - it has to choose the GLFW library first

import statistics
import time
from collections.abc import Iterator

import glfw

from flock3d.app.doctor.driver_trial import driver
from flock3d.app.editing.session import Session
from flock3d.app.window.viewer import Viewer
from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import Context
from flock3d.graphics.quality import Quality, name_of
from flock3d.scene.files.storage import load_scene

SETTLING, MEASURING = 2.0, 2.0  # s


def try_the_window() -> Iterator[str]:
    findings: list[str] = []
    frames: list[tuple[float, Quality]] = []  # when each was shown, and how

    def has_seen_enough(viewer: Viewer, gl: Context) -> bool:
        if not frames:
            findings.extend([*driver(gl), _screen()])
        frames.append((time.perf_counter(), viewer.quality))
        error = gl.error
        if error != "GL_NO_ERROR":
            raise Flock3DError(f"the driver reports {error}")
        return frames[-1][0] > frames[0][0] + SETTLING + MEASURING

    try:
        show(Session(load_scene("meadow"), "meadow", in_background=True), has_seen_enough, remembers=False)
    finally:
        yield from findings
    settled = [frame for frame in frames if frame[0] >= frames[0][0] + SETTLING]
    if len(settled) < 2:
        raise Flock3DError("it was closed, or drew too few frames to time")
    times, qualities = zip(*settled, strict=True)
    rate = (len(times) - 1) / (times[-1] - times[0])
    yield f"the meadow ran at {rate:.0f} frames a second, and auto chose {name_of(statistics.mode(qualities))}"


def _screen() -> str:
    handle, monitor = glfw.get_current_context(), glfw.get_primary_monitor()
    width, height = glfw.get_framebuffer_size(handle)
    window = f"{width}x{height} pixels at {glfw.get_window_content_scale(handle)[0]:.0%} scaling"
    if not monitor:
        return window
    mode = glfw.get_video_mode(monitor)
    rate = f" and {mode.refresh_rate} Hz" if mode.refresh_rate else ""
    return f"{window}, on a screen of {mode.size.width}x{mode.size.height}{rate}"
