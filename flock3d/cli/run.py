"""`flock3d run`: fly without a screen. What `-o` can write comes from the table in `io/exports/formats.py`."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from flock3d.analysis.curves import Sample, curves_writer
from flock3d.analysis.plots import PLOT_SUFFIXES
from flock3d.cli.options.outputs import Output, PlotOption, check_outputs
from flock3d.cli.options.scene import CompareOptions, SceneOptions, ShapeFlag, build_scene, warn_of_unused_plugins
from flock3d.cli.options.timing import FPS_HELP, LoopFlag, Timing, TimingOptions
from flock3d.cli.options.tracks import MoreFiles, TrackOptions
from flock3d.cli.progress import ProgressCallback, flight_progress
from flock3d.cli.signals import writes_files
from flock3d.core.errors import Flock3DError
from flock3d.io.exports.attacks import open_attacks_csv
from flock3d.io.exports.base import DEFAULT_FPS, ExportRequest, FrameWriter, ShotFormat, ShotWriter, TrackFormat
from flock3d.io.exports.formats import FORMATS_BY_SUFFIX, describe_default_fps, main_suffixes
from flock3d.io.exports.shots import ASPECT_RATIO
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, Span
from flock3d.sim.loop.loop import Loop
from flock3d.sim.sampling import Stepper, film_length, film_times, frames_at, track_times
from flock3d.sim.simulation import Simulation

OUTPUT_HELP = (
    f"Tracks as {' or '.join(main_suffixes(TrackFormat))}, or a shot as {' or '.join(main_suffixes(ShotFormat))}."
)


@writes_files()
def run(
    *,
    scene: Annotated[
        str, typer.Argument(metavar="[SCENE]", help="A bundled scene's name, a scene file, or tracks for a shot.")
    ] = "meadow",
    more_files: MoreFiles = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help=OUTPUT_HELP)] = None,
    metrics: Annotated[Path | None, typer.Option(help="A .csv file for the flock's measures.")] = None,
    plot: PlotOption = None,
    attacks: Annotated[Path | None, typer.Option(help="A .csv file with a row for each strike of a hunter.")] = None,
    shape: ShapeFlag = False,
    timing_options: TimingOptions,
    fps: Annotated[
        float | None, typer.Option(help=FPS_HELP, show_default=f"shot.fps, or {describe_default_fps()}")
    ] = None,
    loop: LoopFlag = False,
    alone: Annotated[bool, typer.Option("--alone", help="Write a shot's birds without scenery or camera.")] = False,
    scene_options: SceneOptions,
    comparison: CompareOptions,
    track_options: TrackOptions,
) -> None:
    """Fly without a screen, and write tracks, measures or a 3D shot."""
    chosen = build_scene(scene, scene_options, comparison, track_options.settings(more_files), shape)
    output_format = FORMATS_BY_SUFFIX.get(output.suffix.lower()) if output else None
    is_shot = isinstance(output_format, ShotFormat)
    if fps is None:
        fps = chosen.shot.fps or (output_format.default_fps if output_format else DEFAULT_FPS)
    if chosen.tracks.file and (not is_shot or metrics or plot or attacks):
        raise Flock3DError(
            f"{scene} holds recorded tracks, which cannot be flown; write a shot, or use view, render or analyze"
        )
    warn_of_unused_plugins(chosen)
    timing = timing_options.resolve(chosen, fps)
    if chosen.tracks.file:
        timing = timing.clip_to_tracks(track_options.load(chosen).duration)
    if not (output or metrics or plot or attacks):
        raise Flock3DError("say what to write: -o tracks.csv, --metrics metrics.csv, or both")
    check_outputs(
        Output("-o", output, FORMATS_BY_SUFFIX),
        Output("--metrics", metrics, [".csv"]),
        Output("--plot", plot, PLOT_SUFFIXES),
        Output("--attacks", attacks, [".csv"]),
    )
    if alone and not is_shot:
        examples = ", or ".join(f"-o birds{suffix}" for suffix in main_suffixes(ShotFormat))
        raise Flock3DError(f"--alone is for a shot: {examples}")

    frame_count = film_length(timing.seconds, fps)
    span = timing.loop_span() if loop else None
    request = ExportRequest(output, chosen, fps, frame_count, birds_only=alone) if output else None
    with ExitStack() as files:
        writers: list[FrameWriter] = []
        if metrics or plot:
            samples = files.enter_context(curves_writer(chosen, metrics, plot))
            writers.append(lambda frame: samples.append(Sample.of(frame).checked()))
        if attacks:
            writers.append(files.enter_context(open_attacks_csv(attacks, chosen)))
        if request and isinstance(output_format, TrackFormat):
            writers.append(files.enter_context(output_format.open(request)))
        progress = files.enter_context(flight_progress(timing.end, span))
        if request and isinstance(output_format, ShotFormat):
            write_shot = files.enter_context(output_format.open(request))
            closing_frame = 1 / fps if loop and output_format.closes_loop else 0
            times = film_times(timing.start, timing.seconds + closing_frame, fps)
            frames = _shot_frames(chosen, times, span, write_shot, progress)
        else:
            frames = _track_frames(chosen, timing, fps, span, progress)
        trimmed: Mapping[str, float] = {}
        for frame in frames:
            trimmed = frame.trimmed
            for write in writers:
                write(frame)
    for rule, share in trimmed.items():
        typer.echo(f"The budget, max_acceleration, trimmed {share:.1%} of the requests of {rule}.", err=True)


def _track_frames(
    scene: Scene, timing: Timing, fps: float, loop: Span | None, progress: ProgressCallback
) -> Iterator[Frame]:
    """Frames at whole steps, or in a loop at the times of a film's frames."""
    sim: Stepper = Loop(scene, loop) if loop else Simulation(scene)
    if isinstance(sim, Loop):
        times: Iterator[float] = map(sim.loop_time, film_times(timing.start, timing.seconds, fps))
    else:
        times = track_times(timing.start, timing.seconds, fps, scene.dt)
    return frames_at(sim, times, lambda: progress(sim.frame.time))


def _shot_frames(
    scene: Scene, times: Iterator[float], loop: Span | None, write_shot: ShotWriter, progress: ProgressCallback
) -> Iterator[Frame]:
    """The frames that a film would show. Each is written to the shot with its camera, and then yielded."""
    from flock3d.app.filming import film
    from flock3d.scene.file_checks import check_files

    check_files(scene)
    for frame, cameras in film(scene, times, lambda _: ASPECT_RATIO, lambda frame: progress(frame.time), loop):
        write_shot(frame, cameras[0])
        yield frame
