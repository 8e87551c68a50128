"""The options that say which part of a flight is written."""

import logging
from dataclasses import dataclass, replace
from typing import Annotated, Self

import typer

from flock3d.core.errors import Flock3DError
from flock3d.sim.frame import Span
from flock3d.sim.sampling import film_length

MAX_RUN_SECONDS = 1_000_000
FPS_RANGE = (0.001, 10_000)
FPS_HELP = "Frames a second; it may be below 1."

log = logging.getLogger(__name__)

LoopFlag = Annotated[bool, typer.Option("--loop", help="Make the end join the start.")]


@dataclass(frozen=True)
class TimingOptions:
    seconds: Annotated[float, typer.Option(help="How long the flock flies, after the start.")] = 10
    start: Annotated[float, typer.Option(help="Seconds to fly first, unrecorded.")] = 0

    @property
    def end(self) -> float:
        return self.start + self.seconds

    def check(self, fps: float) -> None:
        check_range("--start", self.start, 0, MAX_RUN_SECONDS)
        check_range("--seconds", self.seconds, 0, MAX_RUN_SECONDS)
        check_range("--fps", fps, *FPS_RANGE)

    def clip_to_tracks(self, duration: float) -> Self:
        """Shorten `seconds`, if need be, to end with tracks that last `duration` seconds."""
        if self.start > duration:
            raise Flock3DError(f"--start {self.start:g} is past the end of the tracks, which last {duration:g} s")
        if self.end > duration:
            log.warning("The tracks end after %g s.", duration)
        return replace(self, seconds=min(self.seconds, duration - self.start))

    def loop_span(self, fps: float) -> Span:
        """A loop lasts a whole number of frames."""
        return Span(self.start, film_length(self.seconds, fps) / fps)


def check_range(flag: str, value: float, minimum: float, maximum: float) -> None:
    if not minimum <= value <= maximum:
        raise Flock3DError(f"{flag} {value:g} is not allowed: use a number from {minimum} to {maximum:,}")
