import logging
import os
import re
from collections.abc import Callable
from contextlib import closing, nullcontext
from typing import Annotated

import typer

from flock3d.cli import options, track_options
from flock3d.cli.jobs import writing_files
from flock3d.creatures import check_models
from flock3d.errors import Flock3DError
from flock3d.files import exists, user_path
from flock3d.formats.films import Film, write_gif, write_mp4, write_png, write_pngs
from flock3d.graphics.support import check_drawing_is_installed
from flock3d.scene.storage import scene_text
from flock3d.sim.sampling import film_length, film_times

WRITERS = {".png": write_png, ".mp4": write_mp4, ".gif": write_gif}


@writing_files()
def render(
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", help="A .png of the last moment, an .mp4, a .gif, or a folder/ for numbered PNGs."
        ),
    ],
    scene: options.Shown = "meadow",
    more_files: track_options.MoreFiles = None,
    seconds: options.Seconds = 10,
    start: options.Start = 0,
    fps: options.Fps = 30,
    size: Annotated[str, typer.Option(metavar="WIDTHxHEIGHT", help="In pixels.")] = "1280x720",
    panel: Annotated[bool, typer.Option("--panel", help="Include the panel.")] = False,
    transparent: Annotated[bool, typer.Option("--transparent", help="The birds alone, as RGBA PNG.")] = False,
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
    tell_progress: Annotated[bool, typer.Option(hidden=True)] = False,  # to the window, which films through this
) -> None:
    """Fly without a screen, and write a picture or a film."""
    check_drawing_is_installed()
    reading = track_options.reading(up, frame_rate, scale, columns, point, more_files)
    chosen, path = (
        options.chosen_scene(scene, settings, birds, seed, reading, compare, versus, plugins=plugins),
        user_path(output),
    )
    options.warn_of_idle_plugins(chosen)
    options.check_timing(start, seconds, fps)
    seconds = (
        _within_tracks(track_options.arrays_of(chosen, up is not None).duration, start, seconds)
        if chosen.tracks.file
        else seconds
    )
    is_folder = output.endswith(("/", os.sep)) or (not path.suffix and exists(path) and path.is_dir())
    write = write_pngs if is_folder else WRITERS[options.ending_of("-o", path, list(WRITERS), ", or a folder's in /")]
    if transparent and (panel or write not in (write_png, write_pngs)):
        raise Flock3DError("--transparent needs a .png or a folder/ to write to, and no --panel")
    sides = _parse_size(size)
    check_models(chosen)
    from flock3d.app.snapshot import pictures, pictures_with_panel

    times = [start + seconds] if write is write_png else film_times(start, seconds, fps)
    bar = nullcontext(_dots(start, seconds)) if tell_progress else options.progress_bar(start + seconds)
    with bar as advance:
        drawn = (
            pictures_with_panel(chosen, scene, times, sides, advance)
            if panel
            else pictures(chosen, times, sides, transparent, advance)
        )
        with closing(drawn):
            write(path, Film(drawn, film_length(seconds, fps), sides, fps, scene_text(chosen, path)))


def _dots(start: float, seconds: float) -> Callable[[float], None]:
    """Prints one for each hundredth of the film."""
    printed = 0

    def advance(time: float) -> None:
        nonlocal printed
        due = max(min(int(100 * (time - start) / max(seconds, 1e-9)), 100), printed)
        print("." * (due - printed), end="", flush=True)
        printed = due

    return advance


def _within_tracks(duration: float, start: float, seconds: float) -> float:
    """As many of the seconds as the tracks last."""
    if start > duration:
        raise Flock3DError(f"--start {start:g} is past the end of the tracks, which last {duration:g} s")
    if start + seconds > duration:
        logging.getLogger(__name__).warning("The tracks end after %g s.", duration)
    return min(seconds, duration - start)


def _parse_size(size: str) -> tuple[int, int]:
    from flock3d.graphics.canvas import LARGEST_SIDE

    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})\s*", size)
    width, height = map(int, sides.groups()) if sides else (0, 0)
    if not (0 < width <= LARGEST_SIDE and 0 < height <= LARGEST_SIDE):
        raise Flock3DError(f"--size {size} is not allowed: write it as 1280x720, with sides from 1 to {LARGEST_SIDE}")
    return width, height
