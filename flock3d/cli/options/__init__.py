"""The arguments that every command with a scene shares."""

import logging
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from rich.console import Console
from rich.progress import Progress

from flock3d.behaviors.plugins import load_plugin, loaded_plugins, rules_of
from flock3d.core.declarations import Texts, find_setting
from flock3d.core.errors import Flock3DError
from flock3d.core.files import mark_as_input, user_path
from flock3d.io.tracks.opening import open_scene
from flock3d.scene.effects import rules_in_use
from flock3d.scene.files.storage import named_files, overridden
from flock3d.scene.keys import flatten
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Span

LONGEST_RUN = 1_000_000  # s

Source = Annotated[str, typer.Argument(metavar="[SCENE]", help="A bundled scene's name, or a scene file.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting; may be repeated.")
]
Plugins = Annotated[
    list[Path] | None, typer.Option("--plugin", metavar="FILE.py", help="Load rules of your own; may be repeated.")
]
Birds = Annotated[int | None, typer.Option(help="The number of birds.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same flight.")]
Seconds = Annotated[float, typer.Option(help="How long the flock flies, after the start.")]
Start = Annotated[float, typer.Option(help="Seconds to fly first, unrecorded.")]
Fps = Annotated[float, typer.Option(help="Frames a second; it may be below 1.")]
Loop = Annotated[bool, typer.Option("--loop", help="Make the end join the start.")]
Shown = Annotated[
    str, typer.Argument(metavar="[SCENE]", help="A bundled scene's name, or a scene, tracks, model or text file.")
]
Plot = Annotated[Path | None, typer.Option(help="A .png file for a plot of the measures.")]
Shape = Annotated[bool, typer.Option("--shape", help="Also measure proportions and correlation length.")]
Compare = Annotated[bool, typer.Option("--compare", help="Fly a second flock beside it, with the rules off.")]
Versus = Annotated[
    list[str] | None, typer.Option(metavar="KEY=VALUE", help="Fly a second flock with this change; may be repeated.")
]


log = logging.getLogger(__name__)


class Change(NamedTuple):
    key: str
    value: Any
    option: str  # as it was typed


def chosen_scene(
    source: str,
    settings: list[str] | None,
    birds: int | None,
    seed: int | None,
    reading: dict[str, Any] | None = None,
    compare: bool = False,
    versus: list[str] | None = None,
    shape: bool = False,
    plugins: list[Path] | None = None,
) -> Scene:
    for plugin in plugins or []:
        load_plugin(user_path(plugin))
    changes = asked(settings, birds, seed, shape)
    if compare or versus:
        changes.append(Change("compare.enabled", True, "--versus" if versus else "--compare"))
    if versus:
        changes.append(Change("compare.set", _merged(_typed("--versus", versus)), "--versus"))
    opened = open_scene(source, reading, {change.key: change.value for change in changes})
    scene = changed(overridden(opened, {"measures.plots": True} if compare or versus else None), changes)
    if scene.tracks.file and (birds is not None or seed is not None or compare or versus):
        raise Flock3DError("recorded tracks are played as they are, without --birds, --seed, --compare or --versus")
    if reading and not scene.tracks.file:
        raise Flock3DError("further files, --up, --frame-rate, --scale, --column and --point are for recorded tracks")
    if birds is not None and scene.text.file:
        log.warning("--birds does nothing here: the text decides how many letters fly.")
    return scene


def warn_of_idle_plugins(scene: Scene, varied: Iterable[str] = ()) -> None:
    """Loading a rule does not switch it on, which is easy to miss."""
    in_use = rules_in_use(scene, varied)
    for plugin in loaded_plugins():
        rules = rules_of(plugin)
        if not set(rules) & set(in_use):
            switch = f"--set behaviors.{rules[0]}.enabled=true"
            log.warning("No rule of %s is on. To switch one on, add %s", plugin.path.name, switch)


def asked(
    settings: list[str] | None, birds: int | None = None, seed: int | None = None, shape: bool = False
) -> list[Change]:
    """In rising order of precedence."""
    shorthands = [
        Change("flock.count", birds, f"--birds {birds}"),
        Change("seed", seed, f"--seed {seed}"),
        Change("measures.shape", shape or None, "--shape"),
    ]
    return _typed("--set", settings or []) + [change for change in shorthands if change.value is not None]


def changed(scene: Scene, changes: list[Change]) -> Scene:
    """The files that it names count as inputs from now on, though some are not read until later."""
    scene = overridden(scene, _merged(changes))
    for file in named_files(scene):
        mark_as_input(Path(file))
    return scene


def warn_of_overruled(change: Change, winner: str) -> None:
    log.warning("%s does nothing here: %s overrules it.", change.option, winner)


def _typed(option: str, settings: list[str]) -> list[Change]:
    return [
        Change(key, value, f"{option} {setting}")
        for setting in settings
        for key, value in flatten(dict([parse_setting(setting)])).items()
    ]


def _merged(changes: list[Change]) -> dict[str, Any]:
    winners = {change.key: change for change in changes}
    for change in changes:
        winner = winners[change.key]
        if change is not winner and change.value != winner.value:
            warn_of_overruled(change, winner.option)
    return {key: change.value for key, change in winners.items()}


def check_outputs(outputs: dict[str, tuple[Path | None, list[str]]]) -> None:
    """Each option's file, if it is given, and the endings that it may have."""
    taken: dict[str, str] = {}
    for option, (path, endings) in outputs.items():
        if path:
            ending_of(option, path, endings)
            other = taken.setdefault(os.path.realpath(path), option)
            if other != option:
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
        raise Flock3DError(f"{option.split()[0]} {path}: the file's name must end in {' or '.join(endings)}{or_else}")
    return path.suffix.lower()


@contextmanager
def progress_bar(total: float, doing: str = "Flying") -> Iterator[Callable[[float], None]]:
    """Yield a function to tell how much of the total is done. In a pipe it stays quiet."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def flight_progress(start: float, seconds: float, loop: Span | None) -> Iterator[Callable[[float], None]]:
    """Yield a function to tell the time that the flock has reached. A loop is rehearsed first, before time 0."""
    rehearsal = loop.seconds if loop else 0
    with progress_bar(rehearsal + start + seconds) as advance:
        yield lambda time: advance(rehearsal + time)


def parse_setting(setting: str) -> tuple[str, Any]:
    """A value is written as in a scene file, but text needs no quotes and a list no brackets."""
    key, equals, text = (part.strip() for part in setting.partition("="))
    if not equals:
        raise Flock3DError(f"--set {setting}: write KEY=VALUE, as in --set cohesion.weight=2")
    declared = find_setting(Scene, key)
    kind = declared.kind if declared else None
    is_list = kind in ("pair", "vector") and not key[-1].isdecimal()
    if declared and declared.type == Texts and re.fullmatch(r"\[.*\]", text):
        return key, [each.strip().strip("\"'") for each in text[1:-1].split(",") if each.strip()]
    if declared and kind == "text":
        return key, _unquoted(text, escapes=not declared.hints.is_path)
    if kind == "names":
        return key, re.findall(r"[^\s,\[\]\"']+", text)
    try:
        return key, tomllib.loads(f"value = [{text.strip('[]()')}]" if is_list else f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return key, text


def _unquoted(text: str, escapes: bool) -> str:
    """A path has no escapes, since Windows parts its folders with backslashes."""
    if not re.fullmatch(r"""(["']).*\1""", text):
        return text
    try:
        return str(tomllib.loads(f"value = {text}")["value"]) if escapes else text[1:-1]
    except tomllib.TOMLDecodeError:
        return text
