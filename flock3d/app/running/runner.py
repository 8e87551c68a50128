"""Running a simulation against a real clock: commands in, frames out."""

import copy
import math
import time
from collections.abc import Callable
from contextlib import suppress
from operator import methodcaller
from typing import NamedTuple

from numpy.typing import ArrayLike

from flock3d.app.running.worker import Command, Job, Snapshot
from flock3d.core.errors import EventError, Flock3DError, StepError
from flock3d.engine.threads import thread_count
from flock3d.io.tracks.player import Player, player_of
from flock3d.scene.events.schedule import only_view
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import VIEW_TABLES, Scene
from flock3d.sim.frame import Frame, between, viewed_as
from flock3d.sim.timeline import Timeline

LONGEST_TICK = 0.1  # s; time lost in a longer stall is let go, so that no burst follows it
SHORT_JOB = 0.005  # s
EASY = 0.7  # of real time on one core; steps that need no more leave the other cores to the picture
LONG_STEP = 0.3  # s
MOST_GIVEN_UP = 3  # at a time
SMOOTHING = 0.15  # the weight of the newest measurement in a running mean


class Branch(NamedTuple):
    """A run as it has been asked to be, to go back to."""

    head: Snapshot
    commands: tuple[Command, ...]  # those not yet carried out
    scene: Scene


