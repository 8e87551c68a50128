"""`Tracks` and `load_tracks`: recorded animals, and their analyses."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from flock3d.analysis.tracks.dataset import Dataset, duration_text
from flock3d.api.frame import Frame
from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import FilePath
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Units
from flock3d.sim.recording.arrays import TrackArrays

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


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
