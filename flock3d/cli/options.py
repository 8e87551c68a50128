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
from flock3d.replay.loading import Z_SEEMS_UP
from flock3d.replay.opening import open_scene
from flock3d.replay.player import Replay
from flock3d.scene.declaration import find_setting
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.scene.storage import overridden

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
Shown = Annotated[
    str, typer.Argument(metavar="[SCENE]", help="A bundled scene's name, or a scene, tracks, model or text file.")
]
Up = Annotated[str | None, typer.Option(metavar="y|z", help="The axis that points up in tracks; by default y.")]
Plot = Annotated[Path | None, typer.Option(help="A .png file for a plot of the measures.")]
Shape = Annotated[bool, typer.Option("--shape", help="Also measure proportions and correlation length.")]
Compare = Annotated[bool, typer.Option("--compare", help="Fly a second flock beside it, with the rules off.")]
Versus = Annotated[
    list[str] | None, typer.Option(metavar="KEY=VALUE", help="Fly a second flock with this change; may be repeated.")
]


def chosen_scene(
    source: str,
    settings: list[str] | None,
    birds: int | None,
    seed: int | None,
    up: str | None = None,
    compare: bool = False,
    versus: list[str] | None = None,
    shape: bool = False,
) -> Scene:
    more: dict[str, Any] = {"flock.count": birds, "seed": seed, "compare.enabled": compare or bool(versus) or None}
    more["compare.set"] = dict(map(parse_setting, versus)) if versus else None
    given = {key: value for key, value in more.items() if value is not None}
    settings = ["measures.plots=true"] * (compare or bool(versus)) + (settings or [])
    scene = changed(open_scene(source, axis(up)), settings, shape, given)
    if scene.tracks.file and given:
        raise Flock3DError("recorded tracks are played as they are, without --birds, --seed, --compare or --versus")
    if up and not scene.tracks.file:
        raise Flock3DError("--up is for recorded tracks; in a scene, y is always up")
    if birds is not None and scene.text.file:
        logging.getLogger(__name__).warning("--birds does nothing here: the text decides how many letters fly.")
    return scene


def changed(scene: Scene, settings: list[str] | None, shape: bool, more: Changes | None = None) -> Scene:
    changes = dict(map(parse_setting, settings or [])) | ({"measures.shape": True} if shape else {})
    return overridden(scene, changes | dict(more or {}))


def axis(up: str | None) -> str | None:
    if up is not None and up.lower().removeprefix("+") not in ("y", "z"):
        raise Flock3DError(f"--up {up} is not allowed: use y or z")
    return up and up[-1].lower()


def replay_of(scene: Scene) -> Replay:
    replay = Replay(scene)
    if replay.tracks.seems_z_up:
        logging.getLogger(__name__).warning("%s If so, add --up z.", Z_SEEMS_UP)
    return replay


def check_outputs(outputs: dict[str, tuple[Path | None, list[str]]]) -> None:
    """Each option's file, if it is given, and the endings that it may have."""
    taken: dict[Path, str] = {}
    for option, (path, endings) in outputs.items():
        if path:
            ending_of(option, path, endings)
            if (other := taken.setdefault(path.resolve(), option)) != option:
                raise Flock3DError(f"{other} and {option} both name {path}; give each its own file")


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
def progress_bar(total: float) -> Iterator[Callable[[float], None]]:
    """Yield a function to tell how much of the total is done. In a pipe it stays quiet."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Flying", total=total)
        yield lambda done: bar.update(task, completed=done)


def parse_setting(setting: str) -> tuple[str, Any]:
    """A value is written as in a scene file, but text needs no quotes and a list no brackets."""
    key, equals, text = (part.strip() for part in setting.partition("="))
    if not equals:
        raise Flock3DError(f"--set {setting}: write KEY=VALUE, as in --set cohesion.weight=2")
    declared = find_setting(Scene, key)
    kind = declared.kind if declared else None
    is_point = kind == "vector" and not key[-1].isdecimal()
    if kind == "text":
        return key, text
    try:
        return key, tomllib.loads(f"value = [{text.strip('[]()')}]" if is_point else f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return key, text
