from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from flock3d.analysis.curves import Sample, curves_written
from flock3d.cli import options
from flock3d.cli.jobs import writing_files
from flock3d.errors import Flock3DError
from flock3d.formats.tracks import Writer, attacks_csv, tracks_csv, tracks_npz
from flock3d.scene.settings import Scene
from flock3d.sim.sampling import film_times, frames_at, track_times
from flock3d.sim.simulation import Simulation

TRACKS = {".csv": tracks_csv, ".npz": tracks_npz}
USD = (".usdc", ".usda", ".usd")


@writing_files()
def run(
    scene: options.Source = "meadow",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Tracks as .csv or .npz, or a shot as .usdc.")
    ] = None,
    metrics: Annotated[Path | None, typer.Option(help="A .csv file for the flock's measures.")] = None,
    plot: options.Plot = None,
    attacks: Annotated[Path | None, typer.Option(help="A .csv file with a row for each strike of a hunter.")] = None,
    shape: options.Shape = False,
    seconds: options.Seconds = 10,
    start: options.Start = 0,
    fps: options.Fps = 30,
    settings: options.Settings = None,
    birds: options.Birds = None,
    seed: options.Seed = None,
    plugins: options.Plugins = None,
    compare: options.Compare = False,
    versus: options.Versus = None,
) -> None:
    """Fly without a screen, and write tracks, measures or a 3D shot."""
    chosen = options.chosen_scene(scene, settings, birds, seed, None, compare, versus, shape, plugins=plugins)
    if chosen.tracks.file:
        raise Flock3DError(f"{scene} holds recorded tracks, which cannot be flown; use view, render or analyze")
    options.warn_of_idle_plugins(chosen)
    options.check_timing(start, seconds, fps)
    if not (output or metrics or plot or attacks):
        raise Flock3DError("say what to write: -o tracks.csv, --metrics metrics.csv, or both")
    options.check_outputs(
        {
            "-o": (output, [*TRACKS, *USD]),
            "--metrics": (metrics, [".csv"]),
            "--plot": (plot, [".png"]),
            "--attacks": (attacks, [".csv"]),
        }
    )
    ending = output.suffix.lower() if output else ""
    with ExitStack() as files:
        writers: list[Writer] = []
        if metrics or plot:
            samples = files.enter_context(curves_written(chosen, metrics, plot))
            writers.append(lambda frame: samples.append(Sample.of(frame)))
        if attacks:
            writers.append(files.enter_context(attacks_csv(attacks, chosen)))
        if output and ending in USD:
            _write_shot(output, chosen, start, seconds, fps, writers)
            return
        if output:
            writers.append(files.enter_context(TRACKS[ending](output, chosen)))
        sim, advance = Simulation(chosen), files.enter_context(options.progress_bar(start + seconds))
        for frame in frames_at(sim, track_times(start, seconds, fps, chosen.dt), lambda: advance(sim.frame.time)):
            for write in writers:
                write(frame)


def _write_shot(path: Path, scene: Scene, start: float, seconds: float, fps: float, writers: list[Writer]) -> None:
    """At the times of a film's frames, so that the two match."""
    if not find_spec("pxr"):
        raise Flock3DError(
            'writing USD needs the extra "usd": in the checkout, pip install ".[usd]" or uv run --extra usd flock3d'
        )
    from flock3d.app.director import film
    from flock3d.creatures import check_models
    from flock3d.formats.usd import ASPECT, usd_shot

    check_models(scene)
    with usd_shot(path, scene, fps) as add, options.progress_bar(start + seconds) as advance:
        times = film_times(start, seconds, fps)
        for frame, cameras in film(scene, times, lambda _: ASPECT, lambda frame: advance(frame.time)):
            add(frame, cameras[0])
            for write in writers:
                write(frame)
