"""Loading and saving scene files."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from flock3d.core.declarations import Names, Section
from flock3d.core.errors import Flock3DError, did_you_mean
from flock3d.core.files.paths import FilePath, bundled_folder, exists, is_path, user_path
from flock3d.core.files.reading import read_text
from flock3d.core.files.writing import atomic_write
from flock3d.scene.events.checks import check_events, check_handwritten_events
from flock3d.scene.events.lessons import check_lesson
from flock3d.scene.files import arithmetic, provenance
from flock3d.scene.files.file_paths import PathMap, map_paths, relative_to, resolved_from, without_folders
from flock3d.scene.files.migration import migrate
from flock3d.scene.files.pruning import without_rules
from flock3d.scene.files.renaming import rename_reserved_species
from flock3d.scene.files.still_meshes import FIRST_ANIMATED_ARITHMETIC, with_still_meshes
from flock3d.scene.files.toml_hints import syntax_advice
from flock3d.scene.hidden import without_stale_ids
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings.scene import FORMAT, Scene
from flock3d.scene.usage import integrators_in_use

MAX_MEGABYTES = 200  # a take that places a million birds needs most of this
MAX_TABLES = 450_000
TRACK_SUFFIXES = (".csv", ".tsv", ".npz", ".h5", ".mat")


class StoredScene(NamedTuple):
    """The contents of a scene file."""

    scene: Scene
    arithmetic: int | None  # the version with which it was saved; None if it is handwritten
    provenance: dict[str, Any]


def bundled_scenes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled_folder("scenes").glob("*.toml"))}


def locate(source: str) -> Path:
    """The file of a bundled scene's name, or of a path whose `.toml` may be left out."""
    scenes = bundled_scenes()
    path = user_path(source)
    if source in scenes:
        return scenes[source]
    for candidate in (path, Path(f"{path}.toml")):
        if exists(candidate):
            return candidate
    advice = did_you_mean(path.stem.lower(), scenes, cutoff=0.6) or f"the bundled scenes are {', '.join(scenes)}"
    raise Flock3DError(f"there is no scene or file '{source}'; {advice}")


def load_scene(source: FilePath, overrides: Changes | None = None) -> Scene:
    """Load a bundled scene by name, or a scene file by path, and apply overrides given by dotted key."""
    if not is_path(source) or not isinstance(overrides, Mapping | None):
        raise Flock3DError("load_scene takes a name or a path, and then a dict of changes")
    path = locate(os.fspath(source))
    if path.suffix.lower() in TRACK_SUFFIXES:
        raise Flock3DError(f"{path} is not a scene file; if it holds tracks, use flock3d.load_tracks, or analyze")
    stored = read_scene(path)
    scene = with_overrides(stored.scene, overrides)
    if not scene.tracks.file:
        arithmetic.warn_of_mismatch(path, stored.arithmetic)
        provenance.warn_of_edited_plugins(path, stored.provenance, scene)
    return scene


def with_overrides(scene: Scene, overrides: Changes | None) -> Scene:
    """Apply a user's changes to a loaded scene, and check that its events still work."""
    if not overrides:
        return scene
    scene = with_changes(scene, overrides)
    check_events(scene)
    if any(key.split(".")[0] == "events" for key in flatten(overrides)):
        check_handwritten_events(scene)
    return scene


def read_scene(path: Path, recorded: Names | None = None) -> StoredScene:
    """Read a scene file. Unlike `load_scene`, this does not warn that its flight may differ from the saved one."""
    return parse_scene(read_text(path, MAX_MEGABYTES), path, recorded)