class Runner:
    """The clock decides only when steps are taken, never what they do.

    The simulation runs a little ahead of the picture, which is drawn between the frames that it has handed in. With
    `in_background` off, every call waits for its work, as a script or a test expects.
    """

    def __init__(
        self,
        scene: Scene,
        in_background: bool = False,
        refused: Callable[[Flock3DError], None] | None = None,
        halted: Callable[[StepError | None], None] | None = None,
    ) -> None:
        """`halted` is told why the next step cannot be taken, and None once it can. Without those two, it raises."""
        sim = player_of(scene)
        self.in_background, self._refused, self._halted = in_background, refused, halted
        self.halt: StepError | None = None
        self.goes_on = False  # it is paused only by the halt, and plays once that is over
        self.scene = sim.scene  # with every change asked for, whether or not it has been made yet
        self.step_time = 0.0  # s, a running mean
        self._step_work = 0.0  # s of all cores' running for a step, a running mean
        self.pace = 1.0  # simulated seconds a real second, a running mean
        self._paused = scene.playback.paused
        self._head = Snapshot(sim, sim.frame)
        self._frames, self._clock = [sim.frame], 0.0
        self._waiting: list[Command] = []
        self._job: Job | None = None
        self._given_up: list[Job] = []
        self._keeps_steps = True  # of that job
        self._shown: tuple[tuple[object, ...], Frame] = ((), sim.frame)
        self._ask({})

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        """Pausing stops at the last step handed in. One that is under way is dropped, and taken again later."""
        was_paused, self._paused, self.goes_on = self._paused, paused, False
        if paused and not was_paused:
            self._keeps_steps = False
            self._settle()
            self._ask({})  # for the rehearsal

    @property
    def timeline(self) -> Player:
        """To read from, not to change."""
        return self._head.sim

    @property
    def latest(self) -> Frame:
        return self._head.frame

    @property
    def frame(self) -> Frame:
        """The moment to draw. It has the newest view settings, so the camera never waits for a step."""
        showing = (*self._frames[:2], self._clock, *(getattr(self.scene, table) for table in VIEW_TABLES))
        if showing != self._shown[0]:
            before, after = self._frames[0], self._frames[:2][-1]
            frame = between(before, after, (self._clock - before.time) / max(after.time - before.time, 1e-12))
            self._shown = (showing, viewed_as(frame, self.scene))
        return self._shown[1]

    @property
    def branch(self) -> Branch:
        return Branch(self._head, (*(self._job.commands if self._job else ()), *self._waiting), self.scene)

    @property
    def is_rewound(self) -> bool:
        """Whether there is a future that a change would drop, or may be one by the time that it is made."""
        return self.latest.time < self.timeline.end - 1e-6 or any(map(callable, self.branch.commands))

    def resume(self, branch: Branch) -> None:
        """A job under way is left to run out unheeded."""
        self._head, self._waiting, self.scene, self._job = branch.head, list(branch.commands), branch.scene, None
        self._settle()
        self._ask({})  # for the rehearsal

    def tick(self, seconds: float) -> None:
        """Let real time pass. Where steps take too long, the clock slows to their pace rather than pile them up."""
        self._collect(patience=0)
        seconds, speed = min(seconds, LONGEST_TICK), self.scene.playback.speed * (not self._paused)
        if self.in_background:
            speed = min(speed, self.timeline.dt / max(self.step_time, 1e-9))
        # A job's steps arrive at the first tick after they are done, and have to last until the next job's do.
        lead = speed * (2 * seconds + self.step_time if self.in_background else seconds)
        wanted = min(self._clock + lead, self.timeline.length)
        self._start(math.ceil((wanted - self.latest.time) / self.timeline.dt - 1e-6) if speed else 0)
        moved = min(speed * seconds, self.latest.time - self._clock)
        self._clock += moved
        self.pace += SMOOTHING * (moved / max(seconds, 1e-9) - self.pace) * bool(speed)
        while len(self._frames) > 2 and self._frames[1].time < self._clock:
            del self._frames[0]
        if self._is_over and not (self._job or self._waiting):
            self.paused = True

    def toggle_pause(self) -> None:
        """Tracks that have run out start again."""
        if self._paused and self._is_over:
            self.reset()
        self.paused = not self.paused

    def step(self, count: int = 1) -> None:
        self._ask(lambda sim: sim.step(count))

    def step_back(self) -> None:
        self._ask(lambda sim: sim.step_back())

    def seek(self, moment: float) -> None:
        if self._waiting and isinstance(self._waiting[-1], methodcaller):  # a scrub that has not begun is out of date
            self._waiting.pop()
        self._ask(methodcaller("seek", moment))

    def add_cue(self, changes: Changes, over: float) -> None:
        self._ask(lambda sim: sim.add_cue(changes, over) if isinstance(sim, Timeline) else None)

    def edit_cue(self, index: int, changes: Changes | None) -> None:
        self._ask(lambda sim: sim.edit_cue(index, changes) if isinstance(sim, Timeline) else None)

    def drop_event(self, error: EventError) -> None:
        self._ask(lambda sim: sim.drop_event(error) if isinstance(sim, Timeline) else None)

    def place_bird(self, species: str, row: int, **motion: ArrayLike) -> None:
        """Give `positions` or `velocities` to one bird of a species, by its row in id order."""

        def place(sim: Player) -> None:
            if isinstance(sim, Timeline) and (ids := sim.frame.species[species].ids[row:][:1]).size:
                sim.set_state(species, id=ids[0], **motion)

        self._ask(place)

    def reset(self) -> None:
        self._ask(lambda sim: sim.reset())

    def set(self, changes: Changes) -> None:
        """A value that is not allowed is refused at once. What only the simulation can refuse goes to `refused`."""
        self.scene, changes = with_changes(self.scene, changes), flatten(changes)
        # Of a slider dragged during a long step, only the last value matters.
        if self._waiting and not callable(last := self._waiting[-1]) and last.keys() == changes.keys():
            self._waiting.pop()
        self._ask(changes)

    def settings(self) -> Scene:
        """The scene that a restart would begin: the current settings, and no record of how they came about."""
        fresh = copy.copy(self._up_to_date())
        fresh.reset()
        return fresh.take(with_camera_moves=False)

    def take(self, with_camera_moves: bool = True) -> Scene:
        """What a lesson's steps did is among its events, so it has no lesson."""
        return self._up_to_date().take(with_camera_moves).model_copy(update={"lesson": ()})

    @property
    def _is_over(self) -> bool:
        return self._clock >= self.timeline.length - 1e-6

    def _up_to_date(self) -> Player:
        self._collect(patience=None)
        self._start(0)
        self._collect(patience=None)
        return self._head.sim

    def _ask(self, command: Command) -> None:
        self._waiting.append(command)
        if not self.in_background:
            self._start(0)

    def _start(self, steps: int) -> None:
        if self._job is None and (self._waiting or steps > 0):
            alone = max(self._step_work, self.step_time) * self.scene.playback.speed < EASY * self.timeline.dt
            retry = self.halt is not None and (steps > 0 or not all(map(_is_of_the_view, self._waiting)))
            self._job = Job(self._head, self._waiting, max(steps, 0), self._paused, retry, alone)
            self._waiting, self._keeps_steps = [], True
            # Waiting for a short job is quicker than running beside it, where each would keep asking for Python's lock.
            short = 0 < self._step_work * steps < SHORT_JOB
            self._collect(patience=SHORT_JOB * short if self.in_background else None)

    def _collect(self, patience: float | None) -> None:
        if (job := self._job) is None or not (job.finished(patience) or self._gives_up_on(job)):
            return
        self._job, self._head = None, job.commanded
        self._frames[-1] = job.commanded.frame
        if self._paused or any(map(callable, job.commands)):
            self._settle()
        if job.steps and self._keeps_steps:
            self._head = job.stepped
            self._frames.append(job.stepped.frame)
            # The first steps include the compile, and a new flock size should tell at once.
            known = job.step_time / 2 < self.step_time < 2 * job.step_time
            self.step_time += (job.step_time - self.step_time) * (SMOOTHING if known else 1)
            # On Windows a thread's clock ticks every 15.6 ms, so only a mean of many jobs tells anything.
            mean_work = self._step_work + SMOOTHING * (job.step_work - self._step_work)
            self._step_work = min(mean_work, self.step_time * thread_count())
        self.scene = self._head.sim.scene
        for changes in self._waiting:
            with suppress(Flock3DError):  # the simulation will refuse it too
                self.scene = self.scene if callable(changes) else with_changes(self.scene, changes)
        if job.halt or job.is_retry:
            self._halt_or_go_on(job.halt)
        for refusal in job.refusals:
            if self._refused is None:
                raise refusal
            self._refused(refusal)

    def _halt_or_go_on(self, halt: StepError | None) -> None:
        was_playing = self.goes_on or not self._paused
        self.halt, self._paused, self.goes_on = halt, bool(halt) or not was_playing, bool(halt) and was_playing
        if halt:
            self._settle()
        if self._halted:
            self._halted(halt)
        elif halt:
            raise halt

    def _gives_up_on(self, job: Job) -> bool:
        """A change does not wait for a long step, which is left to run out unheeded. So a slider can go back."""
        self._given_up = [each for each in self._given_up if not each.finished(0)]
        changing = any(callable(each) or len(each) > len(only_view(each)) for each in self._waiting)
        overdue = job.stepping_since is not None and time.perf_counter() - job.stepping_since > LONG_STEP
        if giving_up := changing and overdue and len(self._given_up) < MOST_GIVEN_UP:
            self._given_up.append(job)
            self._keeps_steps = False
        return giving_up

    def _settle(self) -> None:
        self._frames, self._clock = [self.latest], self.latest.time


def _is_of_the_view(command: Command) -> bool:
    """A change of nothing is not, since it follows a plugin's reload or an undo."""
    return not callable(command) and 0 < len(command) == len(only_view(command))
