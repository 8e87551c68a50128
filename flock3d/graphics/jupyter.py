"""Jupyter's rich displays: a frame as a picture, and tracks as a short clip."""

import base64
import html
import io
from collections.abc import Callable

import numpy as np

from flock3d.graphics.offscreen import CLIP_FPS, render_frame, render_frames
from flock3d.sim.frame import Frame

PICTURE_SIZE = (640, 360)
CLIP_SIZE = (480, 270)
CLIP_SECONDS = 4


def frame_png(frame: Frame) -> bytes:
    png = io.BytesIO()
    render_frame(frame, PICTURE_SIZE).save(png, "PNG")
    return png.getvalue()


def clip_html(frame_at: Callable[[float], Frame], duration: float, speed: float, caption: str) -> str:
    """An animated image of the first few seconds of playback. `frame_at` takes a time from 0 to `duration`."""
    times = np.arange(CLIP_SECONDS * CLIP_FPS) * speed / CLIP_FPS
    first, *rest = render_frames(map(frame_at, times[times <= duration]), CLIP_SIZE, "medium")
    webp = io.BytesIO()
    first.save(webp, "WEBP", save_all=True, append_images=rest, duration=1000 // CLIP_FPS, quality=75)
    source = f"data:image/webp;base64,{base64.b64encode(webp.getvalue()).decode()}"
    return f'<img src="{source}"><br><small>{html.escape(caption)}</small>'
