"""The scene file beside an export. It is signed, so that one which flock3d did not write for that export is kept."""

import hashlib
import tomllib
from pathlib import Path

import tomli_w

SIGNATURE = "\n[provenance.sidecar]\n"
FEWEST_TABLES = 20  # in a file that lists every setting


def signed(scene: str, export: Path) -> str:
    """The text of the sidecar."""
    checksum = hashlib.sha256(scene.encode()).hexdigest()
    return scene + SIGNATURE + tomli_w.dumps({"output": export.name, "sha256": checksum})


def may_replace(old: str, new: str, export: Path) -> bool:
    """Only a sweep replaces a sweep's record, and it has checked that for itself."""
    try:
        table = tomllib.loads(old)
    except (ValueError, RecursionError):
        return False
    is_of_a_sweep = _is_of_a_sweep(tomllib.loads(new)) if "[provenance.sweep" in new else False
    if _is_of_a_sweep(table):
        return is_of_a_sweep
    if "provenance" in table:
        return old == signed(old.rpartition(SIGNATURE)[0], export)
    # Earlier releases signed nothing, and began a sweep's record with comments. Nobody types every setting in order.
    written = tomli_w.dumps(table)
    is_untouched = old.endswith(written) if is_of_a_sweep else old == written
    return is_untouched and len(table) >= FEWEST_TABLES and export.exists()


def _is_of_a_sweep(table: dict[str, object]) -> bool:
    provenance = table.get("provenance")
    return isinstance(provenance, dict) and "sweep" in provenance
