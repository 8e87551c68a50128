"""The public names that join `sim` to analysis, graphics and files, which cannot import one another.

Those three are imported inside the functions, so that `import flock3d` loads no pandas, matplotlib or OpenGL.
"""

import logging
import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from numpy.typing import ArrayLike

from flock3d.analysis.tracks.dataset import Dataset, duration_text
from flock3d.core.errors import Flock3DError
from flock3d.core.files.jobs import job_scope
from flock3d.core.files.paths import is_path
from flock3d.scene.files.storage import load_scene
from flock3d.scene.hidden import check_hidden
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame as BaseFrame
from flock3d.sim.frame import Units
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.simulation import Simulation as BaseSimulation

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure
    from PIL.Image import Image

    from flock3d.analysis.calibration.result import Calibration
    from flock3d.analysis.calibration.space import Vary
    from flock3d.web.page import Page

FilePath = str | os.PathLike[str]

log = logging.getLogger(__name__)


class Frame(BaseFrame):
    """A snapshot of one moment. Jupyter shows it as a picture."""

    second: "Frame | None"

    def _repr_png_(self) -> bytes | None:
        from flock3d.graphics.jupyter import frame_png

        try:
            return frame_png(self)
        except Flock3DError:  # nothing can be drawn here, so Jupyter falls back on the text
            return None


class Simulation(BaseSimulation):
    """A flock in flight. In one release, the same scene and changes give the same bits."""

    _frame_type = Frame

    def __init__(self, scene: Scene, positions: ArrayLike | None = None, velocities: ArrayLike | None = None) -> None:
        """`positions` (m) and `velocities` (m/s), each (N, 3), place the birds and set their count."""
        super().__init__(scene, positions, velocities)
        check_hidden(self._state.initial_scene)

    @property
    def frame(self) -> Frame:
        """A snapshot of this moment, which later steps do not change."""
        return cast(Frame, super().frame)

    def record(self, seconds: float, fps: float | None = None) -> "Tracks":
        """Advance by `seconds`, and return the tracks from now to then, sampled at the steps nearest to `fps`.

        The default is the scene's `shot.fps`, or else 30.
        """
        from flock3d.io.exports.base import DEFAULT_FPS
        from flock3d.io.tracks.from_simulation import record_tracks

        if fps is None:
            fps = self.scene.shot.fps or DEFAULT_FPS
        return Tracks(*record_tracks(self, seconds, fps))

    def _open_recording(self, scene: Scene) -> Callable[[BaseFrame], BaseFrame]:
        from flock3d.io.tracks.beside import RecordedSide

        return RecordedSide(scene)


