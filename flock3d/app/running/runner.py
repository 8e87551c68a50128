"""Running a simulation against the real clock: commands in, frames out."""

import copy
import math
import time
from collections.abc import Callable
from typing import NamedTuple

from numpy.typing import ArrayLike

from flock3d.app.running.command_queue import Command, CommandQueue, Seek
from flock3d.app.running.playhead import Playhead
from flock3d.app.running.timing import StepCost, smoothed
from flock3d.app.running.worker import FrozenSim, Job
from flock3d.core.errors import Flock3DError, StepError
from flock3d.io.tracks.player import Player, player_of
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame
from flock3d.sim.timeline import Timeline

MAX_TICK_SECONDS = 0.1  # the rest of a longer stall is dropped, so that no burst of steps follows
SHORT_JOB_SECONDS = 0.005
LONG_STEP_SECONDS = 0.3
NOTICEABLE_SECONDS = 0.25
OVERLOADED_PACE = 0.8
MAX_ABANDONED_JOBS = 3  # still running at one time


class RunnerSnapshot(NamedTuple):
    head: FrozenSim
    pending: tuple[Command, ...]
    scene: Scene


class Runner:
    """Queues commands, runs them and the steps in one worker job at a time, and interpolates the frames.

    The simulation runs slightly ahead of the picture. The clock decides only when steps are taken, never what they do.
    Without `in_background`, every call waits for its work, as a script or a test expects.
    """

    def __init__(
        self,
        scene: Scene,
        in_background: bool = False,
        on_command_error: Callable[[Flock3DError], None] | None = None,
        on_step_error: Callable[[StepError | None], None] | None = None,
    ) -> None:
        """`on_step_error` is called with None when the error has cleared. An error with no callback is raised."""
        sim = player_of(scene)
        self._in_background = in_background
        self._on_command_error = on_command_error
        self._on_step_error = on_step_error

        self.scene = sim.scene  # includes the changes that are still queued
        self.step_error: StepError | None = None  # why the next step cannot be taken
        self.auto_resume = False  # only the step error has paused it, so it plays again when that clears
        self.step_cost = StepCost()
        self.stop_time = math.inf  # s, at which it pauses by itself
        self.real_time_factor = 1.0  # simulated seconds per real second, a moving average

        self._paused = scene.playback.paused
        self._head = FrozenSim(sim, sim.frame)  # the result of the last job
        self._playhead = Playhead(sim.frame)
        self._queue = CommandQueue()
        self._job: Job | None = None
        self._discards_steps = False  # those of the current job
        self._abandoned_jobs: list[Job] = []
        self.refresh()

    # State

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        """Pausing stops at the last finished step. Steps in progress are discarded, and taken again later."""
        was_paused = self._paused
        self._paused = paused
        self.auto_resume = False
        if paused and not was_paused:
            self._discards_steps = True
            self._playhead.jump_to(self.latest)
            self.refresh()

    @property
    def timeline(self) -> Player:
        """The simulation, for reading only: a job may be copying it."""
        return self._head.sim

    @property
    def latest(self) -> Frame:
        """The newest simulated frame, which may be ahead of `frame`."""
        return self._head.frame

    @property
    def frame(self) -> Frame:
        """The frame to draw. It has the newest view settings, so the camera never waits for a step."""
        return self._playhead.frame(self.scene)

    @property
    def is_rewound(self) -> bool:
        """Whether a change would discard later steps. A pending operation counts, since it may be a seek."""
        return self.latest.time < self.timeline.end - 1e-6 or any(map(callable, self._pending))

    @property
    def waiting_for(self) -> str:
        """Why the flock stands still though it should not, or ""."""
        job = self._job
        expected_seconds = self.step_cost.wall_seconds if job and job.steps else 0
        return job.activity() if job and max(job.seconds, expected_seconds) > NOTICEABLE_SECONDS else ""

    @property
    def is_overloaded(self) -> bool:
        """Whether the steps take so long that it plays well below the speed asked for."""
        speed = self.scene.playback.speed
        has_slow_steps = self.step_cost.wall_seconds * speed > self.timeline.dt
        return self._in_background and has_slow_steps and self.real_time_factor < OVERLOADED_PACE * speed

    def settings(self) -> Scene:
        """The scene that a restart would begin with: the current settings, with no live changes as events."""
        fresh = copy.copy(self._flush())
        fresh.reset()
        return fresh.take(with_camera_moves=False)

    def take(self, with_camera_moves: bool = True) -> Scene:
        """The scene that replays this run. It has no lesson, since the lesson's changes are among its events."""
        return self._flush().take(with_camera_moves).model_copy(update={"lesson": ()})

    def snapshot(self) -> RunnerSnapshot:
        return RunnerSnapshot(self._head, self._pending, self.scene)

    def restore(self, snapshot: RunnerSnapshot) -> None:
        """Go back to a snapshot. A running job finishes, and its result is ignored."""
        self._head = snapshot.head
        self._queue = CommandQueue(snapshot.pending)
        self.scene = snapshot.scene
        self._job = None
        self._playhead.jump_to(self.latest)
        self.refresh()

    # The clock

    def tick(self, seconds: float) -> None:
        """Let real time pass. If steps are too slow, playback slows to their rate, so none pile up."""
        self._collect_job(timeout=0)
        seconds = min(seconds, MAX_TICK_SECONDS)
        speed = 0.0 if self._paused else self.scene.playback.speed
        lookahead = seconds
        if self._in_background:
            speed = min(speed, self.timeline.dt / max(self.step_cost.wall_seconds, 1e-9))
            # A job's steps arrive at the first tick after it ends, and must last until the next job's arrive.
            lookahead = 2 * seconds + self.step_cost.wall_seconds
        target_time = min(self._playhead.time + speed * lookahead, self._end)
        steps = math.ceil((target_time - self.latest.time) / self.timeline.dt - 1e-6) if speed else 0
        self._start_job(steps)

        advance = min(speed * seconds, self.latest.time - self._playhead.time)
        self._playhead.advance(advance)
        if speed:
            self.real_time_factor = smoothed(self.real_time_factor, advance / max(seconds, 1e-9))
        if self._is_at_end and not (self._job or self._queue):
            self.paused = True

    def toggle_pause(self) -> None:
        """Pause or play. Recorded tracks that have ended play from the start."""
        if self._paused and self._is_at_end:
            self.reset()
        self.paused = not self.paused

    @property
    def _is_at_end(self) -> bool:
        return self._playhead.time >= self._end - 1e-6

    @property
    def _end(self) -> float:
        return min(self.timeline.length, self.stop_time)

    # Commands

    def set(self, changes: Changes) -> None:
        """Queue a change. An invalid value raises now; what only the simulation detects goes to `on_command_error`."""
        self.scene = with_changes(self.scene, changes)
        self._enqueue(flatten(changes))

    def refresh(self) -> None:
        """Queue an empty change, which updates the paused preview of the selected bird and retries a failed step."""
        self._enqueue({})

    def step(self, count: int = 1) -> None:
        self._enqueue(lambda sim: sim.step(count))

    def step_back(self) -> None:
        self._enqueue(lambda sim: sim.step_back())

    def seek(self, target_time: float) -> None:
        self._enqueue(Seek(target_time))

    def reset(self) -> None:
        self._enqueue(lambda sim: sim.reset())

    def edit_timeline(self, edit: Callable[[Timeline], None]) -> None:
        """Queue an operation that only a live simulation supports. Recorded tracks ignore it."""
        self._enqueue(lambda sim: edit(sim) if isinstance(sim, Timeline) else None)

    def place_bird(self, species: str, row: int, **motion: ArrayLike) -> None:
        """Set the `positions` or `velocities` of one bird, given by its row in id order, if it still exists."""

        def place(timeline: Timeline) -> None:
            ids = timeline.frame.species[species].ids[row:]
            if ids.size:
                timeline.set_state(species, id=ids[0], **motion)

        self.edit_timeline(place)

    def _enqueue(self, command: Command) -> None:
        self._queue.push(command)
        if not self._in_background:
            self._start_job(steps=0)

    @property
    def _pending(self) -> tuple[Command, ...]:
        """The commands that the head does not include yet."""
        running = self._job.commands if self._job else ()
        return (*running, *self._queue)

    def _flush(self) -> Player:
        """Wait until all commands have been applied."""
        self._collect_job(timeout=None)
        self._start_job(steps=0)
        self._collect_job(timeout=None)
        return self._head.sim

    # Jobs

    def _start_job(self, steps: int) -> None:
        if self._job or not (self._queue or steps > 0):
            return
        may_fix_error = steps > 0 or self._queue.may_fix_a_step
        self._job = Job(
            self._head,
            list(self._queue),
            max(steps, 0),
            is_paused=self._paused,
            is_retry=self.step_error is not None and may_fix_error,
            single_threaded=self.step_cost.fits_one_core(self.timeline.dt, self.scene.playback.speed),
        )
        self._queue = CommandQueue()
        self._discards_steps = False
        if not self._in_background:
            self._collect_job(timeout=None)
        elif 0 < self.step_cost.cpu_seconds * steps < SHORT_JOB_SECONDS:
            self._collect_job(timeout=SHORT_JOB_SECONDS)  # quicker than contending with it for the GIL
        else:
            self._collect_job(timeout=0)

    def _collect_job(self, timeout: float | None) -> None:
        """Adopt the current job's result, if it finishes within `timeout` seconds or is abandoned."""
        job = self._job
        if job is None:
            return
        if not job.wait(timeout):
            if not self._should_abandon(job):
                return
            self._abandoned_jobs.append(job)
            self._discards_steps = True
        self._job = None
        self._adopt_frames(job)
        self.scene = self._queue.applied_to(self._head.sim.scene)  # which events may have changed
        if job.step_error or job.is_retry:
            self._set_step_error(job.step_error)
        for error in job.command_errors:
            if self._on_command_error is None:
                raise error
            self._on_command_error(error)

    def _should_abandon(self, job: Job) -> bool:
        """A queued change does not wait for a long step, so the slider that made the flock slow can be moved back."""
        self._abandoned_jobs = [abandoned for abandoned in self._abandoned_jobs if not abandoned.wait(0)]
        is_overdue = job.stepping_since is not None and time.perf_counter() - job.stepping_since > LONG_STEP_SECONDS
        return is_overdue and self._queue.changes_the_flight and len(self._abandoned_jobs) < MAX_ABANDONED_JOBS

    def _adopt_frames(self, job: Job) -> None:
        self._head = job.after_commands
        self._playhead.replace_last(self.latest)
        if self._paused or any(map(callable, job.commands)):  # an operation may have jumped in time
            self._playhead.jump_to(self.latest)
        if job.steps and not self._discards_steps:
            self._head = job.after_steps
            self._playhead.append(self.latest)
            self.step_cost.update(job.wall_seconds, job.cpu_seconds)

    def _set_step_error(self, error: StepError | None) -> None:
        was_playing = self.auto_resume or not self._paused
        self.step_error = error
        self._paused = error is not None or not was_playing
        self.auto_resume = error is not None and was_playing
        if error:
            self._playhead.jump_to(self.latest)
        if self._on_step_error:
            self._on_step_error(error)
        elif error:
            raise error
