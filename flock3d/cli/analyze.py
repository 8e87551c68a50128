"""`flock3d analyze`: measure and analyse recorded tracks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
import typer

from flock3d.analysis.measures.observables import quantity_of
from flock3d.analysis.measures.table import COUNT_MEASURES, MEASURES
from flock3d.analysis.plots import PLOT_SUFFIXES
from flock3d.analysis.tracks.dataset import duration_text
from flock3d.cli.options.outputs import Output, PlotOption, check_outputs
from flock3d.cli.options.scene import PluginOption, SceneOptions, SetOption, ShapeFlag, load_plugins
from flock3d.cli.options.tracks import TrackOptions, TracksArgument
from flock3d.cli.progress import progress_bar
from flock3d.cli.signals import writes_files
from flock3d.core.errors import Flock3DError
from flock3d.core.files.csv_output import csv_writer, escape_formula
from flock3d.core.files.writing import atomic_write
from flock3d.io.tracks.history import changes_measures
from flock3d.scene.files.storage import scene_text
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Units
from flock3d.sim.recording.arrays import TrackArrays

if TYPE_CHECKING:
    import pandas as pd

    from flock3d.analysis.tracks.table import Analysis

NAME_COLUMNS = ["id", "neighbor", "leader", "follower"]  # they may hold a user's text

TableWriter = Callable[["pd.DataFrame"], None]


def _analysis_option(subject: str) -> object:
    return typer.Option(metavar="FILE", help=f"{subject}, as a .csv, .png, .pdf or .svg; may be repeated.")


@writes_files()
def analyze(
    *,
    tracks: TracksArgument,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .csv file for the measures.")] = None,
    plot: PlotOption = None,
    neighbors: Annotated[list[Path] | None, _analysis_option("Where the nearest neighbour lies")] = None,
    correlation: Annotated[list[Path] | None, _analysis_option("The velocity correlation against distance")] = None,
    leaders: Annotated[list[Path] | None, _analysis_option("Who leads whom")] = None,
    individuals: Annotated[list[Path] | None, _analysis_option("Each animal's speed, place and lead")] = None,
    msd: Annotated[list[Path] | None, _analysis_option("The mean squared displacement against the lag")] = None,
    pair_correlation: Annotated[list[Path] | None, _analysis_option("The pair correlation g(r)")] = None,
    max_distance: Annotated[float | None, typer.Option(help="How far the pair correlation reaches.")] = None,
    track_options: TrackOptions,
    shape: ShapeFlag = False,
    settings: SetOption = None,
    plugins: PluginOption = None,
) -> None:
    """Measure recorded tracks at each of their times. Print how they were read, and the means."""
    from flock3d.analysis.tracks.table import ANALYSES  # it imports pandas, which --help does not need

    optional = {
        "neighbors": neighbors,
        "correlation": correlation,
        "leaders": leaders,
        "individuals": individuals,
        "msd": msd,
        "pair_correlation": pair_correlation,
    }
    if max_distance is not None and not pair_correlation:
        raise Flock3DError("--max-distance is for --pair-correlation")
    analysis_options = {"pair_correlation": {"max_distance": max_distance}}
    requested = {name: list(dict.fromkeys(paths)) for name, paths in optional.items() if paths}
    check_outputs(
        Output("-o", output, [".csv"]),
        Output("--plot", plot, PLOT_SUFFIXES),
        *(
            Output(f"--{name.replace('_', '-')}", path, (".csv", *PLOT_SUFFIXES))
            for name, paths in requested.items()
            for path in paths
        ),
    )
    # The measures are computed even if no file asks for them, since their means are printed.
    requested = {"measures": [path for path in (output, plot) if path]} | requested

    load_plugins(plugins)
    dataset = track_options.open(tracks, SceneOptions(settings=settings).changes(shape))
    arrays, scene = dataset.arrays, dataset.scene
    tables = {}
    with ExitStack() as files:
        # All the files are opened first, so that one which cannot be written fails before the work.
        writers = {
            name: [files.enter_context(_open_output(path, ANALYSES[name], scene, arrays.units)) for path in paths]
            for name, paths in requested.items()
        }
        for name in requested:
            with progress_bar(1, name.replace("_", " ").capitalize()) as progress:
                tables[name] = ANALYSES[name].tabulate(
                    replace(dataset, progress=progress), **analysis_options.get(name, {})
                )
            for write in writers[name]:
                write(tables[name])
    _print_summary(arrays, scene, tables["measures"])


@contextmanager
def _open_output(path: Path, analysis: "Analysis", scene: Scene, units: Units) -> Iterator[TableWriter]:
    """Yield a function that writes an analysis's table, as CSV or as a plot."""
    if path.suffix.lower() == ".csv":
        with csv_writer(path, scene_text(scene, path)) as write_rows:
            yield lambda table: write_rows(_csv_rows(table))
    else:
        with atomic_write(path) as draft:
            yield lambda table: analysis.plot(table, units).savefig(draft)


def _csv_rows(table: "pd.DataFrame") -> list[Iterable[object]]:
    """The header and rows. Counts are integers, NaN is an empty cell, and no name can pass for a formula."""
    if table.index.name:
        table = table.reset_index()
    cells = table.astype({name: "Int64" for name in COUNT_MEASURES if name in table}).astype(object)
    for column in table.columns.intersection(NAME_COLUMNS):
        cells[column] = [escape_formula(cell) if isinstance(cell, str) else cell for cell in cells[column]]
    return [table.columns, *cells.where(cells.notna(), None).itertuples(index=False)]


def _print_summary(arrays: TrackArrays, scene: Scene, measures: "pd.DataFrame") -> None:
    for line in arrays.report.lines:
        typer.echo(line)
    typer.echo(
        f"In {arrays.units.length}, a collision is within {scene.measures.collision_distance:g}, "
        f"and a link within {scene.measures.linking_distance:g}; the table `measures` sets those."
    )
    if changes_measures(scene):
        typer.echo("The scene's events change the world or those settings; each time is measured as they were then.")
    kind = "tracks" if np.ptp(arrays.positions[1]) else "flat tracks"
    typer.echo(f"{len(arrays.ids):,} {kind} at {len(measures):,} times over {duration_text(arrays)}. The means:")
    for name in measures.columns.drop("t"):
        quantity = quantity_of(name)
        mean = _format_mean(measures[name], may_be_small=bool(quantity.unit) or name not in MEASURES)
        typer.echo(f"  {quantity.axis_label(arrays.units):24} {mean}")


def _format_mean(values: "pd.Series", may_be_small: bool) -> str:
    """An observable or a quantity with a unit can be small at any scale, so it keeps three significant digits."""
    defined = values.dropna()
    if defined.empty:
        return "undefined"
    mean = defined.mean()
    text = f"{mean:.3g}" if may_be_small and 0 < abs(mean) < 0.1 else f"{mean:.3f}"
    return text if len(defined) == len(values) else f"{text}  (at {len(defined):,} of the times)"
