"""Keeping the measures of a run as it flies, for the plots."""

import time
from concurrent.futures import Future
from threading import Thread

import numpy as np

from flock3d.analysis.curves import Sample, curve
from flock3d.geometry.vectors import Scalars
from flock3d.sim.frame import Frame
from flock3d.sim.timeline import Fork

FIRST_INTERVAL = 0.1  # simulated s between samples; it doubles whenever they outgrow the limit
MOST_SAMPLES = 20_000
MOST_PLOTTED = 300  # points in a curve
BUSY = {True: 0.1, False: 0.02}  # the share of one core's time that measuring may take, with plots shown and hidden


class Monitor:
    """With `in_background`, a frame is measured in a thread, and a large flock less often."""

    def __init__(self, in_background: bool = False) -> None:
        self._in_background, self._interval = in_background, FIRST_INTERVAL
        self._samples: dict[int, Sample] = {}  # by the interval that they lie in
        self._fork: Fork | None = None
        self._job: Future[tuple[Sample, float]] | None = None
        self._began = self._took = 0.0  # s by time.perf_counter, of the last measuring
        self._curves: dict[tuple[str, int], tuple[Scalars, Scalars]] = {}

    @property
    def samples(self) -> list[Sample]:
        return [self._samples[slot] for slot in sorted(self._samples)]

    def observe(self, frame: Frame, fork: Fork | None = None) -> None:
        if fork is not self._fork and fork:
            self._fork, self._job = fork, None
            self._keep([sample for sample in self.samples if sample.time < fork.time])
        if self._job and self._job.done():
            (sample, self._took), self._job = self._job.result(), None
            self._add(sample)
        if self._job or self._slot(frame.time) in self._samples:
            return
        if not self._in_background:
            self._add(Sample.of(frame))
        elif (time.perf_counter() - self._began) * BUSY[frame.scene.measures.plots] >= self._took:
            self._began, self._job = time.perf_counter(), Future()
            Thread(target=_measure, args=(frame, self._job), daemon=True).start()

    def curve(self, name: str, side: int) -> tuple[Scalars, Scalars]:
        """Times and values, thinned for the screen, with the latest kept."""
        if (name, side) not in self._curves:
            slots = sorted(self._samples)
            shown = [self._samples[slot] for slot in [*slots[: -1 : len(slots) // MOST_PLOTTED + 1], *slots[-1:]]]
            self._curves[name, side] = np.array([sample.time for sample in shown], float), curve(shown, name, side)
        return self._curves[name, side]

    def _slot(self, moment: float) -> int:
        return int(moment / self._interval + 1e-6)

    def _add(self, sample: Sample) -> None:
        self._samples[self._slot(sample.time)], self._curves = sample, {}
        if len(self._samples) > MOST_SAMPLES:
            self._interval *= 2
            self._keep(self.samples)

    def _keep(self, samples: list[Sample]) -> None:
        self._interval = self._interval if samples else FIRST_INTERVAL
        self._samples, self._curves = {self._slot(sample.time): sample for sample in reversed(samples)}, {}


def _measure(frame: Frame, job: "Future[tuple[Sample, float]]") -> None:
    began = time.perf_counter()
    try:
        job.set_result((Sample.of(frame), time.perf_counter() - began))
    except Exception as error:
        job.set_exception(error)
