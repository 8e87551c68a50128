"""`Loop`, which steps like a simulation and repeats one stretch of it."""

import copy
import logging
from dataclasses import replace

import numpy as np

from flock3d.behaviors.columns import TURNOVER
from flock3d.core.errors import Flock3DError
from flock3d.scene.events.schedule import ON_A_STEP
from flock3d.scene.settings.scene import Scene
from flock3d.sim.frame import Span, sides
from flock3d.sim.loop.seam import ClipBeats, Seam
from flock3d.sim.marks.arrival import check_arrival, marks_due
from flock3d.sim.simulation import Simulation, runs_of
from flock3d.sim.state import RunState

MIN_LOOP_SECONDS = 2.0
SEAM_ADVICE = "The birds are still flying on from the end of the loop; start the loop earlier"

log = logging.getLogger(__name__)


class Loop:
    """Its clock starts one loop early. That pre-roll lets cameras and trails end as they begin too."""

    def __init__(self, scene: Scene, span: Span, clip_beats: ClipBeats = lambda _: 1.0) -> None:
        if span.seconds < MIN_LOOP_SECONDS:
            raise Flock3DError(f"a loop must last at least {MIN_LOOP_SECONDS:g} s")
        if scene.tracks.file:
            raise Flock3DError("recorded tracks are played as they are, and cannot be made to loop")
        _check_flight(scene)
        self.scene = scene
        self._span = span
        self._clip_beats = clip_beats
        self._first_step = int(span.start / scene.dt + ON_A_STEP)
        self._length = max(round(span.seconds / scene.dt), 1)  # steps
        self._steps = -self._length
        self._sim = Simulation(scene)
        self._sim_at_start = copy.copy(self._sim)
        self._seams: list[Seam] = []
        self._has_warned = False
        self._update_frame()

    def loop_time(self, time: float) -> float:
        """A loop is a whole number of steps, so it is played a little fast or slow to last as long as asked."""
        start, seconds = self._span
        return start + (time - start) * self._length * self.scene.dt / seconds

    def step(self, count: int = 1) -> None:
        for _ in range(count):
            self._step()

    def _step(self) -> None:
        self._sim.step()
        self._steps += 1
        for seam, reference in zip(self._seams, runs_of(self._sim), strict=False):
            seam.step(reference)
        if self._steps + self._length == self._first_step:
            self._sim_at_start = copy.copy(self._sim)
        elif self._steps + self._length > self._first_step:
            self._check_turnover()
        if self._steps >= self._first_step and (self._steps - self._first_step) % self._length == 0:
            self._wrap_around()
        self._update_frame()
        if self._seams:
            self._check_marks()

    def _check_marks(self) -> None:
        """The flight has made its marks, but the birds of a seam are not yet back on it."""
        run = runs_of(self._sim)[0]
        for mark in marks_due(run.scene, run.steps, run.dt):
            check_arrival(mark, replace(self.frame, time=run.time), SEAM_ADVICE)

    def _check_turnover(self) -> None:
        """Stop at the first birth or death that a rule causes, without flying the rest of the loop."""
        for run, start in zip(runs_of(self._sim), runs_of(self._sim_at_start), strict=True):
            has_turnover = TURNOVER.keys() <= run.population.table.dtypes.keys()
            if has_turnover and not np.array_equal(run.population.ranks.ids, start.population.ranks.ids):
                raise Flock3DError(
                    f"a loop needs the same birds throughout, but some are born or removed at {run.time:g} s"
                )

    def _wrap_around(self) -> None:
        ends = runs_of(self._sim)
        self._sim = copy.copy(self._sim_at_start)
        starts = runs_of(self._sim)
        if list(map(_ids, ends)) != list(map(_ids, starts)):
            raise Flock3DError("a loop needs the same birds at both its ends, but some are added, removed or caught")
        _check_flight(*(run.scene for run in (*ends, *starts)))
        self._seams = [
            Seam(end, start, self._length, self._clip_beats) for end, start in zip(ends, starts, strict=True)
        ]

    def _update_frame(self) -> None:
        frames = sides(self._sim.frame)
        frames[: len(self._seams)] = [seam.blend(frame) for seam, frame in zip(self._seams, frames, strict=False)]
        if not self._has_warned and any(seam.slides for seam in self._seams):
            self._has_warned = True
            log.warning("Some birds cannot fly back to where the loop begins in time, and slide. Make the loop longer.")
        span = Span(self._span.start, self._length * self.scene.dt)
        first, *second = (replace(each, time=self._steps * self.scene.dt, loop=span) for each in frames)
        self.frame = replace(first, second=second[0] if second else None)


def _check_flight(*scenes: Scene) -> None:
    for species in (each for scene in scenes for each in scene.all_species.values()):
        if species.is_particle:
            raise Flock3DError(
                f'a loop steers birds back to its start, which flight = "{species.flight}" does not allow'
            )


def _ids(run: RunState) -> list[int]:
    return list(run.population.ranks.ids.tolist())
