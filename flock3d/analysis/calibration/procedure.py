"""A calibration from start to end, for the command and for Python alike."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from flock3d.analysis.calibration.observations import Observations
from flock3d.analysis.calibration.recording import split_recording
from flock3d.analysis.calibration.result import Calibration, Findings
from flock3d.analysis.calibration.search import Budget, RunResult, Search
from flock3d.analysis.calibration.space import Axis, Vary, extreme_values, requested_axes
from flock3d.analysis.calibration.start import Scales, default_axes, starting_scene
from flock3d.analysis.calibration.statistics import loss, summarize
from flock3d.analysis.calibration.trials import Trial, Trials
from flock3d.analysis.sweeps.workers import Simulate, Workers
from flock3d.analysis.tracks.dataset import Dataset
from flock3d.core.errors import Flock3DError
from flock3d.scene.files.storage import with_overrides
from flock3d.scene.keys import Changes, plain, with_changes
from flock3d.scene.requirements import inactive_reason
from flock3d.scene.settings import Scene


def calibrate(
    dataset: Dataset,
    scene: Scene | None,
    vary: Vary | None,
    changes: Changes,
    jobs: int | None,
    progress: Callable[[float], object] = lambda _: None,
) -> Calibration:
    """`changes`, by dotted key, are made to the starting scene, and stay. `progress` is told the fraction done."""
    if scene and scene.tracks.file:
        raise Flock3DError("the scene to tune plays recorded tracks, and so has no settings to tune")
    recording = split_recording(dataset)
    scales = Scales.of(recording)
    start = with_overrides(scene or starting_scene(scales, recording.world), changes)
    axes = [] if vary is None else requested_axes(vary, start)
    if not (scene and axes):
        axes += _other_axes(scales, start, taken={*changes, *(axis.key for axis in axes)})
    if not axes:
        raise Flock3DError("none of the usual settings is left to tune; name others with --vary or vary=")
    trials = Trials(start, extreme_values(axes), recording.lag, scales.timescale)
    _check_have_effect(trials)
    has_fitted_arena = scene is None and start.roost.weight
    max_reach = start.world.size[0] / 2 if has_fitted_arena else math.inf  # the camera frames that box
    loss_of_run = partial(loss, summarize(recording.tuning), max_reach)
    budget = Budget.for_axes(len(axes))

    def work(simulate: Simulate[Trial, Observations]) -> Findings:
        batches = _Batches(simulate, lambda length: progress(length / budget.total_length))
        search = Search(axes, loss_of_run, start.seed, budget, batches.run)
        candidates = [each.changes for each in search.tune()]
        runs = search.fresh_runs(candidates[0])
        seconds = budget.fresh_length * trials.seconds
        return Findings(recording, candidates, runs, seconds, search.run_count, search.errors)

    findings = Workers(trials, "calibration").serve(work, jobs, None, budget.population)
    source = {"compare.enabled": False, "compare.tracks": plain(dataset.scene.tracks)}
    return Calibration(with_changes(start, findings.candidates[0] | source), findings)


def _other_axes(scales: Scales, scene: Scene, taken: set[str]) -> list[Axis]:
    """The usual ones that have an effect in this scene, but for the keys that the user has set or chosen to tune."""
    return [
        replace(axis, followers={key: factor for key, factor in axis.followers.items() if key not in taken})
        for axis in default_axes(scales, scene)
        if axis.key not in taken and not inactive_reason(scene, axis.key)
    ]


def _check_have_effect(trials: Trials) -> None:
    """The best value of a setting that does nothing would be an accident."""
    scenes = [trials.scene, *trials.representative_scenes()]
    for key in () if trials.scene.events else trials.varied:  # an event might give it an effect
        reasons = [inactive_reason(scene, key) for scene in scenes]
        if all(reasons):
            raise Flock3DError(f"{key} cannot be tuned. {reasons[0]}")


class _Batches:
    """Gives outcomes in the order of their trials, so that nothing depends on which worker finishes first."""

    def __init__(self, simulate: Simulate[Trial, Observations], progress: Callable[[int], object]) -> None:
        self._simulate = simulate
        self._progress = progress
        self._length_done = 0

    def run(self, trials: Sequence[Trial]) -> list[RunResult]:
        outcomes: dict[int, RunResult] = {}
        for index, outcome in self._simulate(trials):
            if not isinstance(outcome, Observations | Flock3DError):  # as when a worker is killed
                raise Flock3DError(f"a run stopped with {type(outcome).__name__}: {outcome}") from outcome
            outcomes[index] = outcome
            self._length_done += trials[index].length
            self._progress(self._length_done)
        return [outcomes[index] for index in range(len(trials))]
