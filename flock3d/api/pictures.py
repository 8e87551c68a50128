"""`render` and `page`: a frame as a picture, and a scene or tracks as a web page."""

import math
import os
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING

from flock3d.api.frame import Frame
from flock3d.api.tracks import Tracks
from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import FilePath, is_path
from flock3d.scene.settings import Scene

if TYPE_CHECKING:
    from PIL.Image import Image

    from flock3d.web.page import Page


def render(frame: Frame, size: tuple[int, int] = (1280, 720)) -> "Image":
    """Draw a frame through its scene's camera. No screen is needed."""
    from flock3d.graphics.offscreen import render_frame

    return render_frame(frame, size)


def page(
    scene_or_tracks: Scene | Tracks | FilePath, *, seconds: float | None = None, start: float | None = None
) -> "Page":
    """One web page, which Jupyter shows and `save(path)` writes. A name or a path is opened as the command opens it.

    What cannot be live is recorded, from `start` and for `seconds`, whose defaults are the command's.
    """
    from flock3d.io.tracks.opening import open_scene
    from flock3d.web.page import make_page

    for name, value in (("seconds", seconds), ("start", start)):
        if value is not None and not (isinstance(value, Real) and 0 <= float(value) < math.inf):
            raise Flock3DError(f"{name}={value!r} is not allowed: use a number from 0")
    if isinstance(scene_or_tracks, Tracks):
        return make_page(scene_or_tracks._scene, "flock3d", scene_or_tracks._arrays, start, seconds)
    if isinstance(scene_or_tracks, Scene):
        return make_page(scene_or_tracks, "flock3d", None, start, seconds)
    if not is_path(scene_or_tracks):
        raise Flock3DError(f"page needs a scene, tracks, or the name of either, not a {type(scene_or_tracks).__name__}")
    return make_page(open_scene(os.fspath(scene_or_tracks)), Path(scene_or_tracks).stem, None, start, seconds)
