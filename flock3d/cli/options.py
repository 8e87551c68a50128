"""The arguments that every command with a scene shares."""

import logging
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress

from flock3d.errors import Flock3DError
from flock3d.scene.declaration import find_setting
from flock3d.scene.settings import Scene
from flock3d.scene.storage import load_scene

LONGEST_RUN = 1_000_000  # s

Source = Annotated[str, typer.Argument(metavar="[SCENE]", help="A bundled scene's name, or a scene file.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting; may be repeated.")
]
Birds = Annotated[int | None, typer.Option(help="The number of birds.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same flight.")]
Seconds = Annotated[float, typer.Option(help="How long the flock flies, after the start.")]
Start = Annotated[float, typer.Option(help="Seconds to fly first, unrecorded.")]
Fps = Annotated[float, typer.Option(help="Frames a second; it may be below 1.")]


def chosen_scene(source: str, settings: list[str] | None, birds: int | None, seed: int | None) -> Scene:
    overrides = dict(map(_parse_setting, settings or []))
    overrides |= {key: value for key, value in (("flock.count", birds), ("seed", seed)) if value is not None}
    scene = load_scene(source, overrides)
    if birds is not None and scene.text.file:
        logging.getLogger(__name__).warning("--birds does nothing here: the text decides how many letters fly.")
    return scene


def check_timing(start: float, seconds: float, fps: float) -> None:
    for option, value, least, most in (
        ("--start", start, 0, LONGEST_RUN),
        ("--seconds", seconds, 0, LONGEST_RUN),
        ("--fps", fps, 0.001, 10_000),
    ):
        if not least <= value <= most:
            raise Flock3DError(f"{option} {value:g} is not allowed: use a number from {least} to {most:,}")


def ending_of(option: str, path: Path, endings: list[str], or_else: str = "") -> str:
    if path.suffix.lower() not in endings:
        raise Flock3DError(f"{option} {path}: the file's name must end in {' or '.join(endings)}{or_else}")
    return path.suffix.lower()


@contextmanager
def progress_bar(seconds: float) -> Iterator[Callable[[float], None]]:
    """Yield a function to tell the time that the flock has reached. In a pipe it stays quiet."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Flying", total=seconds)
        yield lambda time: bar.update(task, completed=time)


def _parse_setting(setting: str) -> tuple[str, Any]:
    """A value is written as in a scene file, but text needs no quotes and a list no brackets."""
    key, equals, text = (part.strip() for part in setting.partition("="))
    if not equals:
        raise Flock3DError(f"--set {setting}: write KEY=VALUE, as in --set cohesion.weight=2")
    declared = find_setting(Scene, key)
    kind = declared.kind if declared else None
    if kind == "text":
        return key, text
    try:
        return key, tomllib.loads(f"value = [{text.strip('[]()')}]" if kind == "vector" else f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return key, text
