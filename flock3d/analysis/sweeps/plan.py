"""A sweep: one run for each combination of the varied settings and each seed."""

import itertools
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from flock3d.analysis.measures.evaluation import measure_frame
from flock3d.analysis.measures.observables import check_distinct, evaluate
from flock3d.analysis.measures.table import HUNTING_MEASURES, TABULATED_MEASURES, measure_names
from flock3d.analysis.sweeps.experiment import NO_COMPARISON, Experiment
from flock3d.analysis.sweeps.statistics import STATISTICS, summarize
from flock3d.behaviors.observables import Observable, registered_observables
from flock3d.core.errors import Flock3DError
from flock3d.scene.crowding import crowding_warning
from flock3d.scene.events.checks import check_events
from flock3d.scene.files.provenance import provenance_of
from flock3d.scene.keys import with_changes
from flock3d.scene.requirements import unmet_requirement
from flock3d.scene.settings import Scene
from flock3d.scene.usage import may_have_hunters, rules_in_use
from flock3d.scene.validation import ConflictError
from flock3d.sim.frame import Frame
from flock3d.sim.sampling import frames_at, track_times
from flock3d.sim.scene_warnings import crowding_known
from flock3d.sim.simulation import Simulation

MAX_VARIED = 3
MAX_RUNS = 100_000
MAX_CHECKED_COMBINATIONS = 1000  # a larger sweep is not checked for settings that have no effect
SAMPLE_INTERVALS = 50  # in the time that is measured
TRIMMED_PREFIX = "trimmed_"  # before a rule's name: the column for the share of its requests that the budget trimmed
OPTIONS_FOR_FIXED_KEYS = {"seed": "--seeds", "measures.shape": "--shape"}  # they decide the table's rows and columns

Run = tuple[Any, ...]  # the value of each varied setting, and then the seed


