"""Flying a set of trials on every core, and setting a result beside a reported figure."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import flock3d
from flock3d.analysis.sweeps.pools import pool_of
from flock3d.sim.sampling import frames_at

Measured = dict[str, NDArray[Any]]  # each measure, with the seeds on the last axis


class Trial(NamedTuple):
    scene: str
    changes: dict[str, Any]
    spans: Sequence[tuple[float, float]]  # s; the measures are averaged over each of these in turn
    samples: int = 40  # in a span


def fly(trial: Trial) -> dict[str, list[float]]:
    sim = flock3d.Simulation(flock3d.load_scene(trial.scene, trial.changes))
    steps = np.rint([np.linspace(*span, trial.samples) / sim.scene.dt for span in trial.spans])
    rows = []
    for frame in frames_at(sim, steps.ravel() * sim.scene.dt):
        row = {name: value for name, value in vars(flock3d.measure(frame)).items() if value is not None}
        if row.get("extent"):
            row["correlation_share"] = row["correlation_length"] / row["extent"]
        if frame.steering:
            row["heeded"] = len(frame.steering.neighbors["alignment"])
            sim.set("look.selected", (frame.steering.id + 37) % len(frame.birds))
        rows.append(row)
    return {name: np.reshape([row[name] for row in rows], steps.shape).mean(axis=1).tolist() for name in rows[0]}


def over_seeds(trials: Sequence[Trial], seeds: Sequence[int]) -> Measured:
    """Each measure as (trials x spans, seeds). A single seed is flown in this process."""
    jobs = [trial._replace(changes=trial.changes | {"seed": seed}) for seed in seeds for trial in trials]
    with pool_of() as outcomes:
        results = [each for _, each in sorted(outcomes(fly, jobs))] if len(seeds) > 1 else list(map(fly, jobs))
    for failure in (each for each in results if isinstance(each, BaseException)):
        raise failure
    return {name: np.reshape([each[name] for each in results], (len(seeds), -1)).T for name in results[0]}


def spread(values: NDArray[Any], digits: int = 2) -> str:
    return f"{values.mean():.{digits}f} ± {values.std(ddof=1):.{digits}f}"


def judged(values: NDArray[Any], low: float, high: float, digits: int = 2) -> str:
    """The mean and spread, marked if the mean lies outside the range."""
    return marked(spread(values, digits), low <= values.mean() <= high)


def marked(text: str, holds: bool) -> str:
    return text if holds else f"**{text}, miss**"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))
