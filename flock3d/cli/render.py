"""`flock3d render`: fly without a screen, and write a picture or a film."""

import math
import os
import re
from collections.abc import Generator
from contextlib import closing, nullcontext
from typing import Annotated, Any

import typer

from flock3d.cli.options.outputs import check_suffix
from flock3d.cli.options.scene import CompareOptions, SceneOptions, ViewableSource, build_scene, warn_of_unused_plugins
from flock3d.cli.options.timing import FPS_HELP, LoopFlag, Timing, TimingOptions
from flock3d.cli.options.tracks import MoreFiles, TrackOptions
from flock3d.cli.progress import ProgressCallback, flight_progress
from flock3d.cli.signals import writes_files
from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.core.files.paths import exists, user_path
from flock3d.io.exports.base import DEFAULT_FPS
from flock3d.io.exports.films import EXR_FOLDER_FORMAT, FILM_FORMATS, FOLDER_FORMAT, Film, FilmFormat
from flock3d.io.tracks.history import SceneHistory
from flock3d.scene.file_checks import check_files
from flock3d.scene.files.storage import published_text
from flock3d.scene.keys import flatten
from flock3d.scene.plates.loading import check_plate_frames, load_plate
from flock3d.scene.settings import Scene
from flock3d.sim.sampling import film_length, film_times

OUTPUT_HELP = "A .png or .exr of the last moment, an .mp4, .mov or .gif, or a folder/ for numbered pictures."
DEFAULT_SIZE = "1280x720"


@writes_files()
def render(
    *,
    output: Annotated[str, typer.Option("--output", "-o", help=OUTPUT_HELP)],
    scene: ViewableSource = "meadow",
    more_files: MoreFiles = None,
    timing_options: TimingOptions,
    fps: Annotated[
        float | None, typer.Option(help=FPS_HELP, show_default=f"shot.fps, the plate's, or {DEFAULT_FPS:g}")
    ] = None,
    size: Annotated[
        str | None,
        typer.Option(
            metavar="WIDTHxHEIGHT", help="The picture's size in pixels.", show_default=f"the plate's, or {DEFAULT_SIZE}"
        ),
    ] = None,
    exr: Annotated[
        bool, typer.Option("--exr", help="Write a folder's frames as OpenEXR: the birds, with depth, motion and ids.")
    ] = False,
    panel: Annotated[bool, typer.Option("--panel", help="Include the panel.")] = False,
    transparent: Annotated[bool, typer.Option("--transparent", help="Draw only the birds, with alpha.")] = False,
    shutter: Annotated[
        float, typer.Option(metavar="DEGREES", help="Motion blur; 180 is usual, and 360 a whole frame.")
    ] = 0,
    stack: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="A long exposure: keep the birds of every moment in the last so many."),
    ] = None,
    loop: LoopFlag = False,
    scene_options: SceneOptions,
    comparison: CompareOptions,
    track_options: TrackOptions,
    tell_progress: Annotated[bool, typer.Option(hidden=True)] = False,  # for the window, which records by this command
) -> None:
    """Fly without a screen, and write a picture or a film."""
    require("draw", "drawing")
    chosen = build_scene(scene, scene_options, comparison, track_options.settings(more_files))
    warn_of_unused_plugins(chosen)
    plate = load_plate(chosen) if chosen.look.plate else None
    if fps is None:
        fps = chosen.shot.fps or (plate.rate if plate else None) or DEFAULT_FPS
    timing = timing_options.resolve(chosen, fps)
    if chosen.tracks.file:
        timing = timing.clip_to_tracks(track_options.load(chosen).duration)
    film_format = _choose_format(output, exr)
    if transparent and not film_format.has_alpha:
        raise Flock3DError("--transparent needs a .png, a .mov or a folder/ to write to")
    if not 0 <= shutter <= 360:
        raise Flock3DError(f"--shutter {shutter:g} is not allowed: use an angle from 0 to 360")
    if panel and (transparent or shutter or loop):
        raise Flock3DError("--panel cannot be combined with --transparent, --shutter or --loop")
    if film_format.has_aovs and (panel or stack is not None):
        raise Flock3DError("an EXR holds the birds of one moment, so it cannot be combined with --panel or --stack")
    if loop and film_format.is_still:
        raise Flock3DError("--loop needs a film or a folder/ to write to")
    if stack is not None:
        _check_stack(stack, film_format, is_combined=bool(panel or shutter))
    resolution = plate.size if plate and size is None else _parse_size(DEFAULT_SIZE if size is None else size)
    check_files(chosen)
    if not (transparent or film_format.has_aovs):
        _check_plates(chosen, timing, film_format)
    from flock3d.app.compositing import layers
    from flock3d.app.window.offscreen import pictures, pictures_with_panel, stacked_pictures

    times = [timing.still] if film_format.is_still else film_times(timing.start, timing.seconds, fps)
    span = timing.loop_span() if loop else None
    exposure = shutter / 360 / fps  # s
    images: Generator[Any, None, None]
    with nullcontext(_report_to_window(timing)) if tell_progress else flight_progress(timing.end, span) as progress:
        if film_format.has_aovs:
            images = layers(chosen, times, 1 / fps, resolution, progress, exposure, span)
        elif panel:
            images = pictures_with_panel(chosen, scene, times, resolution, progress)
        elif stack:
            images = stacked_pictures(chosen, timing.still, stack, resolution, transparent, progress)
        else:
            images = pictures(chosen, times, resolution, transparent, progress, exposure, span)
        with closing(images):
            film: Film[Any] = Film(images, film_length(timing.seconds, fps), resolution, fps, published_text(chosen))
            film_format.write(user_path(output), film)


