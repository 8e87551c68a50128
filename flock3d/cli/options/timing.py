"""The options that say which part of a flight is written."""

import logging
from dataclasses import dataclass, replace
from typing import Annotated, Self

import typer

from flock3d.core.errors import Flock3DError
from flock3d.scene.settings import Scene
from flock3d.scene.settings.shot import FPS_RANGE, MAX_RUN_SECONDS
from flock3d.sim.frame import Span
from flock3d.sim.sampling import DEFAULT_SECONDS, film_length, shot_seconds, shot_start

FPS_HELP = "Frames a second; it may be below 1."

log = logging.getLogger(__name__)

LoopFlag = Annotated[bool, typer.Option("--loop", help="Make the end join the start.")]


@dataclass(frozen=True)
class TimingOptions:
    seconds: Annotated[
        float | None,
        typer.Option(
            help="How long the flock flies, after the start.", show_default=f"shot.frames, or {DEFAULT_SECONDS:g}"
        ),
    ] = None
    start: Annotated[
        float | None, typer.Option(help="Seconds to fly first, unrecorded.", show_default="shot.start, or 0")
    ] = None

    def resolve(self, scene: Scene, fps: float) -> "Timing":
        """The scene's shot fills in what the flags leave out. They choose frames, and never alter the flight."""
        check_range("--fps", fps, *FPS_RANGE)
        start = shot_start(scene) if self.start is None else self.start
        seconds = shot_seconds(scene, fps) if self.seconds is None else self.seconds
        is_shots_length = self.seconds is None and seconds is not None
        seconds = DEFAULT_SECONDS if seconds is None else seconds
        check_range("--start", start, 0, MAX_RUN_SECONDS)
        check_range("--seconds", seconds, 0, MAX_RUN_SECONDS)
        last_frame = 1 / (scene.shot.fps or fps) if is_shots_length else 0
        return Timing(start, seconds, fps, start + seconds - last_frame)


@dataclass(frozen=True)
class Timing:
    start: float  # s
    seconds: float
    fps: float
    still: float  # s, the moment of a single picture: the end, or the shot's last frame

    @property
    def end(self) -> float:
        return self.start + self.seconds

    def clip_to_tracks(self, duration: float) -> Self:
        """Shorten `seconds`, if need be, to end with tracks that last `duration` seconds."""
        if self.start > duration:
            raise Flock3DError(f"--start {self.start:g} is past the end of the tracks, which last {duration:g} s")
        seconds = min(self.seconds, duration - self.start)
        if self.still > duration or film_length(seconds, self.fps) < film_length(self.seconds, self.fps):
            log.warning("The tracks end after %g s.", duration)
        return replace(self, seconds=seconds, still=min(self.still, duration))

    def loop_span(self) -> Span:
        """A loop lasts a whole number of frames."""
        return Span(self.start, film_length(self.seconds, self.fps) / self.fps)


def check_range(flag: str, value: float, minimum: float, maximum: float) -> None:
    if not minimum <= value <= maximum:
        raise Flock3DError(f"{flag} {value:g} is not allowed: use a number from {minimum} to {maximum:,}")
