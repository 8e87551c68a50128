"""Keeping the measures of a run as it flies, for the plots."""

import copy
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread

import numpy as np

from flock3d.analysis.curves import Sample, curve
from flock3d.analysis.metrics import DEPENDS_ON
from flock3d.geometry.vectors import Scalars
from flock3d.scene.settings.view import Measures
from flock3d.sim.birds import Resident
from flock3d.sim.frame import Frame
from flock3d.sim.timeline import Fork

FIRST_INTERVAL = 0.1  # simulated s between samples; it doubles whenever they outgrow the limit
MOST_SAMPLES = 20_000
FEWEST_KEPT = 10  # samples; a shorter run, as between two presses of R, does not replace the last
MOST_PLOTTED = 300  # points in a curve
BUSY = {True: 0.1, False: 0.02}  # the share of one core's time that measuring may take, with plots shown and hidden


class Monitor:
    """With `in_background`, a frame is measured in a thread, and a large flock less often."""

    def __init__(self, in_background: bool = False) -> None:
        self._in_background, self._interval = in_background, FIRST_INTERVAL
        self._samples: dict[int, Sample] = {}  # by the interval that they lie in
        self._settings = Measures()
        self._stale: set[float] = set()  # the times of samples that were taken with other settings
        self._fork: Fork | None = None
        self.last_run: Monitor | None = None  # as it was before the latest restart
        self._job: Future[tuple[Sample, float]] | None = None
        self._began = self._took = 0.0  # s by time.perf_counter, of the last measuring
        self._curves: dict[tuple[str, int], tuple[Scalars, Scalars]] = {}

    def __copy__(self) -> "Monitor":
        twin = Monitor()
        vars(twin).update(vars(self), _samples=dict(self._samples), _stale=set(self._stale), _curves={}, _job=None)
        return twin

    @property
    def samples(self) -> list[Sample]:
        return [self._samples[slot] for slot in sorted(self._samples)]

    def observe(self, frame: Frame, fork: Fork | None = None, recall: Callable[[float], Frame] | None = None) -> None:
        """`recall` gives the frame at any time, as tracks can. What was skipped is then measured in idle moments."""
        if fork is not self._fork and fork:
            if fork.time == 0 and len(self._samples) > FEWEST_KEPT:
                self.last_run = copy.copy(self)
                self.last_run.last_run = None
            self._fork, self._job, self._took = fork, None, 0.0
            self._keep([sample for sample in self.samples if sample.time < fork.time])
        self._adopt(frame.scene.measures)
        if self._job and self._job.done():
            (sample, self._took), self._job = self._job.result(), None
            self._add(sample)
        rested = (time.perf_counter() - self._began) * BUSY[frame.scene.measures.plots] >= self._took
        # With nothing to show for it, birds are not fetched from a GPU.
        is_idle = not frame.scene.measures.plots and any(isinstance(each, Resident) for each in frame.species.values())
        if self._job or is_idle or not rested:
            return
        if not self._is_measured(self._slot(frame.time)):
            self._start(lambda: frame)
        elif recall and (skipped := self._middle_of_widest_gap()) is not None:
            self._start(partial(recall, skipped))

    def curve(self, name: str, side: int) -> tuple[Scalars, Scalars]:
        """Times and values, thinned for the screen, with the latest kept."""
        if (name, side) not in self._curves:
            slots = sorted(self._samples)
            shown = [self._samples[slot] for slot in [*slots[: -1 : len(slots) // MOST_PLOTTED + 1], *slots[-1:]]]
            self._curves[name, side] = np.array([sample.time for sample in shown], float), curve(shown, name, side)
        return self._curves[name, side]

    def _start(self, frame: Callable[[], Frame]) -> None:
        if self._in_background:
            self._began, self._job = time.perf_counter(), Future()
            Thread(target=_measure, args=(frame, self._job), daemon=True).start()
        else:
            self._add(Sample.of(frame()))

    def _adopt(self, settings: Measures) -> None:
        """A curve never mixes two distances: what a change outdates is dropped, until its time is measured again."""
        changed = [key for key in DEPENDS_ON if getattr(settings, key) != getattr(self._settings, key)]
        if changed:
            self.last_run = None
            outdated, self._settings, self._job = [name for key in changed for name in DEPENDS_ON[key]], settings, None
            self._keep([sample.without(outdated) for sample in self.samples])
            self._stale = {sample.time for sample in self._samples.values()}

    def _is_measured(self, slot: int) -> bool:
        return slot in self._samples and self._samples[slot].time not in self._stale

    def _middle_of_widest_gap(self) -> float | None:
        """So the whole curve appears at once, roughly, and then sharpens."""
        if not self._stale and len(self._samples) > max(self._samples):
            return None
        slots = np.array([-1, *filter(self._is_measured, sorted(self._samples)), max(self._samples) + 1])
        widest = np.diff(slots).argmax()
        before, after = slots[widest : widest + 2].tolist()
        return (before + after) // 2 * self._interval if after - before > 1 else None

    def _slot(self, moment: float) -> int:
        return int(moment / self._interval + 1e-6)

    def _add(self, sample: Sample) -> None:
        self._stale -= {sample.time, self._samples.get(self._slot(sample.time), sample).time}
        self._samples[self._slot(sample.time)], self._curves = sample, {}
        if len(self._samples) > MOST_SAMPLES:
            self._interval *= 2
            self._keep(self.samples)

    def _keep(self, samples: list[Sample]) -> None:
        self._interval = self._interval if samples else FIRST_INTERVAL
        self._samples, self._curves = {self._slot(sample.time): sample for sample in reversed(samples)}, {}
        self._stale &= {sample.time for sample in self._samples.values()}


def _measure(frame: Callable[[], Frame], job: "Future[tuple[Sample, float]]") -> None:
    began = time.perf_counter()
    try:
        job.set_result((Sample.of(frame()), time.perf_counter() - began))
    except Exception as error:
        job.set_exception(error)
