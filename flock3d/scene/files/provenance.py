"""The `[provenance]` table of a saved file: the release and the plugins that made it. It is not a setting."""

import logging
from pathlib import Path
from typing import Any

from flock3d.behaviors.plugins import plugin_digests
from flock3d.behaviors.registry import registered
from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import exists
from flock3d.core.release import VERSION
from flock3d.scene.settings import Scene
from flock3d.scene.usage import integrators_in_use, rules_in_use

KEY = "provenance"
HELP = "What made a saved file: the release, and the SHA-256 of each plugin. Leave it out of a scene that you write."

log = logging.getLogger(__name__)


def provenance_of(scene: Scene, varied: tuple[str, ...] = ()) -> dict[str, Any]:
    """The table to save. The module or notebook cell that defines a rule in use counts as a plugin too."""
    sources = [registered()[name].source for name in (*rules_in_use(scene, varied), *integrators_in_use(scene, varied))]
    digests = dict(filter(None, sources)) | plugin_digests()
    table: dict[str, Any] = {"release": VERSION}
    if digests and not scene.tracks.file:  # no rule acts on recorded tracks
        table["plugins"] = digests
    return table


def pop_provenance(table: dict[str, Any]) -> dict[str, Any]:
    """Remove the provenance from a scene file's table, and return it."""
    stored = table.pop(KEY, {})
    if not (isinstance(stored, dict) and isinstance(stored.get("plugins", {}), dict)):
        raise Flock3DError(f"{KEY} is not as flock3d writes it; leave it out")
    return stored


def unloaded_plugins(stored: dict[str, Any], folder: Path) -> list[Path]:
    """Those that a file was saved with, and that are in its folder or the working folder, but are not loaded."""
    loaded = plugin_digests()
    found = []
    for name in stored.get("plugins", {}):
        is_plain_file_name = name.endswith(".py") and Path(name).name == name
        if is_plain_file_name and name not in loaded:
            existing = [path for path in (folder / name, Path.cwd() / name) if exists(path)]
            found += existing[:1]
    return found


def warn_of_edited_plugins(path: Path, stored: dict[str, Any], scene: Scene) -> None:
    current = provenance_of(scene).get("plugins", {})
    edited = [name for name, digest in stored.get("plugins", {}).items() if current.get(name, digest) != digest]
    if edited:
        log.warning("%s was saved with another version of %s, so its flight may differ.", path.name, edited[0])
