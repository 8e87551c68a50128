"""Taking frames from a run at a steady rate."""

import math
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter
from typing import Protocol

from flock3d.scene.events.schedule import ON_A_STEP, step_showing
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, interpolate_frames

BATCH_SECONDS = 0.1
DEFAULT_SECONDS = 10.0  # of a film or of tracks


class Stepper(Protocol):
    """A simulation, or a replay of tracks."""

    @property
    def scene(self) -> Scene: ...
    @property
    def frame(self) -> Frame: ...
    def step(self, count: int = 1) -> None: ...


def shot_start(scene: Scene) -> float:
    """The time, s, of the shot's first frame as `Frame.time` counts it, which for tracks is from their first sample."""
    return max(scene.shot.start - scene.tracks.starts_at, 0.0) if scene.shot.start else 0.0


def shot_seconds(scene: Scene, fps: float) -> float | None:
    """How long the shot lasts, if the scene says. `fps` stands in for a rate that it leaves unset."""
    shot = scene.shot
    return None if shot.frames is None else shot.frames / (shot.fps or fps)


def film_times(start: float, seconds: float, fps: float) -> Iterator[float]:
    """Each frame of a film lasts until the next, so the last begins one frame before the end."""
    return (start + index / fps for index in range(film_length(seconds, fps)))


def film_length(seconds: float, fps: float) -> int:
    return max(math.ceil(seconds * fps - ON_A_STEP), 1)


def track_times(start: float, seconds: float, fps: float, dt: float) -> Iterator[float]:
    """The steps nearest to a steady rate, both ends included, and none twice."""
    interval = max(1 / fps, dt)
    if interval < dt * (1 + ON_A_STEP):
        # Every step is wanted. From a start halfway between two steps, the times would round inconsistently.
        start = round(start / dt) * dt
    return (
        round((start + index * interval) / dt) * dt for index in range(math.floor(seconds / interval + ON_A_STEP) + 1)
    )


def frames_at(
    sim: Stepper, times: Iterable[float], after_steps: Callable[[], object] = lambda: None, singly: bool = False
) -> Iterator[Frame]:
    """The frames of a run at rising times: a step's own, or a blend of the two steps on either side.

    `after_steps` is called several times a second, or with `singly` after every step.
    """
    dt = sim.scene.dt
    before = sim.frame
    taken = round(before.time / dt)
    batch = 1
    for time in times:
        needed = step_showing(time, dt)
        share = time / dt - (needed - 1)
        is_blend = share <= 1 - ON_A_STEP
        while taken < needed:
            if is_blend and taken + 1 == needed:
                before = sim.frame
            count = max(min(batch, needed - is_blend - taken), 1)  # a blend needs both ends of the last step
            began = perf_counter()
            sim.step(count)
            if count == batch and not singly:
                batch = 2 * batch if perf_counter() - began < BATCH_SECONDS else max(batch // 2, 1)
            taken += count
            after_steps()
        yield interpolate_frames(before, sim.frame, share) if is_blend else sim.frame
