"""One simulated run of a calibration, as a worker makes it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from flock3d.analysis.calibration.observations import Observations, joined, observe
from flock3d.analysis.snapshots import Snapshots
from flock3d.analysis.sweeps.experiment import NO_COMPARISON, Experiment
from flock3d.core.errors import Flock3DError
from flock3d.scene.events.checks import check_events
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.validation import ConflictError
from flock3d.sim.sampling import frames_at
from flock3d.sim.scene_warnings import crowding_known
from flock3d.sim.simulation import Simulation

TIMESCALES_PER_RUN = 600  # long enough for a flock that will split to do so
BIRD_STEPS_PER_RUN = 400_000  # a large flock has shorter runs
STEPS_PER_RUN = (1200, 20_000)
MIN_LAGS_PER_RUN = 40
WARM_UP = 0.2  # of a run, which is not observed
ROWS_PER_RUN = 2000
MOMENTS_PER_RUN = (10, 40)


class Trial(NamedTuple):
    changes: Mapping[str, Any]
    seed: int
    length: int = 1  # in usual runs


@dataclass(frozen=True)
class Trials(Experiment[Trial, Observations]):
    lag: float  # s
    timescale: float  # s

    @property
    def seconds(self) -> float:
        """Of a usual run."""
        steps = float(np.clip(BIRD_STEPS_PER_RUN / self._count, *STEPS_PER_RUN))
        return max(min(TIMESCALES_PER_RUN * self.timescale, steps * self.scene.dt), MIN_LAGS_PER_RUN * self.lag)

    def representative_scenes(self) -> Iterator[Scene]:
        """Each setting's first value together, then each one's second, and so on."""
        for index in range(max(map(len, self.varied.values()))):
            changes = {key: values[min(index, len(values) - 1)] for key, values in self.varied.items()}
            with suppress(ConflictError):
                yield with_changes(self.scene, changes | NO_COMPARISON)

    def simulate(self, run: Trial) -> Observations:
        scene = with_changes(self.scene, {**run.changes, "seed": run.seed, **NO_COMPARISON})
        check_events(scene)
        with crowding_known():
            sim = Simulation(scene)
        moments = self._moments(run.length)
        times = (moments[:, None] + self.lag * np.array([-1, 0, 1])).ravel()
        snapshots = [Snapshots.from_frame(frame, scene.measures.species) for frame in frames_at(sim, times)]
        before, now, after = (joined(snapshots[index::3]) for index in range(3))
        if not len(now.animals):
            raise Flock3DError(f"no bird of the species '{scene.measures.species}' is in the air to be measured")
        return observe(before, now, after, self.lag)

    @property
    def _count(self) -> int:
        return max(sum(species.count for species in self.scene.all_species.values()), 1)

    def _moments(self, length: int) -> np.ndarray[Any, Any]:
        """Evenly spread times, s. They are on steps, and far enough apart that their lags do not overlap."""
        dt = self.scene.dt
        start, end = WARM_UP * self.seconds, length * self.seconds
        count = length * int(np.clip(ROWS_PER_RUN / self._count, *MOMENTS_PER_RUN))
        stride = np.ceil(max((end - start) / count, 2 * self.lag) / dt) * dt
        return np.arange(np.ceil(start / dt) * dt, end, stride)
