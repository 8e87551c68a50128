"""A sweep: one run for each combination of some settings and each seed."""

import itertools
import logging
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from flock3d.analysis.metrics import MEASURES, OF_HUNTING, measure_names, measured
from flock3d.behaviors.plugins import Plugin, loaded_plugins
from flock3d.errors import Flock3DError
from flock3d.scene.effects import has_hunters, lacking
from flock3d.scene.events import check_events
from flock3d.scene.keys import with_changes
from flock3d.scene.messages import ConflictError
from flock3d.scene.settings import Scene
from flock3d.sim import faults, simulation
from flock3d.sim.frame import Frame
from flock3d.sim.sampling import frames_at, track_times
from flock3d.sim.simulation import Simulation

MOST_VARIED = 3
MOST_RUNS = 100_000
MOST_REHEARSED = 1000  # combinations
SAMPLES = 50  # intervals in the time that is measured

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

    def __post_init__(self) -> None:
        """A value that is never allowed is refused here. Values that only do not go together make a failed run."""
        if self.scene.tracks.file:
            raise Flock3DError("recorded tracks have no settings to vary")
        for name in self.own.keys() & {*MEASURES, *self.keys, "error"}:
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
        return [*measure_names(self.scene.measures.shape, has_hunters(self.scene, self.varied)), *self.own]

    @property
    def runs(self) -> list[Run]:
        return list(itertools.product(*self.varied.values(), range(self.scene.seed, self.scene.seed + self.seeds)))

    def fly(self, run: Run, is_stopped: Callable[[], bool] = bool) -> list[float]:
        """The mean of each measure where it is defined, and the totals of the hunt."""
        for plugin in self.plugins:
            plugin.run()
        scene = with_changes(self.scene, dict(zip(self.keys, run, strict=True)) | {"compare.enabled": False})
        check_events(scene)
        times = track_times(self.seconds - self.last, self.last, SAMPLES / max(self.last, scene.dt), scene.dt)
        sim = Simulation(scene)

        def check() -> None:
            if is_stopped():
                raise Flock3DError("the sweep was stopped")

        with _faults_untold():
            samples = [measured(frame) | self._own_measures(frame) for frame in frames_at(sim, times, check)]
        for fault in sim.frame.faults:  # the numbers would be those of another model
            raise Flock3DError(fault)
        known = {
            name: [each[name] for each in samples if not np.isnan(each[name])] or [np.nan] for name in self.measures
        }
        return [each[-1] if name in OF_HUNTING else float(np.mean(each)) for name, each in known.items()]

    def _own_measures(self, frame: Frame) -> dict[str, float]:
        values = {name: function(frame) for name, function in self.own.items()}
        for name, value in values.items():
            if value is not None and not (np.ndim(value) == 0 and np.asarray(value).dtype.kind in "fiub"):
                raise Flock3DError(f"the measure '{name}' must return one number, not a {type(value).__name__}")
        return {name: np.nan if value is None else float(value) for name, value in values.items()}


@contextmanager
def _faults_untold() -> Iterator[None]:
    """The sweep tells of a faulty rule once, where each of its runs would."""

    def is_other(record: logging.LogRecord) -> bool:
        return not record.getMessage().startswith(faults.OPENING)

    simulation.log.addFilter(is_other)
    try:
        yield
    finally:
        simulation.log.removeFilter(is_other)