def _check_plates(scene: Scene, timing: Timing, film_format: FilmFormat) -> None:
    """Every picture must find its frame, in the plate that the events have by then chosen."""
    if not (scene.look.plate or any("look.plate" in flatten(event.set) for event in scene.events)):
        return
    history = SceneHistory(scene)
    times = [timing.still] if film_format.is_still else film_times(timing.start, timing.seconds, timing.fps)
    moments = ((history.at(time), time + scene.tracks.starts_at) for time in times)
    check_plate_frames(moments, may_be_at_end=film_format.is_still)


def _check_stack(seconds: float, film_format: FilmFormat, is_combined: bool) -> None:
    if not 0 < seconds < math.inf:
        raise Flock3DError(f"--stack {seconds:g} is not allowed: give the seconds of flight to keep, such as 4")
    if not film_format.is_still:
        raise Flock3DError("--stack makes one picture, so it needs a .png to write to")
    if is_combined:
        raise Flock3DError("--stack cannot be combined with --panel or --shutter")


def _choose_format(output: str, as_exr: bool) -> FilmFormat:
    path = user_path(output)
    if output.endswith(("/", os.sep)) or (not path.suffix and exists(path) and path.is_dir()):
        return EXR_FOLDER_FORMAT if as_exr else FOLDER_FORMAT
    check_suffix("-o", path, FILM_FORMATS, ", or a folder's in /")
    film_format = FILM_FORMATS[path.suffix.lower()]
    if as_exr and not film_format.has_aovs:
        raise Flock3DError("--exr needs a folder/ to write to")
    return film_format


def _report_to_window(timing: Timing) -> ProgressCallback:
    """Print a dot for each percent of the film. The window cancels by writing to the file that it gave as stdin."""
    printed = 0

    def report(time: float) -> None:
        nonlocal printed
        if os.fstat(0).st_size:
            raise typer.Abort
        percent = min(int(100 * (time - timing.start) / max(timing.seconds, 1e-9)), 100)
        if percent > printed:
            print("." * (percent - printed), end="", flush=True)
            printed = percent

    return report


def _parse_size(size: str) -> tuple[int, int]:
    from flock3d.graphics.canvas import MAX_IMAGE_SIDE

    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})\s*", size)
    width, height = map(int, match.groups()) if match else (0, 0)
    if not (0 < width <= MAX_IMAGE_SIDE and 0 < height <= MAX_IMAGE_SIDE):
        raise Flock3DError(f"--size {size} is not allowed: write it as 1280x720, with sides from 1 to {MAX_IMAGE_SIDE}")
    return width, height
