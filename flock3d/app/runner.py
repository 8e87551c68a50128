"""Running a simulation against a real clock: commands in, frames out."""

import copy
import os
import time
from dataclasses import replace

from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, between
from flock3d.sim.insight import Insight
from flock3d.sim.simulation import Simulation

LONGEST_TICK = 0.1  # s; time lost in a longer stall is let go, so that no burst follows it
STEPPING_BUDGET = 0.04  # s a picture; a flock too large for real time slows down, and the window stays alive


class Runner:
    """The clock decides only when steps are taken, never what they do."""

    _dt: float  # s
    _previous: Frame
    _rehearsed: tuple[Frame, Frame] | None = None  # a paused frame, and the same with the reasons to come
    _owed: float  # steps that real time is ahead of the previous frame

    def __init__(self, scene: Scene) -> None:
        self._sim = Simulation(scene)
        self.paused = scene.playback.paused
        self._settle()

    @property
    def scene(self) -> Scene:
        return self._sim.scene

    @property
    def latest(self) -> Frame:
        return self._sim.frame

    @property
    def frame(self) -> Frame:
        """The moment to draw, between the last two steps.

        While paused, the selected bird's reasons are those of the step to come, rehearsed on a copy. So a bird can be
        picked at any time, and its arrows answer the sliders.
        """
        frame = self._sim.frame
        if not self.paused:
            return between(self._previous, frame, self._owed)
        if self._rehearsed is None or self._rehearsed[0] is not frame:
            self._rehearsed = (frame, replace(frame, insight=self._next_insight()))
        return self._rehearsed[1]

    def tick(self, seconds: float) -> None:
        """Let real time pass."""
        if self.paused:
            return
        self._owed += min(seconds, LONGEST_TICK) * self.scene.playback.speed / self._dt
        deadline = time.perf_counter() + STEPPING_BUDGET
        while self._owed >= 1:
            self._previous = self._sim.frame
            self._sim.step()
            self._owed = self._owed - 1 if time.perf_counter() < deadline else self._owed % 1

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        self._previous, self._owed = self._sim.frame, 1.0

    def step(self, count: int = 1) -> None:
        self._sim.step(count)
        self._previous, self._owed = self._sim.frame, 1.0

    def reset(self) -> None:
        self._sim.reset()
        self._settle()

    def set(self, changes: Changes) -> None:
        self._sim.set(changes)

    def save_scene(self, path: str | os.PathLike[str]) -> None:
        """Write the scene that a reset would start: the current settings, and no record of how they came about."""
        fresh = copy.copy(self._sim)
        fresh.reset()
        fresh.save(path)

    def _next_insight(self) -> Insight | None:
        if self.scene.look.selected is None:
            return None
        ahead = copy.copy(self._sim)
        ahead.step()
        return ahead.frame.insight

    def _settle(self) -> None:
        self._previous, self._owed, self._dt = self._sim.frame, 1.0, self.scene.dt
