import re
from pathlib import Path
from typing import Annotated

import typer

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
from flock3d.files import replacing


def render(
    output: Annotated[Path, typer.Option("--output", "-o", help="A .png file.")],
    scene: Source = "meadow",
    seconds: Seconds = 10,
    size: Annotated[str, typer.Option(metavar="WIDTHxHEIGHT", help="In pixels.")] = "1280x720",
    panel: Annotated[bool, typer.Option("--panel", help="Include the panel.")] = False,
    settings: Settings = None,
    birds: Birds = None,
    seed: Seed = None,
) -> None:
    """Fly without a screen, and write a picture of the last moment."""
    chosen = chosen_scene(scene, settings, birds, seed)
    steps = steps_in(seconds, chosen)
    check_ending("-o", output, ".png")
    from flock3d.app.session import Session
    from flock3d.app.snapshot import Photographer
    from flock3d.render.canvas import LARGEST_SIDE

    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})\s*", size)
    width, height = map(int, sides.groups()) if sides else (0, 0)
    if not (0 < width <= LARGEST_SIDE and 0 < height <= LARGEST_SIDE):
        raise Flock3DError(f"--size {size} is not allowed: write it as 1280x720, with sides from 1 to {LARGEST_SIDE}")
    photographer = Photographer(Session(chosen, scene), (width, height))
    with replacing(output) as draft:
        for _ in with_progress(steps):
            photographer.step()
        (photographer.picture_with_panel() if panel else photographer.picture()).save(draft, "PNG")