@dataclass(frozen=True)
class Sweep(Experiment[Run, list[float]]):
    """What to run."""

    seeds: int  # how many, counting up from the scene's
    seconds: float
    last: float  # s at the end of a run, over which the measures are averaged
    statistics: Mapping[str, Collection[str]] = field(default_factory=dict)  # the measures for each of STATISTICS
    decorated: Mapping[str, Observable] = field(default_factory=registered_observables)  # by `@observable`
    simulation_type: type[Simulation] = Simulation  # observables get this class's frames

    def __post_init__(self) -> None:
        """Reject a value that is never allowed. Values that only conflict with each other make a failed run instead."""
        if self.scene.tracks.file:
            raise Flock3DError("recorded tracks have no settings to vary")
        if not 0 < len(self.varied) <= MAX_VARIED:
            raise Flock3DError(f"a sweep varies 1 to {MAX_VARIED} settings, not {len(self.varied)}")
        if not 0 < math.prod(self.shape) <= MAX_RUNS:
            raise Flock3DError(f"a sweep has 1 to {MAX_RUNS:,} runs, not {math.prod(self.shape):,}")
        last_seed = self.scene.seed + self.seeds - 1
        for key, values in {**self.varied, "seed": [last_seed]}.items():
            if key in OPTIONS_FOR_FIXED_KEYS and key in self.varied:
                raise Flock3DError(f"{key} cannot be varied; use {OPTIONS_FOR_FIXED_KEYS[key]}")
            for value in values:
                with suppress(ConflictError):
                    with_changes(self.scene, {key: value})
        check_distinct([*self.keys, *TABULATED_MEASURES, *self._users_columns, "error"])
        for kind, names in self.statistics.items():
            for name in set(names).difference(self._sampled):
                label = STATISTICS[kind].label
                raise Flock3DError(f"this sweep can give the {label} of {', '.join(self._sampled)}, and not '{name}'")

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of values of each of `keys`."""
        return (*map(len, self.varied.values()), self.seeds)

    @property
    def keys(self) -> list[str]:
        """The columns that identify a run."""
        return [*self.varied, "seed"]

    @property
    def measures(self) -> list[str]:
        """The columns that a run computes."""
        built_in = measure_names(self.scene.measures.shape, may_have_hunters(self.scene, self.varied))
        return [*built_in, *self._users_columns]

    @property
    def observables(self) -> dict[str, Observable]:
        return {**self.decorated, **self.custom_measures}

    @property
    def columns(self) -> list[str]:
        return [*self.keys, *self.measures, "error"]

    @property
    def runs(self) -> list[Run]:
        seeds = range(self.scene.seed, self.scene.seed + self.seeds)
        return list(itertools.product(*self.varied.values(), seeds))

    @cached_property
    def rules(self) -> list[str]:
        """The user's rules that may be on in some run."""
        return rules_in_use(with_changes(self.scene, NO_COMPARISON), self.varied)

    @property
    def provenance(self) -> dict[str, Any]:
        return provenance_of(self.scene, tuple(self.varied))

    def warnings(self) -> list[str]:
        """Those to give before any run starts."""
        crowding = next(filter(None, map(crowding_warning, self.representative_scenes())), "")
        return [*self._idle_settings(), *filter(None, [crowding])]

    def _idle_settings(self) -> list[str]:
        """A warning for each varied setting that has no effect in any run."""
        if self.scene.events or math.prod(self.shape[:-1]) > MAX_CHECKED_COMBINATIONS:
            return []  # an event, or a combination that is not checked, might give it one
        unmet_needs = dict.fromkeys(self.varied, "")
        for scene in self._scenes(self.varied.values(), {}):
            unmet_needs = {key: unmet_requirement(scene, key) for key in unmet_needs if unmet_requirement(scene, key)}
        return [f"Varying {key} has no effect without {need}." for key, need in unmet_needs.items() if need]

    def representative_scenes(self) -> Iterator[Scene]:
        """A number can only switch something on, so its extremes stand for all its values."""
        choices = [
            sorted({min(values), max(values)}) if are_numbers(values) else values for values in self.varied.values()
        ]
        return self._scenes(choices, NO_COMPARISON)

    def simulate(self, run: Run) -> list[float]:
        """A value for each of `measures`: the final total for hunting and trimming, and otherwise from the samples."""
        scene = with_changes(self.scene, dict(zip(self.keys, run, strict=True)) | NO_COMPARISON)
        check_events(scene)
        sample_rate = SAMPLE_INTERVALS / max(self.last, scene.dt)
        times = track_times(self.seconds - self.last, self.last, sample_rate, scene.dt)
        with crowding_known():
            sim = self.simulation_type(scene)
        samples = [self._sample(frame) for frame in frames_at(sim, times)]

        series = {name: np.array([sample[name] for sample in samples], float) for name in self._sampled}
        values = {name: summarize(each) for name, each in series.items()}
        values |= {column: summarize(series[name], kind) for column, (name, kind) in self._statistic_columns}
        values |= {name: samples[-1][name] for name in HUNTING_MEASURES}
        values |= {column: sim.frame.trimmed.get(rule, np.nan) for column, rule in self._trimmed_columns.items()}
        return [float(values[name]) for name in self.measures]

    @property
    def _users_columns(self) -> list[str]:
        return [*self.observables, *(column for column, _ in self._statistic_columns), *self._trimmed_columns]

    @property
    def _sampled(self) -> list[str]:
        """The measures whose columns are means."""
        return [*measure_names(self.scene.measures.shape), *self.observables]

    @property
    def _statistic_columns(self) -> list[tuple[str, tuple[str, str]]]:
        """Each column, with its measure and statistic. The order does not depend on that of the request."""
        return [
            (f"{name}_{kind}", (name, kind))
            for name in self._sampled
            for kind in STATISTICS
            if name in self.statistics.get(kind, ())
        ]

    @property
    def _trimmed_columns(self) -> dict[str, str]:
        """Each rule's name, by its column."""
        return {TRIMMED_PREFIX + rule: rule for rule in self.rules}

    def _scenes(self, choices: Iterable[Sequence[Any]], changes: Mapping[str, Any]) -> Iterator[Scene]:
        """The scene for each combination of `choices`, skipping those that conflict."""
        for values in itertools.product(*choices):
            with suppress(ConflictError):
                yield with_changes(self.scene, {**dict(zip(self.varied, values, strict=True)), **changes})

    def _sample(self, frame: Frame) -> dict[str, float]:
        return measure_frame(frame) | {name: evaluate(each, frame) for name, each in self.observables.items()}


def are_numbers(values: Iterable[object]) -> bool:
    """Booleans do not count as numbers."""
    return all(type(value) in (int, float) for value in values)
