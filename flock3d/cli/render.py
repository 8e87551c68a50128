import os
import re
from collections.abc import Callable
from contextlib import closing, nullcontext
from typing import Annotated

import typer

from flock3d.cli import options, track_options
from flock3d.cli.signals import writing_files
from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.core.files import exists, user_path
from flock3d.io.exports.films import Film, write_gif, write_mov, write_mp4, write_png, write_pngs
from flock3d.scene.file_checks import check_files
from flock3d.scene.files.storage import published_text
from flock3d.sim.frame import Span
from flock3d.sim.sampling import film_length, film_times

WRITERS = {".png": write_png, ".mp4": write_mp4, ".mov": write_mov, ".gif": write_gif}


@writing_files()
def render(
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", help="A .png of the last moment, an .mp4, .mov or .gif, or a folder/ for numbered PNGs."
        ),
    ],
    scene: options.Shown = "meadow",
    more_files: track_options.MoreFiles = None,
    seconds: options.Seconds = 10,
    start: options.Start = 0,
    fps: options.Fps = 30,
    size: Annotated[str, typer.Option(metavar="WIDTHxHEIGHT", help="In pixels.")] = "1280x720",
    panel: Annotated[bool, typer.Option("--panel", help="Include the panel.")] = False,
    transparent: Annotated[bool, typer.Option("--transparent", help="The birds alone, with alpha.")] = False,
    shutter: Annotated[
        float, typer.Option(metavar="DEGREES", help="Motion blur; 180 is usual, and 360 a whole frame.")
    ] = 0,
    loop: options.Loop = False,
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
    require("draw", "drawing")
    reading = track_options.reading(up, frame_rate, scale, columns, point, more_files)
    chosen, path = (
        options.chosen_scene(scene, settings, birds, seed, reading, compare, versus, plugins=plugins),
        user_path(output),
    )
    options.warn_of_idle_plugins(chosen)
    options.check_timing(start, seconds, fps)
    seconds = track_options.seconds_within(chosen, up is not None, start, seconds)
    is_folder = output.endswith(("/", os.sep)) or (not path.suffix and exists(path) and path.is_dir())
    write = write_pngs if is_folder else WRITERS[options.ending_of("-o", path, list(WRITERS), ", or a folder's in /")]
    if transparent and write not in (write_png, write_pngs, write_mov):
        raise Flock3DError("--transparent needs a .png, a .mov or a folder/ to write to")
    if not 0 <= shutter <= 360:
        raise Flock3DError(f"--shutter {shutter:g} is not allowed: use an angle from 0 to 360")
    if panel and (transparent or shutter or loop):
        raise Flock3DError("--panel cannot go with --transparent, --shutter or --loop")
    if loop and write is write_png:
        raise Flock3DError("--loop needs a film or a folder/ to write to")
    sides = _parse_size(size)
    check_files(chosen)
    from flock3d.app.window.offscreen import pictures, pictures_with_panel

    times = [start + seconds] if write is write_png else film_times(start, seconds, fps)
    span = Span(start, film_length(seconds, fps) / fps) if loop else None
    bar = nullcontext(_dots(start, seconds)) if tell_progress else options.flight_progress(start, seconds, span)
    with bar as advance:
        drawn = (
            pictures_with_panel(chosen, scene, times, sides, advance)
            if panel
            else pictures(chosen, times, sides, transparent, advance, shutter / 360 / fps, span)
        )
        with closing(drawn):
            write(path, Film(drawn, film_length(seconds, fps), sides, fps, published_text(chosen)))


def _dots(start: float, seconds: float) -> Callable[[float], None]:
    """Prints one for each hundredth of the film. The window cancels it by writing to the file that is its stdin."""
    printed = 0

    def advance(time: float) -> None:
        nonlocal printed
        if os.fstat(0).st_size:
            raise typer.Abort
        due = max(min(int(100 * (time - start) / max(seconds, 1e-9)), 100), printed)
        print("." * (due - printed), end="", flush=True)
        printed = due

    return advance


def _parse_size(size: str) -> tuple[int, int]:
    from flock3d.graphics.canvas import LARGEST_SIDE

    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})\s*", size)
    width, height = map(int, sides.groups()) if sides else (0, 0)
    if not (0 < width <= LARGEST_SIDE and 0 < height <= LARGEST_SIDE):
        raise Flock3DError(f"--size {size} is not allowed: write it as 1280x720, with sides from 1 to {LARGEST_SIDE}")
    return width, height
