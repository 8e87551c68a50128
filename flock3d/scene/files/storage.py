"""Reading and writing scene files."""

import difflib
import itertools
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import tomli_w

from flock3d.core.declarations import find_setting
from flock3d.core.errors import Flock3DError
from flock3d.core.files import bundled, exists, is_path, read_text, replacing, user_path
from flock3d.scene.events.lessons import check_lesson
from flock3d.scene.events.schedule import check_events, check_written_events
from flock3d.scene.files import arithmetic, provenance
from flock3d.scene.files.migration import migrated
from flock3d.scene.files.pruning import without_rules
from flock3d.scene.files.renaming import with_allowed_names
from flock3d.scene.files.toml_hints import advice_on
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings import FORMAT, Scene

MOST_MEGABYTES = 200  # a take that places a million birds needs most of this
MOST_TABLES = 450_000


class Stored(NamedTuple):
    scene: Scene
    arithmetic: int | None  # the version that flew it; None for a scene written by hand
    provenance: dict[str, Any]


def bundled_scenes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("scenes").glob("*.toml"))}


def load_scene(source: str | os.PathLike[str], overrides: Changes | None = None) -> Scene:
    """Load a bundled scene by name, or a scene file by path, and apply overrides given by dotted key."""
    if not is_path(source) or not isinstance(overrides, Mapping | None):
        raise Flock3DError("load_scene takes a name or a path, and then a dict of changes")
    path = locate(os.fspath(source))
    if path.suffix.lower() in (".csv", ".tsv", ".npz", ".h5", ".mat"):
        raise Flock3DError(f"{path} is not a scene file; if it holds tracks, use flock3d.load_tracks, or analyze")
    stored = read_scene(path)
    scene = overridden(stored.scene, overrides)
    if not scene.tracks.file:
        arithmetic.warn_of_mismatch(path, stored.arithmetic)
        provenance.warn_of_other_plugins(path, stored.provenance, scene)
    return scene


def read_scene(path: Path, to_fly: bool = True) -> Stored:
    """Unlike `load_scene`, it says nothing about the arithmetic."""
    return parse_scene(read_text(path, MOST_MEGABYTES), path, to_fly)


def overridden(scene: Scene, overrides: Changes | None) -> Scene:
    if overrides:
        check_events(scene := with_changes(scene, overrides))
        if any(key.split(".")[0] == "events" for key in flatten(overrides)):
            check_written_events(scene)
    return scene


def parse_scene(text: str, path: Path, to_fly: bool = True) -> Stored:
    """`path` is the file that held the text. Unless it is `to_fly`, it loses users' rules and needs no plugin."""
    try:
        # Parsing takes a second for every few megabytes, so a file with far too much in it is refused first.
        if len(text) > 2 * MOST_TABLES and text.count("[[") + text.count("{") > MOST_TABLES:
            raise Flock3DError(f"it has more than the limit of {MOST_TABLES:,} tables")
        table = with_allowed_names(tomllib.loads(text))
        if isinstance(table.get("format"), int | float) and table["format"] > FORMAT:
            raise Flock3DError(f"format {table['format']} needs a newer flock3d; this one reads format {FORMAT}")
        made_by = provenance.taken_from(table)
        version = arithmetic.flown_with(table)
        table.pop(arithmetic.KEY, None)
        table = migrated(table)
        table = table if to_fly else without_rules(table)
        scene = with_changes(Scene(), _move_paths(table, partial(_from_folder, path.absolute().parent)))
        check_events(scene)
        if to_fly:
            check_lesson(scene)
        if to_fly and version is None:
            check_written_events(scene)
    except ValueError as error:
        raise Flock3DError(f"{path} is not valid TOML: {error}{advice_on(text, str(error))}") from None
    except RecursionError:
        raise Flock3DError(f"{path} has lists or tables nested too deeply to be a scene") from None
    except Flock3DError as error:
        raise Flock3DError(f"{path}: {error}") from None
    return Stored(scene, version, made_by)


def scene_text(scene: Scene, holder: Path, made_by: dict[str, Any] | None = None) -> str:
    """Every key, so that it means the same whatever the defaults become, for keeping in or beside a file."""
    folder = holder.absolute().parent

    def relative_if_inside(file: str) -> str:
        whole = Path(file).absolute()
        return (whole.relative_to(folder) if whole.is_relative_to(folder) else whole).as_posix()

    return _text(scene, relative_if_inside, made_by)


def published_text(scene: Scene) -> str:
    """For a picture, a film or a shot. People publish those, so it gives each file's name and none of its folders."""
    names: dict[Path, str] = {}

    def name_alone(file: str) -> str:
        path = Path(file).absolute()
        if path not in names:
            name = Path("tracks" if exists(path) and path.is_dir() else path.name)
            numbered = (f"{name.stem}-{number}{name.suffix}" for number in itertools.count(2))
            names[path] = next(each for each in itertools.chain([name.name], numbered) if each not in names.values())
        return names[path]

    return _text(scene, name_alone)


def _text(scene: Scene, move: Callable[[str], str], made_by: dict[str, Any] | None = None) -> str:
    stamp = {} if scene.tracks.file else arithmetic.stamp()  # tracks are played, and not flown
    behaviors = {name: plain(scene.entry("behaviors", name)) for name in scene.behaviors}
    settings = _move_paths(plain(scene) | {"behaviors": behaviors}, move)
    return tomli_w.dumps(stamp | settings | {provenance.KEY: made_by or provenance.provenance_of(scene)})


def named_files(scene: Scene) -> list[str]:
    """The user's models, texts and tracks that a scene and its events name."""
    found: list[str] = []

    def note(file: str) -> str:
        found.append(file)
        return file

    _move_paths(plain(scene), note)
    return found


def save_scene(scene: Scene, destination: str | os.PathLike[str]) -> None:
    with replacing(path := user_path(destination)) as draft:
        draft.write_text(scene_text(scene, path), encoding="utf-8")


def locate(source: str) -> Path:
    scenes, path = bundled_scenes(), user_path(source)
    if source in scenes:
        return scenes[source]
    for candidate in (path, Path(f"{path}.toml")):
        if exists(candidate):
            return candidate
    nearest = difflib.get_close_matches(path.stem.lower(), scenes, n=1)
    advice = f"did you mean '{nearest[0]}'?" if nearest else f"the bundled scenes are {', '.join(scenes)}"
    raise Flock3DError(f"there is no scene or file '{source}'; {advice}")


def _from_folder(folder: Path, file: str) -> str:
    """On Windows, merely looking at `//host/share` would reach that host."""
    share = PureWindowsPath(file).drive
    if share.startswith("\\\\") and share != PureWindowsPath(folder).drive:
        raise Flock3DError(f"{file} is on another machine; copy it beside the scene file")
    return str(folder / file)


def _move_paths(value: Any, move: Callable[[str], str], key: str = "") -> Any:
    """Rewrite the file paths anywhere in a scene. A bare word is a bundled file, and None becomes []."""
    if isinstance(value, dict):
        prefix = f"{key}." if key and not key.endswith(".set") else ""
        return {name: _move_paths(item, move, prefix + name) for name, item in value.items()}
    declared = find_setting(Scene, key) if isinstance(value, list | str) else None
    if isinstance(value, list) and declared and (declared.section or declared.hints.is_path):
        return [_move_paths(each, move, key) for each in value]
    if isinstance(value, str) and declared and declared.hints.is_path:
        is_bundled = re.fullmatch(r"\w*", value) and not (value and key.startswith("tracks."))  # that may be a folder
        return value if is_bundled else move(str(user_path(value.replace("\\", "/"))))
    return [] if value is None else value