def parse_scene(text: str, path: Path, recorded: Names | None = None) -> StoredScene:
    """Parse the text that came from the file `path`, which anchors relative paths and is named in errors.

    For a scene that only accompanies tracks, `recorded` names their channels. It loses its users' rules, so it needs no
    plugin, and the caller must then name the tracks in `tracks.file`.
    """
    try:
        _check_table_count(text)
        return _build_scene(tomllib.loads(text), path.absolute(), recorded)
    except ValueError as error:
        message = f"{path} is not valid TOML: {error}"
        advice = syntax_advice(text, error)
        raise Flock3DError(f"{message}; {advice}" if advice else message) from None
    except RecursionError:
        raise Flock3DError(f"{path} has lists or tables nested too deeply to be a scene") from None
    except Flock3DError as error:
        raise Flock3DError(f"{path}: {error}") from None


def plugins_to_load(source: str) -> list[Path]:
    """The files of rules for want of which a saved scene may have failed to open. This runs none of them."""
    try:
        path = locate(source).absolute()
        text = read_text(path, MAX_MEGABYTES)
        _check_table_count(text)
        return provenance.unloaded_plugins(provenance.pop_provenance(tomllib.loads(text)), path.parent)
    except (Flock3DError, ValueError, RecursionError):
        return []


def _check_table_count(text: str) -> None:
    """Parsing takes a second for every few megabytes, so the tables are estimated from their brackets first."""
    if len(text) > 2 * MAX_TABLES and text.count("[[") + text.count("{") > MAX_TABLES:
        raise Flock3DError(f"it has more than the limit of {MAX_TABLES:,} tables")


def _build_scene(table: dict[str, Any], path: Path, recorded: Names | None) -> StoredScene:
    table = rename_reserved_species(table)
    if isinstance(table.get("format"), int | float) and table["format"] > FORMAT:
        raise Flock3DError(f"format {table['format']} needs a newer flock3d; this one reads format {FORMAT}")
    stored_provenance = provenance.pop_provenance(table)
    version = arithmetic.stored_version(table)
    table.pop(arithmetic.KEY, None)
    if version and version < FIRST_ANIMATED_ARITHMETIC:
        table = with_still_meshes(table)
    table = migrate(table)
    if recorded is not None:
        table = without_rules(table, recorded) | {"tracks.file": path.name}
    scene = with_changes(Scene(), map_paths(table, resolved_from(path.parent)))
    check_events(scene)
    if recorded is None:
        check_lesson(scene)
        if version is None:
            check_handwritten_events(scene)
    return StoredScene(scene, version, stored_provenance)


def save_scene(scene: Scene, destination: FilePath) -> None:
    path = user_path(destination)
    with atomic_write(path) as draft:
        draft.write_text(scene_text(without_stale_ids(scene), path), encoding="utf-8")


def scene_text(scene: Scene, holder: Path, made_by: dict[str, Any] | None = None) -> str:
    """The TOML to store in or beside the file `holder`. `made_by` replaces the usual provenance."""
    return _to_toml(scene, relative_to(holder.absolute().parent), made_by)


def published_text(scene: Scene) -> str:
    """The TOML to embed in a picture, a film or a shot. People publish those, so it reveals none of their folders."""
    return _to_toml(scene, without_folders())


def _to_toml(scene: Scene, convert_path: PathMap, made_by: dict[str, Any] | None = None) -> str:
    """Every key is written, and every argument of a rule, so that later changes to the defaults cannot alter it."""
    stamp = {} if scene.tracks.file else arithmetic.stamp()  # recorded tracks are played back, not simulated
    settings = plain(scene)
    settings["behaviors"] = _whole_entries(scene, "behaviors", scene.behaviors)
    settings["integrators"] = _whole_entries(scene, "integrators", [*scene.integrators, *integrators_in_use(scene)])
    settings["predators"]["behaviors"] = _whole_entries(scene.predators, "behaviors", scene.predators.behaviors)
    settings = map_paths(settings, convert_path)
    return tomli_w.dumps(stamp | settings | {provenance.KEY: made_by or provenance.provenance_of(scene)})


def _whole_entries(section: Section, table: str, names: Iterable[str]) -> dict[str, Any]:
    return {name: plain(section.entry(table, name)) for name in names}
