from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
import typer

from flock3d.analysis.measures.table import COUNT_MEASURES, MEASURES
from flock3d.analysis.tracks.dataset import Dataset
from flock3d.cli import options, track_options
from flock3d.cli.signals import writing_files
from flock3d.core.files import as_text, csv_table, replacing
from flock3d.io.tracks.history import changes_measures, measured_spans
from flock3d.io.tracks.opening import open_tracks
from flock3d.scene.files.storage import scene_text
from flock3d.scene.settings import Scene
from flock3d.sim.recording.arrays import TrackArrays

if TYPE_CHECKING:
    import pandas as pd


def _outputs(what: str) -> Any:
    return typer.Option(metavar="FILE", help=f"{what}, as a .csv or a .png; may be repeated.")


@writing_files()
def analyze(
    tracks: Annotated[list[Path], typer.Argument(help="A file of tracks, or a file for each animal, or their folder.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .csv file for the measures.")] = None,
    plot: options.Plot = None,
    neighbors: Annotated[list[Path] | None, _outputs("Where the nearest neighbour lies")] = None,
    correlation: Annotated[list[Path] | None, _outputs("The velocity correlation against distance")] = None,
    leaders: Annotated[list[Path] | None, _outputs("Who leads whom")] = None,
    individuals: Annotated[list[Path] | None, _outputs("Each animal's speed, place and lead")] = None,
    up: track_options.Up = None,
    frame_rate: track_options.FrameRate = None,
    scale: track_options.Scale = None,
    columns: track_options.Columns = None,
    point: track_options.Point = None,
    shape: options.Shape = False,
    settings: options.Settings = None,
) -> None:
    """Measure recorded tracks at each of their times, and print how they were read and the means."""
    from flock3d.analysis.tracks.table import ANALYSES

    asked = {"neighbors": neighbors, "correlation": correlation, "leaders": leaders, "individuals": individuals}
    further = {f"--{name} {path}": (path, [".csv", ".png"]) for name, paths in asked.items() for path in paths or []}
    options.check_outputs({"-o": (output, [".csv"]), "--plot": (plot, [".png"])} | further)
    reading = track_options.reading(up, frame_rate, scale, columns, point)
    changes = options.asked(settings, shape=shape)
    with options.progress_bar(1, "Reading") as advance:
        track_file = track_options.track_file(tracks, reading)
        _, opened = open_tracks(track_file, {change.key: change.value for change in changes}, advance)
    scene = options.changed(opened, changes)
    arrays = track_options.arrays_of(scene, is_up_given=up is not None)
    wanted = {"measures": [path for path in (output, plot) if path]}
    wanted |= {name: paths for name, paths in asked.items() if paths}
    spans = list(measured_spans(scene, arrays.sample_times))
    tables = {}
    with ExitStack() as files:
        # A file that cannot be written is refused before the work.
        writers = {path: files.enter_context(_writer(path, scene)) for paths in wanted.values() for path in paths}
        for name, paths in wanted.items():
            with options.progress_bar(1, name.capitalize()) as advance:
                tables[name] = ANALYSES[name].tabulate(Dataset(arrays, scene, spans, advance))
            for path in paths:
                _write(writers[path], name, tables[name], arrays)
    _tell(arrays, scene, tables["measures"])


def _writer(path: Path, scene: Scene) -> Any:
    return csv_table(path, scene_text(scene, path)) if path.suffix.lower() == ".csv" else replacing(path)


def _write(writer: Any, name: str, table: "pd.DataFrame", arrays: TrackArrays) -> None:
    from flock3d.analysis.tracks.table import ANALYSES

    if isinstance(writer, Path):
        ANALYSES[name].plot(writer, table, arrays.units)
        return
    table = table.reset_index() if table.index.name else table
    cells = table.astype({column: "Int64" for column in COUNT_MEASURES if column in table}).astype(object)
    for column in table.columns.intersection(["id", "neighbor", "leader", "follower"]):
        cells[column] = [as_text(each) if isinstance(each, str) else each for each in cells[column]]
    writer([table.columns, *cells.where(cells.notna(), None).itertuples(index=False)])


def _tell(arrays: TrackArrays, scene: Scene, measures: "pd.DataFrame") -> None:
    units, settings = arrays.units, scene.measures
    near = f"a collision is within {settings.collision_distance:g}, and a link within {settings.linking_distance:g}"
    for line in (*arrays.report.lines, f"In {units.length}, {near}; the table `measures` sets those."):
        typer.echo(line)
    if changes_measures(scene):
        typer.echo("Its events change the world or those settings, and each time is measured as they then were.")
    kind, lasting = "tracks" if np.ptp(arrays.positions[1]) else "flat tracks", "s" if units.time == "s" else "frames"
    typer.echo(f"{len(arrays.ids):,} {kind} at {len(measures):,} times over {arrays.duration:g} {lasting}. The means:")
    for name in measures.columns[1:]:
        known = measures[name].dropna()
        is_small = 0 < known.mean() < 0.1 and MEASURES[name].unit
        mean = "undefined" if known.empty else f"{known.mean():.3g}" if is_small else f"{known.mean():.3f}"
        part = f"  (at {len(known):,} of the times)" * (0 < len(known) < len(measures))
        typer.echo(f"  {MEASURES[name].axis_label(units):24} {mean}{part}")
