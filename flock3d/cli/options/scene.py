"""The options that choose and change a scene."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from flock3d.behaviors.plugins import load_plugin, loaded_plugins, rules_in_file
from flock3d.cli.options.changes import Change, apply_changes, merge_changes, parse_changes, values_by_key
from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import user_path
from flock3d.io.tracks.opening import open_scene
from flock3d.scene.files.storage import with_overrides
from flock3d.scene.settings import Scene
from flock3d.scene.usage import integrators_in_use, rules_in_use, switch_for

log = logging.getLogger(__name__)

ViewableSource = Annotated[
    str, typer.Argument(metavar="[SCENE]", help="A bundled scene's name, or a scene, tracks, model or text file.")
]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting; may be repeated.")
]
PluginOption = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE.py", help="Load rules and observables of your own; may be repeated."),
]
ShapeFlag = Annotated[bool, typer.Option("--shape", help="Also measure proportions and correlation length.")]


@dataclass(frozen=True)
class SceneOptions:
    settings: SetOption = None
    birds: Annotated[int | None, typer.Option(help="The number of birds.")] = None
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same flight.")] = None
    plugins: PluginOption = None

    def changes(self, shape: bool = False) -> list[Change]:
        """In ascending order of precedence. `shape` is the flag of that name, which only some commands have."""
        shorthands = [
            Change("flock.count", self.birds, f"--birds {self.birds}"),
            Change("seed", self.seed, f"--seed {self.seed}"),
            Change("measures.shape", True if shape else None, "--shape"),
        ]
        return parse_changes("--set", self.settings) + [change for change in shorthands if change.value is not None]


@dataclass(frozen=True)
class CompareOptions:
    compare: Annotated[
        bool,
        typer.Option(
            "--compare", help="Fly a second flock alongside, with the rules off; or play a calibrated scene's tracks."
        ),
    ] = False
    versus: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="Fly a second flock with this change; may be repeated."),
    ] = None

    def changes(self) -> list[Change]:
        if self.versus:
            second_flock = merge_changes(parse_changes("--versus", self.versus))
            values = {"compare.enabled": True, "compare.set": second_flock, "compare.tracks.file": ""}
            return [Change(key, value, "--versus") for key, value in values.items()]
        return [Change("compare.enabled", True, "--compare")] if self.compare else []


def load_plugins(paths: list[Path] | None) -> None:
    for path in paths or []:
        load_plugin(user_path(path))


def build_scene(
    source: str,
    options: SceneOptions,
    comparison: CompareOptions | None = None,
    track_settings: dict[str, Any] | None = None,
    shape: bool = False,
) -> Scene:
    """Load the plugins, open `source`, and apply the options. `track_settings` come from `TrackOptions.settings`."""
    load_plugins(options.plugins)
    changes = options.changes(shape)
    comparison_changes = comparison.changes() if comparison else []
    changes += comparison_changes
    scene = open_scene(source, track_settings, values_by_key(changes))
    if comparison_changes:  # only a default, which --set may override without a warning
        scene = with_overrides(scene, {"measures.plots": True})
    scene = apply_changes(scene, changes)

    if scene.tracks.file and (options.birds is not None or options.seed is not None or comparison_changes):
        raise Flock3DError("recorded tracks are played as they are, without --birds, --seed, --compare or --versus")
    if track_settings and not scene.tracks.file:
        raise Flock3DError("further files, --up, --frame-rate, --scale, --column and --point are for recorded tracks")
    if options.birds is not None and scene.text.file:
        log.warning("--birds does nothing here: the text decides how many letters fly.")
    return scene


def warn_of_unused_plugins(scene: Scene, varied: Iterable[str] = ()) -> None:
    """Loading a rule does not switch it on, which is easy to miss."""
    in_use = {*rules_in_use(scene, varied), *integrators_in_use(scene, varied)}
    for plugin in loaded_plugins():
        rules = rules_in_file(plugin.path)
        if rules and in_use.isdisjoint(rules):
            key, value = switch_for(rules[0])
            option = f"--set {key}={'true' if value is True else value}"
            log.warning("No rule of %s is on. To switch one on, add %s", plugin.path.name, option)
