from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Annotated

import typer

from flock3d.analysis.curves import Sample, curves_written
from flock3d.cli import options, track_options
from flock3d.cli.jobs import writing_files
from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.io.exports.shots import ASPECT, AddFrame
from flock3d.io.exports.tracks import Writer, attacks_csv, tracks_csv, tracks_npz
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, Span
from flock3d.sim.loop import Loop
from flock3d.sim.sampling import Stepper, film_length, film_times, frames_at, track_times
from flock3d.sim.simulation import Simulation

TRACKS = {".csv": tracks_csv, ".npz": tracks_npz}
SHOTS = (".usdc", ".usda", ".usd", ".glb")


@writing_files()
def run(
    scene: Annotated[
        str, typer.Argument(metavar="[SCENE]", help="A bundled scene's name, a scene file, or tracks for a shot.")
    ] = "meadow",
    more_files: track_options.MoreFiles = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Tracks as .csv or .npz, or a shot as .usdc or .glb.")
    ] = None,
    metrics: Annotated[Path | None, typer.Option(help="A .csv file for the flock's measures.")] = None,
    plot: options.Plot = None,
    attacks: Annotated[Path | None, typer.Option(help="A .csv file with a row for each strike of a hunter.")] = None,
    shape: options.Shape = False,
    seconds: options.Seconds = 10,
    start: options.Start = 0,
    fps: options.Fps = 30,
    loop: options.Loop = False,
    alone: Annotated[bool, typer.Option("--alone", help="Write a shot's birds without scenery or camera.")] = False,
    settings: options.Settings = None,
    birds: options.Birds = None,
    seed: options.Seed = None,
    plugins: options.Plugins = None,
    compare: options.Compare = False,
    versus: options.Versus = None,
    up: track_options.Up = None,
    frame_rate: track_options.FrameRate = None,
    scale: track_options.Scale = None,
    columns: track_options.Columns = None,
    point: track_options.Point = None,
) -> None:
    """Fly without a screen, and write tracks, measures or a 3D shot."""
    reading = track_options.reading(up, frame_rate, scale, columns, point, more_files)
    chosen = options.chosen_scene(scene, settings, birds, seed, reading, compare, versus, shape, plugins=plugins)
    ending = output.suffix.lower() if output else ""
    if chosen.tracks.file and (ending not in SHOTS or metrics or plot or attacks):
        raise Flock3DError(
            f"{scene} holds recorded tracks, which cannot be flown; write a shot, or use view, render or analyze"
        )
    options.warn_of_idle_plugins(chosen)
    options.check_timing(start, seconds, fps)
    seconds = track_options.seconds_within(chosen, up is not None, start, seconds)
    if not (output or metrics or plot or attacks):
        raise Flock3DError("say what to write: -o tracks.csv, --metrics metrics.csv, or both")
    options.check_outputs(
        {
            "-o": (output, [*TRACKS, *SHOTS]),
            "--metrics": (metrics, [".csv"]),
            "--plot": (plot, [".png"]),
            "--attacks": (attacks, [".csv"]),
        }
    )
    if alone and ending not in SHOTS:
        raise Flock3DError("--alone is for a shot: -o birds.usdc, or -o birds.glb")
    with ExitStack() as files:
        writers: list[Writer] = []
        if metrics or plot:
            samples = files.enter_context(curves_written(chosen, metrics, plot))
            writers.append(lambda frame: samples.append(Sample.of(frame)))
        if attacks:
            writers.append(files.enter_context(attacks_csv(attacks, chosen)))
        if output and ending in TRACKS:
            writers.append(files.enter_context(TRACKS[ending](output, chosen)))
        span = Span(start, film_length(seconds, fps) / fps) if loop else None
        advance = files.enter_context(options.flight_progress(start, seconds, span))
        if output and ending in SHOTS:
            add = files.enter_context(_shot(output, chosen, fps, film_length(seconds, fps), alone))
            # At the times of a film's frames, so that the two match. A looping .glb ends with its first frame again.
            times = film_times(start, seconds + (loop and ending == ".glb") / fps, fps)
            frames = _filmed(chosen, times, span, add, advance)
        else:
            frames = _flown(chosen, start, seconds, fps, span, advance)
        trimmed: Mapping[str, float] = {}
        for frame in frames:
            trimmed = frame.trimmed
            for write in writers:
                write(frame)
    for rule, share in trimmed.items():
        typer.echo(f"The budget, max_acceleration, trimmed {share:.1%} of the requests of {rule}.", err=True)


def _flown(
    scene: Scene, start: float, seconds: float, fps: float, loop: Span | None, advance: Callable[[float], None]
) -> Iterator[Frame]:
    sim: Stepper = Loop(scene, loop) if loop else Simulation(scene)
    if isinstance(sim, Loop):
        times: Iterator[float] = map(sim.on_its_clock, film_times(start, seconds, fps))
    else:
        times = track_times(start, seconds, fps, scene.dt)
    return frames_at(sim, times, lambda: advance(sim.frame.time))


def _shot(path: Path, scene: Scene, fps: float, frames: int, alone: bool) -> AbstractContextManager[AddFrame]:
    if scene.text.file:
        raise Flock3DError("a flock of letters cannot be written as a shot; write its tracks, or a film")
    if path.suffix.lower() == ".glb":
        from flock3d.io.exports.glb.shot import glb_shot

        return glb_shot(path, scene, fps, frames, alone)
    require("usd", "USD")
    from flock3d.io.exports.usd.shot import usd_shot

    return usd_shot(path, scene, fps, alone)


def _filmed(
    scene: Scene, times: Iterator[float], loop: Span | None, add: AddFrame, advance: Callable[[float], None]
) -> Iterator[Frame]:
    from flock3d.app.filming import film
    from flock3d.scene.file_checks import check_files

    check_files(scene)
    for frame, cameras in film(scene, times, lambda _: ASPECT, lambda frame: advance(frame.time), loop):
        add(frame, cameras[0])
        yield frame
