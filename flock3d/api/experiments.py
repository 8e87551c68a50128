"""`sweep`, `plot_sweep` and `calibrate`: many runs of one scene."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from flock3d.api.frame import Frame
from flock3d.api.simulation import Simulation
from flock3d.api.tracks import Tracks, load_tracks
from flock3d.core.errors import Flock3DError
from flock3d.core.files.jobs import job_scope
from flock3d.core.files.paths import FilePath
from flock3d.scene.files.storage import load_scene
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from flock3d.analysis.calibration.result import Calibration
    from flock3d.analysis.calibration.space import Vary


log = logging.getLogger(__name__)


def sweep(
    scene: Scene | FilePath,
    vary: Mapping[str, Iterable[Any]],
    *,
    seeds: int = 8,
    seconds: float = 30,
    last: float | None = None,
    shape: bool = False,
    measure: Callable[[Frame], float | None] | Mapping[str, Callable[[Frame], float | None]] | None = None,
    variance: str | Iterable[str] = (),
    binder: str | Iterable[str] = (),
    output: FilePath | None = None,
    afresh: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> "pd.DataFrame":
    """The table of `flock3d sweep`, whose options these are: a row for each combination of values and each seed.

    `measure` is a function of a frame, or several by name. Each adds a column with its mean over the `last` seconds.
    `variance` and `binder` name the measures to give those of. With a CSV file as `output`, the same call resumes.
    """
    from flock3d.analysis.sweeps import arguments
    from flock3d.analysis.sweeps.plan import Sweep
    from flock3d.analysis.sweeps.results import Results

    arguments.check_numbers(seeds, seconds, last, jobs)
    path = arguments.checked_output(output)
    with job_scope():
        scene = scene if isinstance(scene, Scene) else load_scene(scene)
        plan = Sweep(
            with_changes(scene, {"measures.shape": True} if shape else {}),
            arguments.checked_vary(vary),
            int(seeds),
            seconds,
            seconds / 2 if last is None else last,
            statistics=arguments.checked_statistics(variance=variance, binder=binder),
            custom_measures=arguments.as_observables(measure),
            simulation_type=Simulation,
        )
        for warning in plan.warnings():
            log.warning(warning)
        results = Results(plan, path, afresh)
        results.run_missing(jobs, scheduler)
    if results.failure_summary:
        log.warning(results.failure_summary)
    return results.table()


def plot_sweep(table: "pd.DataFrame", columns: str | Sequence[str] | None = None) -> "Figure":
    """A matplotlib figure of a sweep's table, from `sweep` or read from its CSV. `columns` picks the measures."""
    import pandas as pd

    from flock3d.analysis.sweeps import plots

    if not isinstance(table, pd.DataFrame):
        raise Flock3DError("plot_sweep needs a DataFrame, from flock3d.sweep or pandas.read_csv")
    return plots.plot_sweep(table, [columns] if isinstance(columns, str) else columns)


def calibrate(
    tracks: Tracks | FilePath,
    scene: Scene | FilePath | None = None,
    vary: "Vary | None" = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
) -> "Calibration":
    """Tune a scene until it looks like the tracks. That does not reveal the animals' rules.

    With no `scene`, it starts from one at the tracks' own scale. `vary` gives each setting to tune its range, as in
    `{"flock.noise": (0.1, 3)}`, or its choices. The result has the `scene`, `ranges`, `comparison` and a `report`.
    """
    from flock3d.analysis.calibration import procedure
    from flock3d.analysis.sweeps.arguments import check_jobs

    check_jobs(jobs)
    with job_scope():
        dataset = (tracks if isinstance(tracks, Tracks) else load_tracks(tracks))._dataset()
        scene = scene if scene is None or isinstance(scene, Scene) else load_scene(scene)
        result = procedure.calibrate(dataset, scene, vary, {} if seed is None else {"seed": seed}, jobs)
    if not result.matches:
        log.warning(result.verdict)
    return result
