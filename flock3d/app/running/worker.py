"""Changing and stepping a simulation beside the window, so that a slow step never holds up a picture."""

import copy
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Thread

from flock3d.core.errors import OUT_OF_MEMORY, Flock3DError, StepError
from flock3d.engine.threads import ALONE, thread_count
from flock3d.io.tracks.player import Player
from flock3d.scene.keys import Changes
from flock3d.sim.frame import Frame, sides

STEPPING_BUDGET = 0.04  # s for a job's steps; then it hands in what it has, and new commands get their turn

Command = Changes | Callable[[Player], None]


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A simulation that nobody changes any more, and its frame."""

    sim: Player
    frame: Frame


class Job:
    """Carries out commands and then takes steps, each on a copy, so that the steps alone can be thrown away."""

    def __init__(
        self, start: Snapshot, commands: list[Command], steps: int, rehearse: bool, retry: bool, alone: bool
    ) -> None:
        """A `retry` finds out whether the next step can now be taken. Steps that are taken `alone` use one core."""
        self.commands, self.steps, self.is_retry = commands, steps, retry
        self._rehearse, self._alone = rehearse, alone
        self.halt: StepError | None = None  # why it could go no further
        self.commanded = self.stepped = start
        self.refusals: list[Flock3DError] = []
        self.step_time = self.step_work = 0.0  # s, the means by the clock, and of all cores' running at most
        self.stepping_since: float | None = None  # by time.perf_counter
        self._crash: BaseException | None = None
        self._thread = Thread(target=self._run, daemon=True)  # closing the window does not wait for a long step
        self._thread.start()

    def finished(self, patience: float | None) -> bool:
        """Waits so many seconds for it, or with None for as long as it takes."""
        self._thread.join(patience)
        if self._crash:
            raise self._crash
        return not self._thread.is_alive()

    def _run(self) -> None:
        start = self.commanded
        try:
            if self.commands or self._rehearse or self.is_retry:
                self.commanded = self.stepped = self._obey(copy.copy(self.commanded.sim))
            self.steps = 0 if self.halt else self.steps
            if self.steps:
                self.stepped = self._step(copy.copy(self.commanded.sim))
        except MemoryError:
            self.commanded, self.stepped, self.steps = start, start, 0
            self.refusals.append(Flock3DError(OUT_OF_MEMORY))
        except BaseException as crash:
            self._crash = crash

    def _obey(self, sim: Player) -> Snapshot:
        for command in self.commands:
            try:
                command(sim) if callable(command) else sim.set(command)
            except StepError as halt:
                self.halt = halt
            except Flock3DError as refusal:
                self.refusals.append(refusal)
        frame = sim.frame
        # While paused, the selected bird's steering is that of the step to come. So a bird can be picked at any time,
        # and its arrows answer the sliders.
        if self.is_retry or (self._rehearse and sim.scene.look.selected is not None):
            ahead = copy.copy(sim)
            self._try_to_step(ahead)
            second = frame.second and replace(frame.second, steering=sides(ahead.frame)[-1].steering)
            frame = replace(frame, steering=ahead.frame.steering, second=second)
        return Snapshot(sim, frame)

    def _try_to_step(self, sim: Player) -> None:
        self.halt = None
        try:
            sim.step()
        except StepError as halt:
            self.halt = halt

    def _step(self, sim: Player) -> Snapshot:
        self.stepping_since = began = time.perf_counter()
        worked, taken = time.thread_time(), 0
        ALONE.set(self._alone)
        while taken < self.steps and not (taken and (self.halt or time.perf_counter() - began > STEPPING_BUDGET)):
            self._try_to_step(sim)
            taken += 1
        self.step_time = (time.perf_counter() - began) / taken
        self.step_work = (time.thread_time() - worked) / taken * (1 if self._alone else thread_count())
        return Snapshot(sim, sim.frame)