class Tracks:
    """The positions of some animals over time. Get them from `load_tracks` or `Simulation.record`."""

    def __init__(self, arrays: TrackArrays, scene: Scene) -> None:
        self._arrays = arrays
        self._scene = scene

    @property
    def units(self) -> Units:
        """The units of length and time: ("m", "s"), or the file's own if its scale or frame rate is unknown."""
        return self._arrays.units

    @property
    def report(self) -> str:
        """How each column, unit and rate was interpreted, what was left out, and any warnings."""
        return "\n".join([*self._arrays.report.lines, *map(str, self._arrays.report.warnings)])

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each sample, in the columns of the tracks CSV. y is up."""
        from flock3d.analysis.tracks.samples import tabulate_samples

        return tabulate_samples(self._arrays)

    def measures(
        self,
        *,
        species: str | None = None,
        linking_distance: float | None = None,
        collision_distance: float | None = None,
        shape: bool | None = None,
    ) -> "pd.DataFrame":
        """A row for each time, as in the metrics CSV, with a column for each observable. Undefined is NaN."""
        return self._tabulate(
            "measures",
            species=species,
            linking_distance=linking_distance,
            collision_distance=collision_distance,
            shape=shape,
        )

    def neighbors(self, *, species: str | None = None) -> "pd.DataFrame":
        """Where each moving animal's nearest neighbour is at each time: ahead of it, to its left and above it."""
        return self._tabulate("neighbors", species=species)

    def correlation(self, *, species: str | None = None) -> "pd.DataFrame":
        """The correlation of velocity fluctuations against distance, pooled over time."""
        return self._tabulate("correlation", species=species)

    def leaders(self, *, species: str | None = None) -> "pd.DataFrame":
        """A row for each pair in which the follower adopts the leader's heading after a delay."""
        return self._tabulate("leaders", species=species)

    def individuals(self, *, species: str | None = None) -> "pd.DataFrame":
        """A row for each animal, by `id`: its speed, its place in the group, and by how long it leads turns."""
        return self._tabulate("individuals", species=species)

    def msd(self, *, species: str | None = None) -> "pd.DataFrame":
        """The mean squared displacement against the lag, over all animals and time origins. Seams are unwrapped."""
        return self._tabulate("msd", species=species)

    def pair_correlation(self, *, species: str | None = None, max_distance: float | None = None) -> "pd.DataFrame":
        """g(r), pooled over time: 1 for an ideal gas in the wrapped world, or else in the animals' convex hull."""
        return self._tabulate("pair_correlation", species=species, max_distance=max_distance)

    def plot(self, analysis: str = "measures", **options: Any) -> "Figure":
        """A matplotlib figure of the table that the method named `analysis` gives with these options."""
        from flock3d.analysis.tracks.table import ANALYSES

        if analysis not in ANALYSES:
            raise Flock3DError(f"there is no analysis {analysis!r} to plot; there are {', '.join(ANALYSES)}")
        return ANALYSES[analysis].plot(self._tabulate(analysis, **options), self.units)

    def __repr__(self) -> str:
        arrays = self._arrays
        size = f"{len(arrays.ids):,} animals at {len(arrays.sample_times):,} times"
        return f"<Tracks: {size} over {duration_text(arrays)}, in {self.units.length}>"

    def _repr_html_(self) -> str | None:
        from flock3d.graphics.jupyter import clip_html
        from flock3d.io.tracks.player import Replay

        try:
            replay = Replay(self._scene, self._arrays)
            return clip_html(replay.frame_at, self._arrays.duration, self._scene.playback.speed, repr(self))
        except Flock3DError:  # they cannot be drawn here, so Jupyter falls back on the text
            return None

    def _tabulate(self, analysis: str, **options: Any) -> "pd.DataFrame":
        from flock3d.analysis.tracks.table import ANALYSES

        return ANALYSES[analysis].tabulate(self._dataset(), **options)

    def _dataset(self) -> Dataset:
        from flock3d.io.tracks.history import measured_spans
        from flock3d.io.tracks.recorded_frames import RecordedFrames

        spans = list(measured_spans(self._scene, self._arrays.sample_times))
        return Dataset(self._arrays, self._scene, spans, RecordedFrames(self._scene, self._arrays, Frame).at)


def load_tracks(
    source: "FilePath | Sequence[FilePath] | pd.DataFrame",
    *,
    frame_rate: float | None = None,
    scale: float | None = None,
    up: str | None = None,
    columns: Mapping[str, str | int] | None = None,
    point: str | None = None,
    wrap: Sequence[float] | None = None,
    **settings: Any,
) -> Tracks:
    """Read a file, a folder, a list of files or a DataFrame.

    `scale` is the metres in one of the file's units. `columns` maps roles such as "id" to a column's title, or to its
    number from 1. `point` names the body point to use in place of the mean of them all. `wrap` is the size of a
    periodic world, with y up. Any other keyword is a key of a scene's table `tracks`, such as `time_unit`.
    """
    from flock3d.io.tracks.from_python import load_source

    keywords = {"frame_rate": frame_rate, "scale": scale, "up": up, "columns": columns, "point": point, **settings}
    return Tracks(*load_source(source, keywords, wrap))


def render(frame: Frame, size: tuple[int, int] = (1280, 720)) -> "Image":
    """Draw a frame through its scene's camera. No screen is needed."""
    from flock3d.graphics.offscreen import render_frame

    return render_frame(frame, size)


def page(
    scene_or_tracks: Scene | Tracks | FilePath, *, seconds: float | None = None, start: float | None = None
) -> "Page":
    """One web page, which Jupyter shows and `save(path)` writes. A name or a path is opened as the command opens it.

    What cannot be live is recorded, from `start` and for `seconds`, whose defaults are the command's.
    """
    from flock3d.io.tracks.opening import open_scene
    from flock3d.web.page import make_page

    for name, value in (("seconds", seconds), ("start", start)):
        if value is not None and not (isinstance(value, Real) and 0 <= float(value) < math.inf):
            raise Flock3DError(f"{name}={value!r} is not allowed: use a number from 0")
    if isinstance(scene_or_tracks, Tracks):
        return make_page(scene_or_tracks._scene, "flock3d", scene_or_tracks._arrays, start, seconds)
    if isinstance(scene_or_tracks, Scene):
        return make_page(scene_or_tracks, "flock3d", None, start, seconds)
    if not is_path(scene_or_tracks):
        raise Flock3DError(f"page needs a scene, tracks, or the name of either, not a {type(scene_or_tracks).__name__}")
    return make_page(open_scene(os.fspath(scene_or_tracks)), Path(scene_or_tracks).stem, None, start, seconds)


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
