"""The arguments that every command with a scene shares."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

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
Seconds = Annotated[float, typer.Option(help="How long the flock flies.")]


def chosen_scene(source: str, settings: list[str] | None, birds: int | None, seed: int | None) -> Scene:
    overrides = dict(map(_parse_setting, settings or []))
    overrides |= {key: value for key, value in (("flock.count", birds), ("seed", seed)) if value is not None}
    return load_scene(source, overrides)


def steps_in(seconds: float, scene: Scene) -> int:
    if not 0 <= seconds <= LONGEST_RUN:
        raise Flock3DError(f"--seconds {seconds:g} is not allowed: use a number from 0 to {LONGEST_RUN:,}")
    return round(seconds / scene.dt)


def check_ending(option: str, path: Path, ending: str) -> None:
    if path.suffix.lower() != ending:
        raise Flock3DError(f"{option} {path}: the file's name must end in {ending}")


def with_progress(count: int) -> Iterator[int]:
    """Count from 0, with a progress bar where someone is watching."""
    console = Console(stderr=True)
    yield from track(range(count), "Flying", console=console, transient=True, disable=not console.is_terminal)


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
