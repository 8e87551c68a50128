"""Sidecars: the scene files written beside exports.

A sidecar ends with a checksum and its export's name. A file of the same name that the user wrote or edited can
therefore be recognized, and is never overwritten.
"""

import hashlib
import tomllib
from pathlib import Path

import tomli_w

CHECKSUM_HEADER = "\n[provenance.sidecar]\n"
MIN_LEGACY_ENTRIES = 20  # top-level entries in a file that lists every setting


def sidecar_text(scene: str, export: Path) -> str:
    """The text of the sidecar for a scene's text."""
    checksum = hashlib.sha256(scene.encode()).hexdigest()
    return scene + CHECKSUM_HEADER + tomli_w.dumps({"output": export.name, "sha256": checksum})


def may_replace(old: str, new: str, export: Path) -> bool:
    """Whether the text `old` is an unedited sidecar of `export`, which the scene's text `new` may overwrite.

    A sweep's record may be replaced only by another. The sweep itself checks that the two match.
    """
    try:
        old_table = tomllib.loads(old)
    except (ValueError, RecursionError):
        return False
    # The substring test saves parsing a large scene that cannot be a record.
    new_is_record = "[provenance.sweep" in new and _is_sweep_record(tomllib.loads(new))
    if _is_sweep_record(old_table):
        return new_is_record
    if "provenance" in old_table:
        old_scene = old.rpartition(CHECKSUM_HEADER)[0]
        return old == sidecar_text(old_scene, export)
    # Earlier releases wrote no checksum. Their sidecars list every setting in tomli_w's own formatting, which nobody
    # would type. In a sweep's record, comments came first.
    formatted = tomli_w.dumps(old_table)
    is_unedited = old.endswith(formatted) if new_is_record else old == formatted
    return is_unedited and len(old_table) >= MIN_LEGACY_ENTRIES and export.exists()


def _is_sweep_record(table: dict[str, object]) -> bool:
    provenance = table.get("provenance")
    return isinstance(provenance, dict) and "sweep" in provenance
