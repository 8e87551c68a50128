"""A stack: one picture that keeps the birds of many moments, as a long exposure does.

The scene is flown twice, so that no frame has to be held: once to place the camera, and once to draw the birds.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from flock3d.app.filming import stepper_of
from flock3d.geometry.vectors import Rows
from flock3d.graphics.camera_modes import is_operated
from flock3d.graphics.framing import flock_sample, frame_subjects, framed_camera
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, sides
from flock3d.sim.sampling import frames_at

FRAMED_MOMENTS = 100


class Stack:
    """With no times, it leaves a picture as it is."""

    def __init__(self, scene: Scene, times: Sequence[float], progress: Callable[[float], object]) -> None:
        self._scene = scene
        self._times = times
        self._progress = progress
        self._flights = 2 if times else 1
        self._positions: list[Rows] = []
        self._next_framed = times[0] if times else np.inf  # s

    def observe(self, frame: Frame) -> None:
        """Call this with each step of the first flight."""
        self._progress(frame.time / self._flights)
        if frame.time >= self._next_framed:
            self._next_framed += (self._times[-1] - self._times[0]) / FRAMED_MOMENTS
            self._positions += [flock_sample(side).positions for side in sides(frame)]

    def cameras(self, last: Frame, cameras: list[Camera], aspect: float) -> list[Camera]:
        """A camera that follows the flock is made to frame its whole path. Any other stays where it ends."""
        settings = last.scene.camera
        if not sum(map(len, self._positions)) or not (is_operated(settings) or settings.mode == "track"):
            return cameras
        if settings.mode == "track":
            settings = settings.model_copy(update={"target": None, "distance": None, "height": None})
        framing = frame_subjects([np.vstack(self._positions)], settings, aspect)
        framing = framing._replace(distance=max(framing.distance, cameras[0].distance))
        return [framed_camera(settings, framing)] * len(cameras)

    def frames(self) -> Iterator[Frame]:
        if self._times:
            for frame in frames_at(stepper_of(self._scene), self._times):
                self._progress((self._times[-1] + frame.time) / self._flights)
                yield frame
