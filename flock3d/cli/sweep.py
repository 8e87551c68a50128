import tomllib
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from flock3d.analysis.sweeps.plan import MOST_RUNS, Sweep
from flock3d.analysis.sweeps.results import Results
from flock3d.cli import options
from flock3d.cli.signals import writing_files
from flock3d.core.declarations import find_setting
from flock3d.core.errors import Flock3DError
from flock3d.core.files import replacing
from flock3d.scene.settings import Scene

MOST_MAP_ROWS = 20
HOW_TO_VARY = "write KEY=START:STOP:COUNT or KEY=A,B,C, as in --vary alignment.weight=0:2:5"


@writing_files()
def sweep(
    vary: Annotated[
        list[str], typer.Option(metavar="KEY=START:STOP:COUNT|A,B,C", help="A setting to vary; up to three of these.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .csv file with a row for each run.")],
    scene: options.Source = "boids",
    plot: options.Plot = None,
    seeds: Annotated[int, typer.Option(min=1, help="Runs of each combination, counting up from the seed.")] = 8,
    seconds: Annotated[float, typer.Option(help="How long each run flies.")] = 30,
    last: Annotated[float | None, typer.Option(help="Seconds at the end to average over; by default half.")] = None,
    shape: options.Shape = False,
    jobs: Annotated[int | None, typer.Option(min=1, max=1024, help="Runs at once; by default one a core.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use this Dask cluster.")] = None,
    afresh: Annotated[bool, typer.Option("--afresh", help="Replace the table, and do not resume it.")] = False,
    settings: options.Settings = None,
    birds: options.Birds = None,
    seed: options.Seed = None,
    plugins: options.Plugins = None,
) -> None:
    """Vary settings over several seeds, and write the measures. The same command resumes an interrupted sweep."""
    chosen = options.chosen_scene(scene, settings, birds, seed, shape=shape, plugins=plugins)
    if chosen.tracks.file:
        raise Flock3DError(f"{scene} holds recorded tracks, which have no settings to vary; use analyze")
    options.check_timing(0, seconds, 1)
    if last is not None and not 0 <= last <= seconds:
        raise Flock3DError(f"--last {last:g} is not allowed: use a number from 0 to --seconds, which is {seconds:g}")
    options.check_outputs({"-o": (output, [".csv"]), "--plot": (plot, [".png"])})
    varied = dict(map(_parse_variation, vary))
    if len(varied) < len(vary):
        raise Flock3DError("a setting is varied twice; give all its values in one --vary")
    for change in options.asked(settings, birds, seed):
        if change.key in varied:
            options.warn_of_overruled(change, f"--vary {change.key}")
    plan = Sweep(chosen, varied, seeds, seconds, seconds / 2 if last is None else last)
    options.warn_of_idle_plugins(chosen, varied)
    for warning in plan.warnings():
        options.log.warning(warning)
    if plot and len(varied) > 2 and plan.shape[2] > MOST_MAP_ROWS:
        raise Flock3DError(f"--plot draws a row of maps for each value of the third setting, up to {MOST_MAP_ROWS}")
    results, count = Results(plan, output, afresh), len(plan.runs)
    if results.finished_count:
        typer.echo(f"Resuming: {results.finished_count} of {count} runs are already in {output}.", err=True)
    with replacing(plot) if plot else nullcontext() as draft:
        try:
            with options.progress_bar(count) as advance:
                results.run_missing(advance, jobs, scheduler)
        except (KeyboardInterrupt, SystemExit):
            again = "The same command, without --afresh," if afresh else "The same command"
            typer.echo(f"Stopped with {results.finished_count} of {count} runs in {output}. {again} resumes.", err=True)
            raise
        if draft:
            from flock3d.analysis.sweeps.plots import plot_sweep

            plot_sweep(draft, varied, results.arrays())
    if failures := results.errors:
        typer.echo(
            f"flock3d: {len(failures)} of {count} runs failed, and the column `error` of {output} says why; "
            f"the first: {failures[0]}",
            err=True,
        )
        raise typer.Exit(1)


def _parse_variation(variation: str) -> tuple[str, Any]:
    key, _, text = (part.strip() for part in variation.partition("="))
    declared = find_setting(Scene, key)
    if not text:
        raise Flock3DError(f"--vary {variation}: {HOW_TO_VARY}")
    if ":" in text and not (declared and declared.kind == "text"):
        values = _parse_range(text, variation)
        values = [round(value) for value in values] if declared and declared.kind == "whole" else values
    else:
        try:
            values = tomllib.loads(f"values = [{text}]")["values"]
        except tomllib.TOMLDecodeError:
            values = [options.parse_setting(f"{key}={each}")[1] for each in text.split(",")]
    if declared and declared.kind == "number":
        values = [float(value) if type(value) is int else value for value in values]
    return key, list({repr(value): value for value in values}.values())


def _parse_range(text: str, variation: str) -> list[float]:
    try:
        start, stop, count = map(float, text.split(":"))
    except ValueError:
        raise Flock3DError(f"--vary {variation}: {HOW_TO_VARY}") from None
    if not (np.isfinite(stop - start) and count.is_integer() and 1 + (start != stop) <= count <= MOST_RUNS):
        raise Flock3DError(f"--vary {variation}: the ends must be finite, and COUNT from 2 to {MOST_RUNS:,} values")
    return [float(f"{value:.12g}") for value in np.linspace(start, stop, int(count))]
