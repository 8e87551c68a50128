"""Tracks, real or simulated, and their analyses as DataFrames."""

import io
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from flock3d.analysis import leadership
from flock3d.analysis.metrics import measure_names, measures_of
from flock3d.analysis.snapshots import Snapshots
from flock3d.analysis.tracks.correlation import velocity_correlation
from flock3d.analysis.tracks.neighbors import Columns, nearest_neighbors, places_in_group
from flock3d.core.errors import Flock3DError
from flock3d.core.files import is_path
from flock3d.io.exports.tracks import columns_of
from flock3d.io.tracks.history import measured_spans
from flock3d.io.tracks.limits import MOST_ROWS
from flock3d.io.tracks.loading import Z_SEEMS_UP, arrays_of, load_arrays, log
from flock3d.io.tracks.opening import period_in, scene_for
from flock3d.io.tracks.table import Reading, read_data_frame
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import ALL
from flock3d.scene.settings.place import TrackFile
from flock3d.scene.settings.view import Measures
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Units
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.recording.columns import COLUMNS, KINDS, NUMBERS, STATE_NAMES
from flock3d.sim.recording.report import Report
from flock3d.sim.sampling import track_times
from flock3d.sim.simulation import Simulation

ANALYSES = ("measures", "neighbors", "correlation", "leaders", "individuals")
Source = str | os.PathLike[str]


class Tracks:
    """Where some animals were over time. Get them from `load_tracks` or `Simulation.record`."""

    def __init__(self, arrays: TrackArrays, scene: Scene, progress: Callable[[float], object] = float) -> None:
        self._arrays, self._scene, self._progress = arrays, scene, progress

    @property
    def units(self) -> Units:
        """Of length and of time: ("m", "s"), unless the file's own are not known."""
        return self._arrays.units

    @property
    def report(self) -> str:
        """What each column, unit and rate was taken to be, what was left out, and any warnings."""
        return "\n".join([*self._arrays.report.lines, *self._arrays.report.warnings])

    def to_pandas(self) -> pd.DataFrame:
        """A row for each sample, in the columns of the tracks CSV. y is up."""
        arrays = self._arrays
        velocities = np.where(arrays.has_velocity, arrays.velocities, np.nan)
        kinds = np.array([KINDS.get(name, name) for name in arrays.species])[arrays.kinds]
        who = (
            arrays.file_times(arrays.times),
            self._ids[arrays.owners],
            kinds[arrays.owners],
            STATE_NAMES[arrays.states],
        )
        unknown = np.full(arrays.ups.shape, np.nan)  # a study does not have these
        ups = arrays.ups if arrays.is_own else unknown
        headings, wings = (unknown, unknown) if arrays.wings is None else (arrays.headings, arrays.wings)
        values = (*who, *np.vstack([arrays.positions + arrays.origin, velocities, ups, headings, wings]))
        table = pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))
        return table.sort_values("t", kind="stable", ignore_index=True)

    def measures(
        self,
        *,
        species: str | None = None,
        linking_distance: float | None = None,
        collision_distance: float | None = None,
        shape: bool | None = None,
    ) -> pd.DataFrame:
        """A row for each time, as in the metrics CSV. A measure that is undefined is NaN."""
        given = {"linking_distance": linking_distance, "collision_distance": collision_distance, "shape": shape}
        changes = {key: each for key, each in given.items() if each is not None}
        changes["shape"] = with_changes(self._scene.measures, changes).shape  # every row has the same columns
        parts = [measures_of(shots, with_changes(settings, changes)) for shots, settings in self._measured(species)]
        columns = {
            name: np.concatenate([part[name] for part in parts]) for name in measure_names(bool(changes["shape"]))
        }
        if self._arrays.earth_center is not None and "tilt" in columns:  # no one axis is vertical
            columns["tilt"][:] = np.nan
        return pd.DataFrame({"t": self._arrays.file_times(self._arrays.sample_times)} | columns)

    def neighbors(self, *, species: str | None = None) -> pd.DataFrame:
        """Where each moving animal's nearest neighbour is at each time: ahead of it, to its left and above it."""
        columns = nearest_neighbors(self._snapshots(species))
        return self._named(columns | {"t": self._arrays.file_times(columns["t"])}, "id", "neighbor")

    def correlation(self, *, species: str | None = None) -> pd.DataFrame:
        """The correlation of velocity fluctuations against distance, pooled over time."""
        moments, present = len(self._arrays.sample_times), self._arrays.usually_present
        return pd.DataFrame(velocity_correlation(self._snapshots(species), moments, present))

    def leaders(self, *, species: str | None = None) -> pd.DataFrame:
        """A row for each pair in which the follower takes up the leader's heading, after a delay."""
        return self._named(self._delays(species), "leader", "follower")

    def individuals(self, *, species: str | None = None) -> pd.DataFrame:
        """A row for each animal, by `id`: its speed, its place in the group, and by how long it leads turns."""
        count = len(self._arrays.ids)
        columns = places_in_group(self._snapshots(species), count)
        try:
            columns["lead"] = leadership.leads(self._delays(species), count)
        except Flock3DError as limit:
            log.warning("`lead` is left empty: %s.", limit)
            columns["lead"] = np.full(count, np.nan)
        table = pd.DataFrame(columns, pd.Index(self._ids, name="id"))
        return table[table["samples"] > 0]

    def plot(self, analysis: str = "measures", **options: Any) -> Image.Image:
        """A picture of what the method of that name gives with these options."""
        if analysis not in ANALYSES:
            raise Flock3DError(f"there is no analysis {analysis!r} to plot; there are {', '.join(ANALYSES)}")
        picture = io.BytesIO()
        draw(analysis, picture, getattr(self, analysis)(**options), self.units)
        return Image.open(picture)

    def __repr__(self) -> str:
        arrays = self._arrays
        lasting = f"{arrays.duration:g} {'s' if self.units.time == 's' else 'frames'}"
        size = f"{len(arrays.ids):,} animals at {len(arrays.sample_times):,} times"
        return f"<Tracks: {size} over {lasting}, in {self.units.length}>"

    def _repr_html_(self) -> str | None:
        from flock3d.api.pictures import clip_as_html

        return clip_as_html(self._arrays, self._scene, repr(self))

    @property
    def _ids(self) -> Any:
        arrays = self._arrays
        return arrays.ids if arrays.names == list(map(str, arrays.ids.tolist())) else np.array(arrays.names, object)

    def _named(self, columns: Columns, *of_animals: str) -> pd.DataFrame:
        return pd.DataFrame(columns | {name: self._ids[columns[name]] for name in of_animals})

    def _delays(self, species: str | None) -> Columns:
        arrays = self._arrays
        return leadership.delays(self._snapshots(species), len(arrays.ids), arrays.sample_times, arrays.interval)

    def _snapshots(self, species: str | None) -> Iterator[Snapshots]:
        return (shots for shots, _ in self._measured(species))

    def _measured(self, species: str | None) -> Iterator[tuple[Snapshots, Measures]]:
        """Each in the world and with the settings of its own time."""
        arrays = self._arrays
        if species not in (None, ALL, *arrays.species):
            raise Flock3DError(f"there is no species {species!r}; these tracks have {', '.join(arrays.species)}")
        for scene, times in measured_spans(self._scene, arrays.sample_times):
            for shots in Snapshots.of_tracks(arrays, species or scene.measures.species, Box.of(scene.world), times):
                yield shots, scene.measures
                self._progress(shots.times[-1] / (arrays.duration or 1))


