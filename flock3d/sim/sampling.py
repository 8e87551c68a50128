"""Taking frames from a run at a steady rate."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, between

ON_A_STEP = 1e-6  # of a step


class Stepper(Protocol):
    """A simulation, or a replay of tracks."""

    @property
    def scene(self) -> Scene: ...
    @property
    def frame(self) -> Frame: ...
    def step(self) -> None: ...


def film_times(start: float, seconds: float, fps: float) -> Iterator[float]:
    """Each frame of a film lasts until the next, so the last begins one frame before the end."""
    return (start + index / fps for index in range(film_length(seconds, fps)))


def film_length(seconds: float, fps: float) -> int:
    return max(math.ceil(seconds * fps - ON_A_STEP), 1)


def track_times(start: float, seconds: float, fps: float, dt: float) -> Iterator[float]:
    """The steps nearest to a steady rate, both ends included, and none twice."""
    apart = max(1 / fps, dt)
    if apart < dt * (1 + ON_A_STEP):
        # Every step is wanted. Counted from halfway between two, they would round now up and now down.
        start = round(start / dt) * dt
    return (round((start + index * apart) / dt) * dt for index in range(math.floor(seconds / apart + ON_A_STEP) + 1))


def frames_at(sim: Stepper, times: Iterable[float], after_step: Callable[[], object] = lambda: None) -> Iterator[Frame]:
    """The frames of a run at rising times: a step's own, or a blend of the two steps on either side."""
    dt, taken, before = sim.scene.dt, round(sim.frame.time / sim.scene.dt), sim.frame
    for time in times:
        needed = math.ceil(time / dt - ON_A_STEP)
        while taken < needed:
            before = sim.frame if taken + 1 == needed else before
            sim.step()
            taken += 1
            after_step()
        share = time / dt - (needed - 1)
        yield sim.frame if share > 1 - ON_A_STEP else between(before, sim.frame, share)
