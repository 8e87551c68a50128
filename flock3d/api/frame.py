"""The public `Frame`, which Jupyter shows as a picture."""

from typing import TYPE_CHECKING

from flock3d.core.errors import Flock3DError
from flock3d.sim.frame import Frame as BaseFrame

if TYPE_CHECKING:
    pass


class Frame(BaseFrame):
    """A snapshot of one moment. Jupyter shows it as a picture."""

    second: "Frame | None"

    def _repr_png_(self) -> bytes | None:
        from flock3d.graphics.jupyter import frame_png

        try:
            return frame_png(self)
        except Flock3DError:  # nothing can be drawn here, so Jupyter falls back on the text
            return None
