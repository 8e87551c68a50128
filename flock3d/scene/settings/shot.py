"""The shot: the part of a flight that is filmed, whose frames are a second way to give a time."""

from typing import Any, Self

from pydantic import model_validator

from flock3d.core.declarations import Section, setting
from flock3d.core.errors import Flock3DError
from flock3d.scene.validation import CrossFieldError

MAX_RUN_SECONDS = 1_000_000
FPS_RANGE = (0.001, 10_000)
MAX_FRAME = 10_000_000
ROUNDING = 1e-9  # s


class Timed(Section):
    """A table that applies at one moment. `Shot.time_of` gives that in seconds, however it was written."""

    time: float | None = setting(
        0.0, "The simulated time at which it applies, unless it gives a frame.", unit="s", within=(0, 1e9)
    )
    frame: int | None = setting(
        None, "A frame of the shot, in place of the time. Frame 1 is at shot.start.", within=(-MAX_FRAME, MAX_FRAME)
    )

    @property
    def when(self) -> str:
        """The moment as it was written, to follow "at" in a message."""
        return f"{self.time or 0:g} s" if self.frame is None else f"frame {self.frame}"

    @model_validator(mode="before")
    @classmethod
    def _default_time(cls, keys: Any) -> Any:
        """The time is unset if, and only if, there is a frame."""
        if not isinstance(keys, dict) or keys.get("time") not in (None, []):
            return keys
        return {**keys, "time": 0.0 if keys.get("frame") in (None, []) else None}

    @model_validator(mode="after")
    def _has_one_moment(self) -> Self:
        if self.time is not None and self.frame is not None:
            raise CrossFieldError("it has both a time and a frame; leave one out, or set it to []")
        return self


class Shot(Section):
    start: float = setting(
        0.0,
        "The simulated time at frame 1. The flock flies until then unrecorded.",
        unit="s",
        within=(0, MAX_RUN_SECONDS),
    )
    fps: float | None = setting(
        None, "Frames a second. A `frame` needs it; without it, each format has its own rate.", within=FPS_RANGE
    )
    frames: int | None = setting(None, "The number of frames; by default as many as last 10 s.", within=(1, MAX_FRAME))

    def frame_time(self, frame: int) -> float:
        """The simulated time, s, of a frame."""
        return self.start + (frame - 1) / self._rate(frame)

    def time_of(self, timed: Timed) -> float:
        """The simulated time, s, of an event, a keyframe or a mark."""
        if timed.frame is None:
            return timed.time or 0.0
        time = self.frame_time(timed.frame)
        if time < -ROUNDING:
            first = self.first_frame_from(0)
            raise Flock3DError(
                f"frame {timed.frame} is before the flight begins, at frame {first}; use a later one, "
                "or raise shot.start"
            )
        return max(time, 0.0)

    def first_frame_from(self, time: float) -> int:
        """The first frame at or after a simulated time, s."""
        return 1 - int((self.start - time + ROUNDING) * self._rate(1) // 1)

    def _rate(self, frame: int) -> float:
        if self.fps is None:
            raise Flock3DError(f"frame {frame} needs a frame rate; set shot.fps, such as to 24")
        return self.fps
