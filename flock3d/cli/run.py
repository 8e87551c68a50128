import math
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from flock3d.analysis.metrics import metrics_table
from flock3d.cli.options import (
    Birds,
    Seconds,
    Seed,
    Settings,
    Source,
    check_ending,
    chosen_scene,
    steps_in,
    with_progress,
)
from flock3d.errors import Flock3DError
from flock3d.formats.tracks import tracks_table
from flock3d.sim.simulation import Simulation

DEFAULT_FPS = 30


def run(
    scene: Source = "meadow",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .csv file for every bird's track.")] = None,
    metrics: Annotated[Path | None, typer.Option(help="A .csv file for the flock's measures.")] = None,
    seconds: Seconds = 10,
    fps: Annotated[
        float, typer.Option(help="Samples a second, each at the nearest step; at most one a step.")
    ] = DEFAULT_FPS,
    settings: Settings = None,
    birds: Birds = None,
    seed: Seed = None,
) -> None:
    """Fly without a screen, and write tracks or measures."""
    chosen = chosen_scene(scene, settings, birds, seed)
    last_step = steps_in(seconds, chosen)
    if not 0 < fps < math.inf:
        raise Flock3DError(f"--fps {fps:g} is not allowed: use a number above 0")
    if not (output or metrics):
        raise Flock3DError("say what to write: -o tracks.csv, --metrics metrics.csv, or both")
    if output and metrics and output.resolve() == metrics.resolve():
        raise Flock3DError(f"-o and --metrics both name {output}; give each its own file")
    with ExitStack() as files:
        writers = []
        for option, path, table in (("-o", output, tracks_table), ("--metrics", metrics, metrics_table)):
            if path:
                check_ending(option, path, ".csv")
                writers.append(files.enter_context(table(path)))
        sim, apart, samples = Simulation(chosen), max(1 / (fps * chosen.dt), 1), 0
        for step in with_progress(last_step + 1):
            sim.step(min(step, 1))
            if step + 0.5 > samples * apart:
                samples += 1
                for write in writers:
                    write(sim.frame)