def draw(analysis: str, destination: Any, table: pd.DataFrame, units: Units) -> None:
    from flock3d.analysis import charts, plots

    if analysis == "measures":
        plots.plot_curves(destination, table["t"], {name: [table[name]] for name in table.columns[1:]}, (), units)
    else:
        getattr(charts, f"plot_{analysis}")(destination, table, units)


def load_tracks(
    source: Source | Sequence[Source] | pd.DataFrame,
    *,
    frame_rate: float | None = None,
    scale: float | None = None,
    up: str | None = None,
    columns: Mapping[str, str | int] | None = None,
    point: str | None = None,
    wrap: Sequence[float] | None = None,
    **settings_of_tracks: Any,
) -> Tracks:
    """Read a file, a folder, a list of files or a DataFrame.

    `scale` is the metres in one of the file's units. `columns` gives roles such as "id" a title, or a number from 1.
    `point` names the body point to go by, in place of the mean of them all. `wrap` is the size of a world that
    repeats, with y up. Any other keyword is a key of a scene's table `tracks`, such as `time_unit`.
    """
    given = {"frame_rate": frame_rate, "scale": scale, "up": up, "columns": columns, "point": point}
    given |= settings_of_tracks
    settings = with_changes(TrackFile(), {name: value for name, value in given.items() if value is not None})
    world = {} if wrap is None else {"world.boundary": "wrap", "world.size": wrap}
    if isinstance(source, pd.DataFrame):
        arrays = arrays_of(read_data_frame(source, settings), settings, "the DataFrame", period_in(world))
    else:
        paths = [source] if is_path(source) or not hasattr(source, "__iter__") else list(source)  # type: ignore[arg-type]
        if not (paths and all(map(is_path, paths))):
            raise Flock3DError("load_tracks takes a file, a folder, a list of files or a DataFrame")
        settings = with_changes(settings, {"file": paths[0], "more_files": paths[1:]})
        arrays = load_arrays(settings, period_in(world))
    if arrays.seems_z_up and up is None:
        log.warning('%s If so, add up="z".', Z_SEEMS_UP)
    return Tracks(arrays, with_changes(scene_for(arrays, settings, world), world))


def record(sim: Simulation, seconds: float, fps: float) -> Tracks:
    if not all(isinstance(each, int | float | np.number) for each in (seconds, fps)) or not (
        0 <= seconds < 1e9 and 0 < fps < 1e9
    ):
        raise Flock3DError(f"cannot record {seconds!r} s at {fps!r} a second: use 0 or more seconds, at a rate above 0")
    dt, birds = sim._run.dt, sum(map(len, sim.frame.species.values()))
    if birds * seconds * min(fps, 1 / dt) > MOST_ROWS:
        raise Flock3DError(f"that would be over the limit of {MOST_ROWS:,} rows; lower fps, or use `flock3d run -o`")
    parts = []
    for time in track_times(sim.frame.time, seconds, fps, dt):
        sim.step(round(time / dt) - sim._run.steps)
        parts.append(columns_of(sim.frame))
    table = pd.DataFrame(
        {name: np.concatenate(each) for name, each in zip(COLUMNS, zip(*parts, strict=True), strict=True)}
    )
    if table.empty:
        raise Flock3DError("there are no birds to record")
    table["id"] = table["id"].astype("category").cat.rename_categories(str)
    reading = Reading(table.astype(dict.fromkeys(NUMBERS, float)), Units(), Report({"format": "a simulation"}))
    past = sim._moment.opening.model_copy(update={"events": tuple(sim._moment.script.history)})
    arrays = arrays_of(reading, TrackFile(), "the recording")
    return Tracks(arrays, with_changes(past, {"tracks.starts_at": arrays.first_time}))
