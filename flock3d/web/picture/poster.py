"""The still that a browser shows if it cannot run the page."""

import io

from flock3d.graphics.offscreen import render_frames
from flock3d.scene.keys import with_changes
from flock3d.sim.frame import Frame, with_view_of

SIZE = (640, 360)  # pixels
JPEG_QUALITY = 75


def poster(frame: Frame) -> bytes:
    """A JPEG. A page has no plate, so neither has this."""
    frame = with_view_of(frame, with_changes(frame.scene, {"look.plate": ""}))
    file = io.BytesIO()
    next(render_frames([frame], SIZE, "medium")).save(file, "JPEG", quality=JPEG_QUALITY, optimize=True)
    return file.getvalue()
