"""Running trials over several seeds, on every core."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import flock3d
from flock3d.analysis.measures.evaluation import measure_frame
from flock3d.analysis.sweeps.pools import Job, Result, open_pool
from flock3d.sim.sampling import frames_at

SELECTION_STEP = 37  # ids; each sample counts the neighbours of another bird

Results = dict[str, NDArray[Any]]  # each measure, with a row for each window of each trial and a column for each seed


class Trial(NamedTuple):
    scene: str
    changes: dict[str, Any]
    windows: Sequence[tuple[float, float]]  # s, from and to; the measures are averaged over each
    samples: int = 40  # in each window


def run_trial(trial: Trial) -> dict[str, list[float]]:
    """Each measure's mean in each window."""
    sim = flock3d.Simulation(flock3d.load_scene(trial.scene, trial.changes))
    steps = np.rint([np.linspace(*window, trial.samples) / sim.scene.dt for window in trial.windows])
    rows = []
    for frame in frames_at(sim, steps.ravel() * sim.scene.dt):
        row = measure_frame(frame)
        if row.get("extent"):
            row["correlation_share"] = row["correlation_length"] / row["extent"]
        if frame.steering:
            row["neighbor_count"] = len(frame.steering.neighbors["alignment"])
            sim.set("look.selected", (frame.steering.id + SELECTION_STEP) % len(frame.birds))
        rows.append(row)
    return {name: np.reshape([row[name] for row in rows], steps.shape).mean(axis=1).tolist() for name in rows[0]}


def run_trials(trials: Sequence[Trial], seeds: Sequence[int]) -> Results:
    """Run every trial with every seed. With a single seed, they run in this process."""
    jobs = [trial._replace(changes=trial.changes | {"seed": seed}) for seed in seeds for trial in trials]
    results = parallel_map(run_trial, jobs) if len(seeds) > 1 else [run_trial(job) for job in jobs]
    return {name: np.reshape([result[name] for result in results], (len(seeds), -1)).T for name in results[0]}


def parallel_map(function: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """The results in the order of the jobs. An error in any job is raised here."""
    results = {}
    with open_pool() as map_unordered:
        for index, outcome in map_unordered(function, jobs):
            if isinstance(outcome, BaseException):
                raise outcome
            results[index] = outcome
    return [results[index] for index in range(len(jobs))]
