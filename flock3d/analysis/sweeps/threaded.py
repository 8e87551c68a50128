"""Sweeps from Python."""

import logging
import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

import numpy as np
import pandas as pd

from flock3d.analysis.sweeps.plan import MOST_RUNS, Run, Sweep
from flock3d.core.errors import Flock3DError
from flock3d.engine.threads import ALONE, thread_count
from flock3d.scene.files.storage import load_scene
from flock3d.scene.keys import plain, with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame

OwnMeasure = Callable[[Frame], float]

log = logging.getLogger(__name__)


def sweep(
    scene: Scene | str | os.PathLike[str],
    vary: Mapping[str, Iterable[Any]],
    *,
    seeds: int = 8,
    seconds: float = 30,
    last: float | None = None,
    shape: bool = False,
    measure: OwnMeasure | Mapping[str, OwnMeasure] | None = None,
) -> pd.DataFrame:
    """A row for each combination of some settings and each seed, as in the table of `flock3d sweep`.

    `measure` is a function of a frame, or several by name. Each adds a column with its mean over the `last` seconds.
    """
    scene = scene if isinstance(scene, Scene) else load_scene(scene)
    if not (_is_number(seconds, 1e6) and (last is None or _is_number(last, seconds))):
        raise Flock3DError("seconds must be a number from 0 to 1,000,000, and last one from 0 to seconds")
    if not (isinstance(seeds, int | np.integer) and 0 < seeds <= MOST_RUNS):
        raise Flock3DError(f"seeds must be how many to fly, from 1 to {MOST_RUNS:,}, not {seeds!r}")
    scene, last = with_changes(scene, {"measures.shape": True} if shape else {}), seconds / 2 if last is None else last
    plan = Sweep(scene, _varied(vary), int(seeds), seconds, last, plugins=(), own=_by_name(measure))
    for warning in plan.futile():
        log.warning(warning)
    rows = [(*run, *outcome) for run, outcome in zip(plan.runs, _flown(plan), strict=True)]
    table = pd.DataFrame(rows, columns=[*plan.keys, *plan.measures, "error"])
    table.attrs.update(plan.provenance)
    if failures := [each for each in table["error"] if each]:
        log.warning(
            "%d of %d runs failed, and the column `error` says why; the first: %s",
            len(failures),
            len(table),
            failures[0],
        )
    return table


def _flown(plan: Sweep) -> list[tuple[Any, ...]]:
    """In threads, which unlike processes know the rules and measures that a notebook has defined."""
    stopped = Event()

    def fly(run: Run) -> tuple[Any, ...]:
        ALONE.set(len(plan.runs) >= thread_count())
        try:
            return (*plan.fly(run, stopped.is_set), "")
        except Flock3DError as error:
            return (*[np.nan] * len(plan.measures), str(error))

    pool = ThreadPoolExecutor(thread_count())
    try:
        return [fly(plan.runs[0]), *pool.map(fly, plan.runs[1:])]  # the first compiles for them all
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
        ALONE.set(False)


def _is_number(value: object, most: float) -> bool:
    return isinstance(value, int | float | np.number) and bool(0 <= float(value) <= most)


def _varied(vary: Mapping[str, Iterable[Any]]) -> dict[str, Any]:
    if not isinstance(vary, Mapping) or not all(
        isinstance(each, Iterable) and not isinstance(each, str) for each in vary.values()
    ):
        raise Flock3DError('vary gives each key a list of values, as in vary={"flock.noise": [0, 1]}')
    return {key: [plain(value) for value in values] for key, values in vary.items()}


def _by_name(measure: OwnMeasure | Mapping[str, OwnMeasure] | None) -> dict[str, OwnMeasure]:
    if measure is None or callable(measure):
        name = getattr(measure, "__name__", "")
        return {name if name.isidentifier() else "measure": measure} if measure else {}
    if not (isinstance(measure, Mapping) and all(map(callable, measure.values()))):
        raise Flock3DError("measure must be a function of a frame, or a dict of them by name")
    return dict(measure)
