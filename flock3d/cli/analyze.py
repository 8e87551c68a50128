from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from flock3d.analysis.curves import Sample, curves_written
from flock3d.analysis.metrics import MEASURES, measure_names
from flock3d.cli import options
from flock3d.cli.jobs import writing_files
from flock3d.replay.opening import scene_of_tracks


@writing_files()
def analyze(
    tracks: Annotated[Path, typer.Argument(help="A .csv or .npz file, from flock3d or from a field study.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .csv file for the measures.")] = None,
    plot: options.Plot = None,
    up: options.Up = None,
    shape: options.Shape = False,
    settings: options.Settings = None,
) -> None:
    """Measure recorded tracks at each of their times, and print the means."""
    options.check_outputs({"-o": (output, [".csv"]), "--plot": (plot, [".png"])})
    scene = options.changed(scene_of_tracks(tracks, options.axis(up)), options.asked(settings, shape=shape))
    replay = options.replay_of(scene)
    with curves_written(scene, output, plot) as samples, options.progress_bar(replay.length) as advance:
        for time in replay.tracks.sample_times:
            samples.append(Sample.of(replay.frame_at(time, as_measured=True))._replace(time=replay.file_time(time)))
            advance(time)
    kind = "tracks" if np.ptp(replay.tracks.positions[1]) else "flat tracks"
    typer.echo(f"{len(replay.tracks.ids):,} {kind} at {len(samples):,} times over {replay.length:g} s. The means:")
    for name in measure_names(scene.measures.shape):
        mean = sum(getattr(sample.sides[0], name) for sample in samples) / len(samples)
        typer.echo(f"  {MEASURES[name].label:22} {mean:.3f}")
