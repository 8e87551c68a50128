"""The still that a browser shows if it cannot run the page."""

import io

from flock3d.graphics.offscreen import render_frames
from flock3d.sim.frame import Frame

SIZE = (640, 360)  # pixels
JPEG_QUALITY = 75


def poster(frame: Frame) -> bytes:
    """A JPEG."""
    file = io.BytesIO()
    next(render_frames([frame], SIZE, "medium")).save(file, "JPEG", quality=JPEG_QUALITY, optimize=True)
    return file.getvalue()
