"""`flock3d sweep`: vary settings over several seeds."""

import logging
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from flock3d.analysis.plots import PLOT_SUFFIXES
from flock3d.analysis.sweeps.plan import Sweep
from flock3d.analysis.sweeps.plots import check_plottable, plot_sweep
from flock3d.analysis.sweeps.results import Results
from flock3d.cli.options.changes import warn_of_overruled
from flock3d.cli.options.outputs import Output, PlotOption, check_outputs
from flock3d.cli.options.scene import SceneOptions, ShapeFlag, build_scene, warn_of_unused_plugins
from flock3d.cli.options.timing import check_range
from flock3d.cli.options.vary import JobsOption, parse_variations
from flock3d.cli.progress import progress_bar
from flock3d.cli.signals import writes_files
from flock3d.core.errors import Flock3DError
from flock3d.core.files.writing import atomic_write
from flock3d.scene.settings.shot import MAX_RUN_SECONDS

log = logging.getLogger(__name__)


def _statistic_option(label: str) -> object:
    return typer.Option(metavar="MEASURE", help=f"Also give this measure's {label}; may be repeated.")


@writes_files()
def sweep(
    *,
    vary: Annotated[
        list[str], typer.Option(metavar="KEY=START:STOP:COUNT|A,B,C", help="A setting to vary; up to three of these.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .csv file with a row for each run.")],
    scene: Annotated[str, typer.Argument(metavar="[SCENE]", help="A bundled scene's name, or a scene file.")] = "boids",
    plot: PlotOption = None,
    seeds: Annotated[int, typer.Option(min=1, help="Runs of each combination, counting up from the seed.")] = 8,
    seconds: Annotated[float, typer.Option(help="How long each run flies.")] = 30,
    last: Annotated[float | None, typer.Option(help="Seconds at the end to average over; by default half.")] = None,
    shape: ShapeFlag = False,
    variance: Annotated[list[str] | None, _statistic_option("variance")] = None,
    binder: Annotated[list[str] | None, _statistic_option("Binder cumulant")] = None,
    jobs: JobsOption = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use this Dask cluster.")] = None,
    afresh: Annotated[bool, typer.Option("--afresh", help="Replace the table instead of resuming it.")] = False,
    scene_options: SceneOptions,
) -> None:
    """Vary settings over several seeds, and write the measures. The same command resumes an interrupted sweep."""
    chosen = build_scene(scene, scene_options, shape=shape)
    if chosen.tracks.file:
        raise Flock3DError(f"{scene} holds recorded tracks, which have no settings to vary; use analyze")
    check_range("--seconds", seconds, 0, MAX_RUN_SECONDS)
    if last is not None and not 0 <= last <= seconds:
        raise Flock3DError(f"--last {last:g} is not allowed: use a number from 0 to --seconds, which is {seconds:g}")
    check_outputs(Output("-o", output, [".csv"]), Output("--plot", plot, PLOT_SUFFIXES))
    last = seconds / 2 if last is None else last
    statistics = {"variance": variance or (), "binder": binder or ()}
    plan = Sweep(chosen, parse_variations(vary), seeds, seconds, last, statistics=statistics)
    _warn_of_ineffective_options(plan, scene_options)
    if plot:
        check_plottable(plan.varied)

    results = Results(plan, output, afresh)
    run_count = len(plan.runs)
    if results.finished_count:
        typer.echo(f"Resuming: {results.finished_count} of {run_count} runs are already in {output}.", err=True)
    with atomic_write(plot) if plot else nullcontext() as plot_draft:
        try:
            with progress_bar(run_count) as progress:
                results.run_missing(jobs, scheduler, progress)
        except (KeyboardInterrupt, SystemExit):
            advice = "The same command, without --afresh, resumes." if afresh else "The same command resumes."
            typer.echo(f"Stopped with {results.finished_count} of {run_count} runs in {output}. {advice}", err=True)
            raise
        if plot_draft:
            plot_sweep(results.table()).savefig(plot_draft)
    if results.failure_summary:
        typer.echo(f"flock3d: {results.failure_summary}", err=True)
        raise typer.Exit(1)


def _warn_of_ineffective_options(plan: Sweep, options: SceneOptions) -> None:
    for change in options.changes():
        if change.key in plan.varied:
            warn_of_overruled(change, f"--vary {change.key}")
    warn_of_unused_plugins(plan.scene, plan.varied)
    for warning in plan.warnings():
        log.warning(warning)
