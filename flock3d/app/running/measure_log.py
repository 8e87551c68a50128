"""Sampling a run's measures as it plays, for the live plots."""

import copy
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

import numpy as np

from flock3d.analysis.curves import Sample, curve
from flock3d.analysis.measures.table import DEPENDENT_MEASURES
from flock3d.app.running.background import run_in_thread
from flock3d.behaviors.observables import registered_observables
from flock3d.geometry.vectors import Scalars
from flock3d.scene.settings.view import Measures
from flock3d.sim.birds import DeviceBirds
from flock3d.sim.frame import Frame
from flock3d.sim.timeline import Fork

INITIAL_BIN_SECONDS = 0.1  # simulated; doubled whenever there are too many samples
MAX_SAMPLES = 20_000
MIN_PREVIOUS_RUN_SAMPLES = 10  # a shorter run, as between two presses of R, does not replace the previous run
MAX_CURVE_POINTS = 300
# The fraction of one core's time that measuring may take.
DUTY_CYCLE_WITH_PLOTS = 0.1
DUTY_CYCLE_WITHOUT_PLOTS = 0.02


class MeasureLog:
    """At most one sample for each bin of simulated time.

    With `in_background`, frames are measured in a thread, and less often when measuring is slow.
    """

    def __init__(self, in_background: bool = False) -> None:
        self.previous_run: MeasureLog | None = None  # the log before the latest restart
        self.errors: dict[str, str] = {}  # the first message of each observable that has failed, by its name
        self._in_background = in_background
        self._bin_seconds = INITIAL_BIN_SECONDS
        self._samples: dict[int, Sample] = {}  # by bin
        self._stale_times: set[float] = set()  # of samples taken with other settings
        self._settings = Measures()
        self._observables = registered_observables()
        self._fork: Fork | None = None
        self._job: Future[tuple[Sample, float]] | None = None
        self._last_job_start = 0.0  # by time.perf_counter
        self._last_job_seconds = 0.0
        self._curve_cache: dict[tuple[str, int], tuple[Scalars, Scalars]] = {}

    def __copy__(self) -> "MeasureLog":
        duplicate = MeasureLog()
        vars(duplicate).update(vars(self))
        duplicate.errors = dict(self.errors)
        duplicate._samples = dict(self._samples)
        duplicate._stale_times = set(self._stale_times)
        duplicate._curve_cache = {}
        duplicate._job = None
        return duplicate

    @property
    def samples(self) -> list[Sample]:
        return [self._samples[index] for index in sorted(self._samples)]

    def curve(self, name: str, side: int) -> tuple[Scalars, Scalars]:
        """A measure's times and values, decimated for the screen. The latest sample is always included."""
        if (name, side) not in self._curve_cache:
            samples = self.samples
            stride = len(samples) // MAX_CURVE_POINTS + 1
            shown = samples[:-1:stride] + samples[-1:]
            times = np.array([sample.time for sample in shown], float)
            self._curve_cache[name, side] = times, curve(shown, name, side)
        return self._curve_cache[name, side]

    def observe(self, frame: Frame, fork: Fork | None = None, frame_at: Callable[[float], Frame] | None = None) -> None:
        """Measure a frame if its bin is empty. Otherwise fill a skipped bin, if `frame_at` gives random access."""
        if fork and fork is not self._fork:
            self._follow_fork(fork)
        self._follow_settings(frame.scene.measures)
        self._follow_observables()
        if self._job and self._job.done():
            sample, self._last_job_seconds = self._job.result()
            self._job = None
            self._add(sample)
        if not self._may_measure(frame):
            return
        if not self._is_measured(self._bin_of(frame.time)):
            self._measure(lambda: frame)
        elif frame_at:
            skipped_time = self._middle_of_widest_gap()
            if skipped_time is not None:
                self._measure(partial(frame_at, skipped_time))

    def fill(self, samples: list[Sample], fork: Fork) -> None:
        """Add samples that were taken elsewhere, as of a stretch that was skipped, if they are of the current run."""
        for sample in samples if fork is self._fork else ():
            self._add(sample)

    def _follow_fork(self, fork: Fork) -> None:
        """Drop the samples of a future that has been discarded. A fork at time 0 is a restart."""
        if fork.time == 0 and len(self._samples) > MIN_PREVIOUS_RUN_SAMPLES:
            self.previous_run = copy.copy(self)
            self.previous_run.previous_run = None
        self._fork = fork
        self._job = None
        self._last_job_seconds = 0.0
        self._rebin([sample for sample in self.samples if sample.time < fork.time])

    def _follow_settings(self, settings: Measures) -> None:
        """Drop the values that depend on a changed setting, so that a curve never mixes two settings."""
        changed = [key for key in DEPENDENT_MEASURES if getattr(settings, key) != getattr(self._settings, key)]
        if changed:
            self._settings = settings
            # An observable may read any of the settings, as by calling `flock3d.measure`.
            self._invalidate([*(name for key in changed for name in DEPENDENT_MEASURES[key]), *self._observables])

    def _follow_observables(self) -> None:
        """Drop the values of those that were defined again, so that a curve never mixes two functions."""
        before, now = self._observables, registered_observables()
        if now is not before:
            self._observables = now
            self._invalidate([name for name in {*before, *now} if before.get(name) is not now.get(name)])

    def _invalidate(self, outdated: list[str]) -> None:
        self.errors = {name: message for name, message in self.errors.items() if name not in outdated}
        self.previous_run = None
        self._job = None
        self._rebin([sample.without(outdated) for sample in self.samples])
        self._stale_times = {sample.time for sample in self._samples.values()}

    def _may_measure(self, frame: Frame) -> bool:
        shows_plots = frame.scene.measures.plots
        is_on_gpu = any(isinstance(birds, DeviceBirds) for birds in frame.species.values())
        if self._job or (is_on_gpu and not shows_plots):  # hidden plots are not worth a download from the GPU
            return False
        duty_cycle = DUTY_CYCLE_WITH_PLOTS if shows_plots else DUTY_CYCLE_WITHOUT_PLOTS
        return (time.perf_counter() - self._last_job_start) * duty_cycle >= self._last_job_seconds

    def _measure(self, get_frame: Callable[[], Frame]) -> None:
        if self._in_background:
            self._last_job_start = time.perf_counter()
            self._job = run_in_thread(partial(_timed_sample, get_frame))
        else:
            self._add(Sample.of(get_frame()))

    def _bin_of(self, sim_time: float) -> int:
        return int(sim_time / self._bin_seconds + 1e-6)

    def _is_measured(self, index: int) -> bool:
        return index in self._samples and self._samples[index].time not in self._stale_times

    def _middle_of_widest_gap(self) -> float | None:
        """The time to measure next, or None if there is no gap. Bisecting shows the whole curve early, coarsely."""
        last_bin = max(self._samples)
        if not self._stale_times and len(self._samples) > last_bin:
            return None
        bins = np.array([-1, *filter(self._is_measured, sorted(self._samples)), last_bin + 1])
        widest = np.diff(bins).argmax()
        before, after = bins[widest : widest + 2].tolist()
        return (before + after) // 2 * self._bin_seconds if after - before > 1 else None

    def _add(self, sample: Sample) -> None:
        index = self._bin_of(sample.time)
        replaced = self._samples.get(index, sample)
        self._stale_times -= {sample.time, replaced.time}
        self._samples[index] = sample
        for name, message in sample.errors:
            self.errors.setdefault(name, message)
        self._curve_cache = {}
        if len(self._samples) > MAX_SAMPLES:
            self._bin_seconds *= 2
            self._rebin(self.samples)

    def _rebin(self, samples: list[Sample]) -> None:
        """Replace the samples, keeping the earliest in each bin."""
        if not samples:
            self._bin_seconds = INITIAL_BIN_SECONDS
        self._samples = {self._bin_of(sample.time): sample for sample in reversed(samples)}
        self._stale_times &= {sample.time for sample in self._samples.values()}
        self._curve_cache = {}


def _timed_sample(get_frame: Callable[[], Frame]) -> tuple[Sample, float]:
    start = time.perf_counter()
    sample = Sample.of(get_frame())
    return sample, time.perf_counter() - start
