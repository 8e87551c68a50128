"""Checking a recording, splitting it into a part to tune on and a part to hold out, and observing each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from flock3d.analysis.calibration.observations import Observations, defined, joined, observe, quantile
from flock3d.analysis.snapshots import Snapshots, is_measured
from flock3d.analysis.tracks.dataset import Dataset
from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Mask, Scalars
from flock3d.scene.settings.place import WorldSettings
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Units

MIN_SECONDS = 2.0
MIN_TIMES = 40
MIN_OBSERVATIONS = 10  # of a turning animal with a neighbour, in each part
USUAL_LAG = 0.2  # s; about a wingbeat or a tailbeat, whose wobble is no turn
MAX_LAG = 10.0  # s
MIN_LAGS_IN_RECORDING = 16  # so that each quarter has moments with a lag to spare on both sides
MIN_SIGNAL_TO_NOISE = 3.0  # of a second difference; noise then adds about 6% to the turn rate
GUARD_INTERVALS = 2  # left out on each side of a split, since interpolating a track reads that far
MAX_ROWS = 200_000  # in a part; its moments are thinned evenly past this

Stretch = tuple[float, float]  # s, from and to


@dataclass(frozen=True, eq=False)
class SplitRecording:
    tuning: Observations  # of the first and last quarters; nothing else may shape the scene
    held_out: Observations  # of the middle half
    held_out_stretch: Stretch
    lag: float  # s between the positions that give a speed and a turn rate
    is_noisy: bool  # even at that lag, tracking noise makes up much of the turn rate
    world: WorldSettings  # in which it is measured
    units: Units


def split_recording(dataset: Dataset) -> SplitRecording:
    """Holding out the middle leaves one unbroken stretch, and a steady drift then biases neither part."""
    arrays = dataset.arrays
    tracks = _Tracks(dataset)
    _check_usable(dataset, tracks.is_measured)
    first, start, end, last = np.quantile(arrays.times[tracks.is_measured], [0, 0.25, 0.75, 1]).tolist()
    guard = GUARD_INTERVALS * arrays.interval
    outer = [(first, start - guard), (end + guard, last)]

    noise = tracks.noise(outer)
    for lag in _candidate_lags(arrays.interval, last - first):
        tuning = tracks.observe(outer, lag)
        is_noisy = quantile(tuning.acceleration, 0.5) * lag**2 < MIN_SIGNAL_TO_NOISE * noise
        if not is_noisy:
            break
    held_out = tracks.observe([(start, end)], lag)
    return SplitRecording(tuning, held_out, (start, end), lag, is_noisy, tracks.world, arrays.units)


def _check_usable(dataset: Dataset, is_measured: Mask) -> None:
    arrays = dataset.arrays
    if arrays.units.time != "s":
        raise Flock3DError(
            "these tracks count frames, and calibration needs seconds; "
            "give the frame rate, as --frame-rate or frame_rate="
        )
    count = len(np.unique(arrays.track_indices[is_measured]))
    if count < 2:
        raise Flock3DError(f"calibration needs at least 2 animals that move together, and these tracks have {count}")
    time_count = len(arrays.sample_times)
    if arrays.duration < MIN_SECONDS or time_count < MIN_TIMES:
        raise Flock3DError(
            f"this recording is too short, with {time_count:,} times in {arrays.duration:.3g} s; "
            f"calibration needs at least {MIN_TIMES} times and {MIN_SECONDS:g} s"
        )
    if arrays.interval > MAX_LAG:
        raise Flock3DError(
            f"these samples are {arrays.interval:.3g} s apart, which hides the turns; "
            f"calibration needs one at least every {MAX_LAG:g} s"
        )


def _candidate_lags(interval: float, duration: float) -> list[float]:
    """Whole numbers of intervals, each about half as long again as the last."""
    most = max(int(min(duration / MIN_LAGS_IN_RECORDING, MAX_LAG) / interval), 1)
    multiples = [min(max(round(USUAL_LAG / interval), 1), most)]
    while multiples[-1] < most:
        multiples.append(min(round(1.5 * multiples[-1]), most))
    return [multiple * interval for multiple in multiples]


class _Tracks:
    """The samples of the species that is measured."""

    def __init__(self, dataset: Dataset) -> None:
        scene, _ = dataset.spans[0]
        if any(later.world != scene.world for later, _ in dataset.spans):
            raise Flock3DError("the world changes during these tracks; calibration needs a stretch in one world")
        self._arrays = dataset.arrays
        self._species = dataset.species_to_measure(None)
        self._box = Box.of(scene.world)
        self.world = scene.world
        self.is_measured = is_measured(dataset.arrays, self._species)

    def observe(self, stretches: Sequence[Stretch], lag: float) -> Observations:
        arrays = self._arrays
        moments = arrays.sample_times[_is_within(arrays.sample_times, stretches, margin=lag)]
        moments = moments[:: int(len(moments) * arrays.mean_animal_count / MAX_ROWS) + 1]
        now = self._snapshots(moments)
        if len(now.animals):
            observations = observe(self._snapshots(moments - lag), now, self._snapshots(moments + lag), lag)
            if len(defined(observations.turn_rate + observations.polarization)) >= MIN_OBSERVATIONS:
                return observations
        raise Flock3DError(
            "too few of these animals move at the same time; calibration needs at least 2 together, "
            f"each tracked for {2 * lag:.2g} s or more, both in the middle of the recording and near its ends"
        )

    def noise(self, stretches: Sequence[Stretch]) -> float:
        """The median second difference, m, that white noise in the positions gives by itself at any lag.

        Smooth motion hardly shows in the third differences of successive samples, so those are taken as noise.
        """
        arrays = self._arrays
        is_used = self.is_measured & _is_within(arrays.times, stretches)
        is_regular = np.isclose(np.diff(arrays.times), arrays.interval, rtol=0.2)
        is_step = is_used[:-1] & is_used[1:] & is_regular & (np.diff(arrays.track_indices) == 0)
        steps = np.where(is_step, self._box.minimum_image(np.diff(arrays.positions)), np.nan)
        third_differences = np.linalg.norm(np.diff(steps, 2), axis=0)
        return quantile(third_differences, 0.5) * math.sqrt(6 / 20)  # their variances are 6 and 20 times the noise's

    def _snapshots(self, times: Scalars) -> Snapshots:
        return joined(Snapshots.from_tracks(self._arrays, self._species, self._box, times))


def _is_within(times: Scalars, stretches: Sequence[Stretch], margin: float = 0.0) -> Mask:
    mask: Mask = np.any([(start + margin <= times) & (times <= end - margin) for start, end in stretches], axis=0)
    return mask
