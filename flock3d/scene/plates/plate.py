"""What every kind of plate offers, and which of its frames shows at a time."""

from abc import ABC, abstractmethod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Scalars

Pixels = NDArray[np.uint8]  # (rows, columns, 3) sRGB, upright, from the top row down

MAX_SIDE = 8192  # pixels
TIME_TOLERANCE = 1e-3  # s, to which Matroska rounds its times


class Plate(ABC):
    path: Path
    size: tuple[int, int]  # width and height as it is shown: upright, and in square pixels
    rate: float | None = None  # frames a second, if it has a rate of its own

    @abstractmethod
    def frame_times(self, shot_fps: float | None) -> Scalars | None:
        """(F + 1,) s: when each frame begins, from 0, and when the last ends. None for a still."""

    @abstractmethod
    def read(self, index: int) -> Pixels: ...

    def index_at(self, seconds: float, shot_fps: float | None) -> int:
        """The frame that was shot nearest to a time, and so nearest to where the camera is then.

        A tie goes to the earlier one. The first and the last frame hold, as a camera's file does.
        """
        times = self.frame_times(shot_fps)
        if times is None:
            return 0
        midpoints = (times[:-2] + times[1:-1]) / 2
        return int(np.searchsorted(midpoints, seconds - TIME_TOLERANCE))


def check_size(path: Path, width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise Flock3DError(f"{path} is {width}x{height}, and the limit for a plate is {MAX_SIDE} pixels a side")


def damaged(path: Path, reason: str) -> Flock3DError:
    return Flock3DError(f"cannot read the plate {path}: it is damaged, or not what its name says ({reason.strip()})")
