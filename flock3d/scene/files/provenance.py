"""What made a saved file: the release, and the code of the user's rules. It is a table, and not a setting."""

import logging
from pathlib import Path
from typing import Any

from flock3d.behaviors.plugins import plugin_digests
from flock3d.behaviors.registry import known
from flock3d.core.errors import Flock3DError
from flock3d.core.release import VERSION
from flock3d.scene.effects import rules_in_use
from flock3d.scene.settings import Scene

KEY = "provenance"
HELP = "What made a saved file: the release, and the SHA-256 of each plugin. Leave it out of a scene that you write."

log = logging.getLogger(__name__)


def provenance_of(scene: Scene, varied: tuple[str, ...] = ()) -> dict[str, Any]:
    """A rule that was imported, or defined in a notebook, is listed as a plugin too."""
    sources = [known()[name].source for name in rules_in_use(scene, varied)]
    plugins = dict(filter(None, sources)) | plugin_digests()
    return {"release": VERSION} | ({"plugins": plugins} if plugins and not scene.tracks.file else {})


def taken_from(table: dict[str, Any]) -> dict[str, Any]:
    """Remove it from a file's tables."""
    stored = table.pop(KEY, {})
    if not (isinstance(stored, dict) and isinstance(stored.get("plugins", {}), dict)):
        raise Flock3DError(f"{KEY} is not as flock3d writes it; leave it out")
    return stored


def warn_of_other_plugins(path: Path, stored: dict[str, Any], scene: Scene) -> None:
    now = provenance_of(scene).get("plugins", {})
    if edited := [name for name, digest in stored.get("plugins", {}).items() if now.get(name, digest) != digest]:
        log.warning("%s was saved with another version of %s, so its flight may differ.", path.name, edited[0])
