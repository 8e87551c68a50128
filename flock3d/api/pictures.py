"""Pictures and clips for Python, and for Jupyter."""

import base64
import html
import io
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.graphics.director import Director
from flock3d.io.tracks.player import Replay
from flock3d.scene.file_checks import check_files
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame
from flock3d.sim.recording.arrays import TrackArrays

if TYPE_CHECKING:
    from flock3d.graphics.sides import Sides

CLIP_SIZE, CLIP_SECONDS, CLIP_FPS = (480, 270), 4, 12


def render(frame: Frame, size: tuple[int, int] = (1280, 720)) -> Image.Image:
    """A picture of a frame, through its scene's camera. It needs no screen."""
    if not isinstance(frame, Frame):
        raise Flock3DError(f"render needs a frame, such as sim.frame, not a {type(frame).__name__}")
    if np.shape(size) != (2,) or not all(isinstance(side, int | np.integer) and side > 0 for side in size):
        raise Flock3DError(f"size must be a width and a height in pixels, such as (640, 360), not {size!r}")
    return next(_pictures([frame], (int(size[0]), int(size[1])), "high"))


def as_png(frame: Frame) -> bytes | None:
    """None where nothing can be drawn; Jupyter then shows the text."""
    try:
        render(frame, (640, 360)).save(png := io.BytesIO(), "PNG")
    except Flock3DError:
        return None
    return png.getvalue()


def clip_as_html(arrays: TrackArrays, scene: Scene, caption: str) -> str | None:
    """Their first few seconds, as the window would play them."""
    times = np.arange(CLIP_SECONDS * CLIP_FPS) * scene.playback.speed / CLIP_FPS
    try:
        first, *rest = _pictures(
            map(Replay(scene, arrays).frame_at, times[times <= arrays.duration]), CLIP_SIZE, "medium"
        )
    except Flock3DError:
        return None
    first.save(clip := io.BytesIO(), "WEBP", save_all=True, append_images=rest, duration=1000 // CLIP_FPS, quality=75)
    source = f"data:image/webp;base64,{base64.b64encode(clip.getvalue()).decode()}"
    return f'<img src="{source}"><br><small>{html.escape(caption)}</small>'


def _pictures(frames: Iterable[Frame], size: tuple[int, int], usual_quality: str) -> Iterator[Image.Image]:
    require("draw", "drawing")
    from flock3d.graphics.quality import BY_NAME
    from flock3d.graphics.sides import side_size

    views, director = _views(), Director()
    views.forget()
    for frame in frames:
        check_files(frame.scene, with_events=False)
        views.observe(frame)
        cameras, quality = (
            director.cameras(frame, side_size(size, frame)[0] / size[1], 1 / CLIP_FPS),
            frame.scene.look.quality,
        )
        views.draw(frame, cameras, size, BY_NAME[usual_quality if quality == "auto" else quality])
        yield views.picture()


@cache
def _views() -> "Sides":
    from flock3d.graphics.context import headless_context
    from flock3d.graphics.sides import Sides

    return Sides(headless_context())
