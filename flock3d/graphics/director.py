"""Camera smoothing: the camera on screen eases toward the one that `camera_modes.py` asks for."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from flock3d.graphics.camera_modes import FOLLOWING, is_operated, is_scripted, subject, wanted_camera
from flock3d.graphics.camera_operator import Operator
from flock3d.graphics.framing import flock_framing
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.sim.frame import Frame, sides

# Rates of exponential easing, 1/s.
MANUAL_RATE = 14.0  # toward where the user has put the camera
TRANSITION_RATE = 3.5  # after a change of mode or of bird, and in DAMPED_MODES
DAMPED_MODES = ("auto", "track", "chase", "predator")
TRANSITION_SECONDS = 1.5
EASE_IN_SECONDS = 0.4  # at the start of a transition
MAX_DRIFT_SECONDS = 2.0  # simulated, between frames; a longer gap is a jump in time, and is not extrapolated over


class _Shot(NamedTuple):
    mode: str  # a camera mode, "scripted" or "operated"
    bird_id: int | None  # of the followed bird


class Director:
    def __init__(self) -> None:
        self._camera: Camera | None = None
        self._shot = _Shot("", None)
        self._anchor: Point = np.zeros(3)  # the followed bird's position in the previous frame
        self._time = 0.0  # of the previous frame, s
        self._transition_left = 0.0  # s
        self._operator = Operator()
        self._second: Director | None = None  # for the other side of a split view

    @property
    def is_on_script(self) -> bool:
        """Whether the camera is exactly where its keyframes or its file put it."""
        return self._shot.mode == "scripted" and not self._transition_left

    def cameras(self, frame: Frame, aspect: float, seconds: float) -> list[Camera]:
        """A camera for each side. They differ only if each follows its own flock or bird."""
        first = self.camera(frame, aspect, seconds)
        if not (frame.second and frame.scene.camera.mode in ("auto", "track", *FOLLOWING)):
            self._second = None
            return [first] * len(sides(frame))
        self._second = self._second or Director()
        return [first, self._second.camera(frame.second, aspect, seconds)]

    def camera(self, frame: Frame, aspect: float, seconds: float) -> Camera:
        """Advance the camera to a frame that is shown `seconds` after the previous one."""
        mode, desired = self._desired(frame, aspect)
        bird = subject(frame)
        shot = _Shot(mode, int(bird.birds.ids[bird.row]) if bird else None)
        anchor = bird.position if bird else np.zeros(3)

        camera = self._camera or desired
        has_jumped = mode == "operated" and not 0 <= frame.time - self._time < MAX_DRIFT_SECONDS
        if shot == self._shot and not has_jumped:
            camera = self._move_with_subject(camera, frame, anchor)
            self._transition_left = max(self._transition_left - seconds, 0)
        elif shot == self._shot:  # without easing in, or dragging the timeline would hold the camera still
            self._transition_left = TRANSITION_SECONDS - EASE_IN_SECONDS
        else:
            self._transition_left = TRANSITION_SECONDS if self._camera else 0.0
        self._shot = shot
        self._anchor = anchor
        self._time = frame.time

        # Snapping ends the easing exactly, so that a paused image is perfectly still.
        is_exact = mode in ("scripted", "operated") and not self._transition_left
        if is_exact and mode == "operated" and camera.is_close_to(desired):
            self._camera = camera  # the operator never quite stops, and a camera at rest is drawn much faster
        elif is_exact or camera.is_close_to(desired):
            self._camera = desired
        else:
            self._camera = camera.toward(desired, -math.expm1(-self._easing_rate() * seconds))
        return self._camera

    def _desired(self, frame: Frame, aspect: float) -> tuple[str, Camera]:
        """The kind of shot, and its camera. A loop has no operator, whose lag would keep its end from its start."""
        settings = frame.scene.camera
        anticipation = min(frame.time, 1)  # the lag takes a second to build up
        framing = flock_framing(frame, aspect, anticipation) if is_operated(settings) and not frame.loop else None
        if framing:
            return "operated", self._operator.camera(settings, framing, frame.time)
        return "scripted" if is_scripted(settings) else settings.mode, wanted_camera(frame, aspect)

    def _move_with_subject(self, camera: Camera, frame: Frame, anchor: Point) -> Camera:
        """Add the motion of the followed bird or tracked flock, so that easing does not lag behind it."""
        target = camera.target + anchor - self._anchor
        elapsed = frame.time - self._time
        flock, _ = frame.flocks[0]
        if self._shot.mode == "track" and len(flock) and 0 < elapsed < MAX_DRIFT_SECONDS:
            target = target + frame.overview().velocity * elapsed
        return replace(camera, target=target)

    def _easing_rate(self) -> float:
        rate = TRANSITION_RATE if self._transition_left or self._shot.mode in DAMPED_MODES else MANUAL_RATE
        if self._shot.mode == "operated":  # its camera moves on, so the easing has to catch up by the end
            rate = max(rate, 2 / max(self._transition_left, 1e-3))
        return rate * min((TRANSITION_SECONDS - self._transition_left) / EASE_IN_SECONDS, 1)
