"""Frames as PIL images, drawn without a screen. Importing this module does not load OpenGL."""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image

from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.graphics.director import Director
from flock3d.scene.file_checks import check_files
from flock3d.sim.frame import Frame

CLIP_FPS = 12  # the rate at which the camera is advanced from one frame to the next


def render_frame(frame: Frame, size: tuple[int, int]) -> Image.Image:
    """The body of `flock3d.render`, which checks a user's arguments."""
    if not isinstance(frame, Frame):
        raise Flock3DError(f"render needs a frame, such as sim.frame, not a {type(frame).__name__}")
    if np.shape(size) != (2,) or not all(isinstance(side, int | np.integer) and side > 0 for side in size):
        raise Flock3DError(f"size must be a width and a height in pixels, such as (640, 360), not {size!r}")
    return next(render_frames([frame], (int(size[0]), int(size[1])), "high"))


def render_frames(frames: Iterable[Frame], size: tuple[int, int], auto_quality: str) -> Iterator[Image.Image]:
    """Draw successive frames of one flight. `auto_quality` is used where the scene's quality is "auto"."""
    require("draw", "drawing")
    from flock3d.graphics.quality import QUALITY_BY_NAME
    from flock3d.graphics.split_view import SplitView, headless_renderer, side_size

    director = Director()
    views = SplitView(headless_renderer)
    for frame in frames:
        check_files(frame.scene, with_events=False)
        views.observe(frame)
        aspect = side_size(size, frame)[0] / size[1]
        cameras = director.cameras(frame, aspect, 1 / CLIP_FPS)
        quality = frame.scene.look.quality
        yield views.photograph(frame, cameras, size, QUALITY_BY_NAME[auto_quality if quality == "auto" else quality])
