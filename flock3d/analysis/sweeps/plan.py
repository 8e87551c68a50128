"""A sweep: one run for each combination of some settings and each seed."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from flock3d.analysis.metrics import MEASURES, OF_HUNTING, TRIMMED, measure_names, measured
from flock3d.behaviors.plugins import Plugin, loaded_plugins, plugin_digests
from flock3d.core.errors import Flock3DError
from flock3d.scene.effects import has_hunters, lacking, rules_in_use
from flock3d.scene.events.schedule import check_events
from flock3d.scene.files.provenance import provenance_of
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.validation import ConflictError
from flock3d.sim.frame import Frame
from flock3d.sim.sampling import frames_at, track_times
from flock3d.sim.simulation import Simulation

MOST_VARIED = 3
MOST_RUNS = 100_000
MOST_REHEARSED = 1000  # combinations
SAMPLES = 50  # intervals in the time that is measured
ALONE = {"compare.enabled": False}

Run = tuple[Any, ...]  # the value of each varied setting, and then the seed


@dataclass(frozen=True)
class Sweep:
    scene: Scene
    varied: dict[str, Sequence[Any]]  # each key's values
    seeds: int  # they count up from the scene's
    seconds: float
    last: float  # s at the end of a run, over which the measures are averaged
    plugins: tuple[Plugin, ...] = field(default_factory=loaded_plugins)
    own: dict[str, Callable[[Frame], float]] = field(default_factory=dict)  # the user's measures, by name
    digests: dict[str, str] = field(default_factory=plugin_digests)  # of the plugins, where the sweep was started

    def __post_init__(self) -> None:
        """A value that is never allowed is refused here. Values that only do not go together make a failed run."""
        if self.scene.tracks.file:
            raise Flock3DError("recorded tracks have no settings to vary")
        for name in self.own.keys() & {*MEASURES, *self.keys, *self._of_the_budget, "error"}:
            raise Flock3DError(f"a sweep already has a column '{name}'; give your measure another name")
        if not 0 < len(self.varied) <= MOST_VARIED:
            raise Flock3DError(f"a sweep varies 1 to {MOST_VARIED} settings, not {len(self.varied)}")
        if not 0 < math.prod(self.shape) <= MOST_RUNS:
            raise Flock3DError(f"a sweep has 1 to {MOST_RUNS:,} runs, not {math.prod(self.shape):,}")
        for key, values in (self.varied | {"seed": [self.scene.seed + self.seeds - 1]}).items():
            if key in ("seed", "measures.shape") and key in self.varied:
                raise Flock3DError(f"{key} cannot be varied; use {'--seeds' if key == 'seed' else '--shape'}")
            for value in values:
                with suppress(ConflictError):
                    with_changes(self.scene, {key: value})

    def futile(self) -> list[str]:
        """A warning for each varied setting that has no effect in any of the runs."""
        lacks = dict.fromkeys(self.varied, "")
        for values in itertools.islice(itertools.product(*self.varied.values()), MOST_REHEARSED):
            with suppress(ConflictError):
                scene = with_changes(self.scene, dict(zip(self.varied, values, strict=True)))
                lacks = {key: lacking(scene, key) for key in lacks if lacking(scene, key)}
        certain = math.prod(self.shape[:-1]) <= MOST_REHEARSED and not self.scene.events
        return [f"Varying {key} has no effect without {words}." for key, words in lacks.items() if words and certain]

    @property
    def shape(self) -> tuple[int, ...]:
        return (*map(len, self.varied.values()), self.seeds)

    @property
    def keys(self) -> list[str]:
        return [*self.varied, "seed"]

    @property
    def measures(self) -> list[str]:
        built_in = measure_names(self.scene.measures.shape, has_hunters(self.scene, self.varied))
        return [*built_in, *self.own, *self._of_the_budget]

    @cached_property
    def rules(self) -> list[str]:
        """The user's that some run may have on."""
        return rules_in_use(with_changes(self.scene, ALONE), self.varied)

    @property
    def provenance(self) -> dict[str, Any]:
        return provenance_of(self.scene, tuple(self.varied))

    @property
    def _of_the_budget(self) -> dict[str, str]:
        """The column for each rule's share of trimmed requests."""
        return {TRIMMED + rule: rule for rule in self.rules}

    def kinds_of_run(self) -> Iterator[Scene]:
        """Between them they read all that any run does. A number only switches things on, so its extremes will do."""
        choices = [
            sorted({min(values), max(values)}) if all(type(each) in (int, float) for each in values) else values
            for values in self.varied.values()
        ]
        for values in itertools.product(*choices):
            with suppress(ConflictError):
                yield with_changes(self.scene, dict(zip(self.varied, values, strict=True)) | ALONE)

    @property
    def runs(self) -> list[Run]:
        return list(itertools.product(*self.varied.values(), range(self.scene.seed, self.scene.seed + self.seeds)))

    def fly(self, run: Run, is_stopped: Callable[[], bool] = bool) -> list[float]:
        """The mean of each measure where it is defined, and the totals of the hunt and of the budget."""
        for plugin in self.plugins:
            plugin.run()
        for name, digest in plugin_digests(self.plugins).items():
            if self.digests.get(name, digest) != digest:
                raise Flock3DError(f"this worker's {name} is not the one that the sweep was started with")
        scene = with_changes(self.scene, dict(zip(self.keys, run, strict=True)) | ALONE)
        check_events(scene)
        times = track_times(self.seconds - self.last, self.last, SAMPLES / max(self.last, scene.dt), scene.dt)
        sim = Simulation(scene)

        def check() -> None:
            if is_stopped():
                raise Flock3DError("the sweep was stopped")

        samples = [measured(frame) | self._own_measures(frame) for frame in frames_at(sim, times, check)]
        totals = {name: samples[-1][name] for name in OF_HUNTING}
        totals |= {column: sim.frame.trimmed.get(rule, np.nan) for column, rule in self._of_the_budget.items()}
        return [float(totals[name]) if name in totals else _mean(name, samples) for name in self.measures]

    def _own_measures(self, frame: Frame) -> dict[str, float]:
        values = {name: function(frame) for name, function in self.own.items()}
        for name, value in values.items():
            if value is not None and not (np.ndim(value) == 0 and np.asarray(value).dtype.kind in "fiub"):
                raise Flock3DError(f"the measure '{name}' must return one number, not a {type(value).__name__}")
        return {name: np.nan if value is None else float(value) for name, value in values.items()}


def _mean(name: str, samples: list[dict[str, float]]) -> float:
    return float(np.mean([each[name] for each in samples if not np.isnan(each[name])] or [np.nan]))
