"""Opening the real window for a few seconds. Only that shows the effects of vsync and the desktop's scaling."""

from flock3d.app.window.desktop import show  # isort: skip - it has to choose the GLFW library first

import statistics
import time
from collections.abc import Iterator
from typing import NamedTuple

import glfw

from flock3d.app.doctor.driver_check import describe_driver, raise_on_gl_error
from flock3d.app.editing.session import Session
from flock3d.app.window.viewer import Viewer
from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import Context
from flock3d.graphics.quality import Quality, name_of
from flock3d.scene.files.storage import load_scene

WARMUP_SECONDS = 2.0
TIMED_SECONDS = 2.0


class _ShownFrame(NamedTuple):
    time: float  # by time.perf_counter
    quality: Quality


def measure_window() -> Iterator[str]:
    findings: list[str] = []
    frames: list[_ShownFrame] = []

    def record_frame(viewer: Viewer, gl: Context) -> bool:
        if not frames:
            findings.extend([*describe_driver(gl), _describe_screen()])
        frames.append(_ShownFrame(time.perf_counter(), viewer.quality))
        raise_on_gl_error(gl)
        return frames[-1].time > frames[0].time + WARMUP_SECONDS + TIMED_SECONDS

    try:
        show(Session(load_scene("meadow"), "meadow", in_background=True), should_close=record_frame, remembers=False)
    finally:
        yield from findings
    timed = [frame for frame in frames if frame.time >= frames[0].time + WARMUP_SECONDS]
    if len(timed) < 2:
        raise Flock3DError("the window was closed, or drew too few frames to time")
    fps = (len(timed) - 1) / (timed[-1].time - timed[0].time)
    quality = statistics.mode(frame.quality for frame in timed)
    yield f"the meadow ran at {fps:.0f} frames a second, and auto chose {name_of(quality)}"


def _describe_screen() -> str:
    handle = glfw.get_current_context()
    width, height = glfw.get_framebuffer_size(handle)
    window = f"{width}x{height} pixels at {glfw.get_window_content_scale(handle)[0]:.0%} scaling"
    monitor = glfw.get_primary_monitor()
    if not monitor:
        return window
    mode = glfw.get_video_mode(monitor)
    refresh_rate = f" and {mode.refresh_rate} Hz" if mode.refresh_rate else ""
    return f"{window}, on a screen of {mode.size.width}x{mode.size.height}{refresh_rate}"
