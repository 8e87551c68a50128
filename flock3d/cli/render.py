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
from flock3d.geometry.camera import Camera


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
    from flock3d.render.canvas import LARGEST_SIDE
    from flock3d.render.gl import headless_context
    from flock3d.render.renderer import Renderer

    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})\s*", size)
    width, height = map(int, sides.groups()) if sides else (0, 0)
    if not (0 < width <= LARGEST_SIDE and 0 < height <= LARGEST_SIDE):
        raise Flock3DError(f"--size {size} is not allowed: write it as 1280x720, with sides from 1 to {LARGEST_SIDE}")
    gl, session = headless_context(), Session(chosen, scene)
    with replacing(output) as draft:
        for _ in with_progress(steps):
            session.runner.step()
        if panel:
            from flock3d.app.snapshot import picture_with_panel

            picture = picture_with_panel(session, (width, height))
        else:
            renderer = Renderer(gl)
            renderer.draw(session.runner.frame, Camera.of_scene(session.scene, width / height), (width, height))
            picture = renderer.picture()
        picture.save(draft, "PNG")
