"""Checking the arguments of `flock3d.sweep`, as the command's parser checks its options."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from flock3d.analysis.sweeps.experiment import Varied
from flock3d.analysis.sweeps.plan import MAX_RUNS
from flock3d.behaviors.observables import Observable
from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import FilePath, user_path
from flock3d.engine.environment import MAX_THREADS
from flock3d.scene.keys import plain
from flock3d.scene.settings.shot import MAX_RUN_SECONDS


def check_numbers(seeds: int, seconds: float, last: float | None, jobs: int | None) -> None:
    if not (_is_number_up_to(seconds, MAX_RUN_SECONDS) and (last is None or _is_number_up_to(last, seconds))):
        raise Flock3DError(
            f"seconds must be a number from 0 to {MAX_RUN_SECONDS:,}, and last a number from 0 to seconds"
        )
    if not (isinstance(seeds, int | np.integer) and 0 < seeds <= MAX_RUNS):
        raise Flock3DError(f"seeds must be how many to run, from 1 to {MAX_RUNS:,}, not {seeds!r}")
    check_jobs(jobs)


def check_jobs(jobs: int | None) -> None:
    if not (jobs is None or (isinstance(jobs, int | np.integer) and 0 <= jobs <= MAX_THREADS)):
        raise Flock3DError(f"jobs must be a number of worker processes, from 0 to {MAX_THREADS:,}, not {jobs!r}")


def checked_vary(vary: Mapping[str, Iterable[Any]]) -> Varied:
    """With its values as lists of plain Python objects."""
    if not isinstance(vary, Mapping) or not all(
        isinstance(values, Iterable) and not isinstance(values, str) for values in vary.values()
    ):
        raise Flock3DError('vary must give each key a list of values, as in vary={"flock.noise": [0, 1]}')
    return {key: [plain(value) for value in values] for key, values in vary.items()}


def checked_statistics(**requests: str | Iterable[str]) -> dict[str, list[str]]:
    """The names of the measures for each statistic."""
    statistics = {}
    for kind, names in requests.items():
        statistics[kind] = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
        if not all(isinstance(name, str) for name in statistics[kind]):
            raise Flock3DError(f'{kind} must name a measure or several, as in {kind}="polarization"')
    return statistics


def checked_output(output: FilePath | None) -> Path | None:
    if output is None:
        return None
    if not (isinstance(output, str | os.PathLike) and Path(output).suffix.lower() == ".csv"):
        raise Flock3DError(f"output must name a .csv file, not {output!r}")
    return user_path(os.fspath(output))


def as_observables(measure: Callable[..., Any] | Mapping[str, Callable[..., Any]] | None) -> dict[str, Observable]:
    """A single function's column has its name, or is "measure" for a lambda."""
    if callable(measure):
        name = getattr(measure, "__name__", "")
        measure = {name if name.isidentifier() else "measure": measure}
    functions = {} if measure is None else measure
    if not (isinstance(functions, Mapping) and all(map(callable, functions.values()))):
        raise Flock3DError("measure must be a function of a frame, or a dict of them by name")
    return {name: Observable(name, function, may_return_none=True) for name, function in functions.items()}


def _is_number_up_to(value: object, maximum: float) -> bool:
    return isinstance(value, int | float | np.number) and bool(0 <= float(value) <= maximum)
