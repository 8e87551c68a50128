"""The body of `flock3d.sweep`. It runs in threads, which unlike processes see what a notebook has defined."""

import logging
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

import numpy as np
import pandas as pd

from flock3d.analysis.sweeps.plan import MAX_RUNS, CustomMeasure, Run, Sweep, Varied
from flock3d.core.errors import Flock3DError
from flock3d.engine.environment import thread_count
from flock3d.engine.threads import SINGLE_THREADED
from flock3d.scene.keys import plain, with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.simulation import Simulation

MAX_SECONDS = 1_000_000

log = logging.getLogger(__name__)


def plan_sweep(
    scene: Scene,
    vary: Mapping[str, Iterable[Any]],
    *,
    seeds: int,
    seconds: float,
    last: float | None,
    shape: bool,
    measure: CustomMeasure | Mapping[str, CustomMeasure] | None,
    simulation_type: type[Simulation],
) -> Sweep:
    """Check the arguments of `flock3d.sweep`, and make a plan of them."""
    if not (_is_number_up_to(seconds, MAX_SECONDS) and (last is None or _is_number_up_to(last, seconds))):
        raise Flock3DError(f"seconds must be a number from 0 to {MAX_SECONDS:,}, and last a number from 0 to seconds")
    if not (isinstance(seeds, int | np.integer) and 0 < seeds <= MAX_RUNS):
        raise Flock3DError(f"seeds must be how many to run, from 1 to {MAX_RUNS:,}, not {seeds!r}")
    return Sweep(
        with_changes(scene, {"measures.shape": True} if shape else {}),
        _check_vary(vary),
        int(seeds),
        seconds,
        seconds / 2 if last is None else last,
        plugins=(),  # this process has loaded them already
        custom_measures=_name_measures(measure),
        simulation_type=simulation_type,
    )


def run_in_threads(sweep: Sweep) -> pd.DataFrame:
    """Simulate every run, and return the table with the sweep's provenance in its `attrs`."""
    for warning in sweep.warnings():
        log.warning(warning)
    table = pd.DataFrame(_simulate_rows(sweep), columns=sweep.columns)
    table.attrs.update(sweep.provenance)
    errors = [error for error in table["error"] if error]
    if errors:
        log.warning(
            "%d of %d runs failed, and the column `error` says why; the first: %s", len(errors), len(table), errors[0]
        )
    return table


def _simulate_rows(sweep: Sweep) -> list[tuple[Any, ...]]:
    runs = sweep.runs
    cancelled = Event()

    def simulate_row(run: Run) -> tuple[Any, ...]:
        SINGLE_THREADED.set(len(runs) >= thread_count())  # with a run for every core, each run keeps to one thread
        try:
            return (*run, *sweep.simulate(run, cancelled.is_set), "")
        except Flock3DError as error:
            undefined = [np.nan] * len(sweep.measures)
            return (*run, *undefined, str(error))

    pool = ThreadPoolExecutor(thread_count())
    try:
        first_row = simulate_row(runs[0])  # on its own, so that it compiles for all the others
        return [first_row, *pool.map(simulate_row, runs[1:])]
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
        SINGLE_THREADED.set(False)


def _is_number_up_to(value: object, maximum: float) -> bool:
    return isinstance(value, int | float | np.number) and bool(0 <= float(value) <= maximum)


def _check_vary(vary: Mapping[str, Iterable[Any]]) -> Varied:
    """Check `vary`, and convert its values to lists of plain Python objects."""
    if not isinstance(vary, Mapping) or not all(
        isinstance(values, Iterable) and not isinstance(values, str) for values in vary.values()
    ):
        raise Flock3DError('vary must give each key a list of values, as in vary={"flock.noise": [0, 1]}')
    return {key: [plain(value) for value in values] for key, values in vary.items()}


def _name_measures(measure: CustomMeasure | Mapping[str, CustomMeasure] | None) -> dict[str, CustomMeasure]:
    """A single function's column has its name, or is "measure" for a lambda."""
    if measure is None:
        return {}
    if callable(measure):
        name = getattr(measure, "__name__", "")
        return {name if name.isidentifier() else "measure": measure}
    if not (isinstance(measure, Mapping) and all(map(callable, measure.values()))):
        raise Flock3DError("measure must be a function of a frame, or a dict of them by name")
    return dict(measure)
