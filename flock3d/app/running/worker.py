"""Changing and stepping a simulation in a thread, so that a slow step never holds up the picture."""

import copy
import time
from dataclasses import dataclass, replace
from threading import Thread

from flock3d.app.running.command_queue import Command, Seek
from flock3d.core.errors import OUT_OF_MEMORY, Flock3DError, StepError
from flock3d.engine.cache import current_activity
from flock3d.engine.environment import thread_count
from flock3d.engine.threads import SINGLE_THREADED
from flock3d.io.tracks.player import Player
from flock3d.sim.frame import Frame, sides

STEP_BUDGET_SECONDS = 0.04  # a job then returns the steps it has taken, so that new commands get their turn


@dataclass(frozen=True, eq=False)
class FrozenSim:
    """A simulation that is no longer mutated, and its frame. Threads can share it."""

    sim: Player
    frame: Frame


class Job:
    """A thread that applies commands and then takes steps.

    Each phase works on a copy of the simulation, so the steps can be discarded without losing the commands.
    """

    def __init__(
        self,
        start: FrozenSim,
        commands: list[Command],
        steps: int,
        *,
        is_paused: bool,
        is_retry: bool,
        single_threaded: bool,
    ) -> None:
        """A retry follows a step error, and tests on a copy whether the next step now succeeds."""
        self.commands = commands
        self.steps = steps
        self.is_retry = is_retry
        self._is_paused = is_paused
        self._single_threaded = single_threaded

        self.after_commands = start
        self.after_steps = start
        self.command_errors: list[Flock3DError] = []
        self.step_error: StepError | None = None
        self.wall_seconds = 0.0  # for one step, on average
        self.cpu_seconds = 0.0  # the same, summed over the cores; an upper bound
        self.stepping_since: float | None = None  # by time.perf_counter

        self._started_at = time.perf_counter()
        self._activity = ""
        self._crash: BaseException | None = None
        self._thread = Thread(target=self._run, daemon=True)  # closing the window does not wait for a long step
        self._thread.start()

    def wait(self, timeout: float | None) -> bool:
        """Wait up to `timeout` seconds, and return whether the job has finished. Re-raises a crash in the thread."""
        self._thread.join(timeout)
        if self._crash:
            raise self._crash
        return not self._thread.is_alive()

    @property
    def seconds(self) -> float:
        """Since it began."""
        return time.perf_counter() - self._started_at

    def activity(self) -> str:
        """What it is busy with, in a user's words. Compiling is kept as the answer between its bursts."""
        self._activity = current_activity() or self._activity
        if self._activity:
            return self._activity
        if self.stepping_since is not None:
            return "Working out the next step"
        return "Finding that moment" if any(isinstance(each, Seek) for each in self.commands) else "Making the change"

    def _run(self) -> None:
        start = self.after_commands
        try:
            if self.commands or self._is_paused or self.is_retry:
                self.after_commands = self.after_steps = self._apply_commands(copy.copy(start.sim))
            if self.step_error:
                self.steps = 0
            if self.steps:
                self.after_steps = self._take_steps(copy.copy(self.after_commands.sim))
        except MemoryError:
            self.after_commands = self.after_steps = start
            self.steps = 0
            self.command_errors.append(Flock3DError(OUT_OF_MEMORY))
        except BaseException as crash:
            self._crash = crash

    def _apply_commands(self, sim: Player) -> FrozenSim:
        for command in self.commands:
            try:
                if callable(command):
                    command(sim)
                else:
                    sim.set(command)
            except StepError as error:
                self.step_error = error
            except Flock3DError as error:
                self.command_errors.append(error)
        if self.is_retry or (self._is_paused and sim.scene.look.selected is not None):
            return FrozenSim(sim, self._preview_next_step(sim))
        return FrozenSim(sim, sim.frame)

    def _preview_next_step(self, sim: Player) -> Frame:
        """Step a copy, and return the current frame with the selected bird's steering from that step.

        This lets the user select a bird while paused, and see its arrows respond to the sliders.
        """
        frame = sim.frame
        ahead = copy.copy(sim)
        self._try_step(ahead)
        second = frame.second and replace(frame.second, steering=sides(ahead.frame)[-1].steering)
        return replace(frame, steering=ahead.frame.steering, second=second)

    def _take_steps(self, sim: Player) -> FrozenSim:
        self.stepping_since = wall_start = time.perf_counter()
        cpu_start = time.thread_time()
        SINGLE_THREADED.set(self._single_threaded)
        taken = 0
        while taken < self.steps:
            self._try_step(sim)
            taken += 1
            if self.step_error or time.perf_counter() - wall_start > STEP_BUDGET_SECONDS:
                break
        cores = 1 if self._single_threaded else thread_count()
        self.wall_seconds = (time.perf_counter() - wall_start) / taken
        self.cpu_seconds = (time.thread_time() - cpu_start) / taken * cores
        return FrozenSim(sim, sim.frame)

    def _try_step(self, sim: Player) -> None:
        self.step_error = None
        try:
            sim.step()
        except StepError as error:
            self.step_error = error
