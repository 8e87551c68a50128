"""The record beside a sweep's table: a scene file whose table `provenance.sweep` says how the rows were made."""

import reprlib
from pathlib import Path
from typing import Any

from flock3d.analysis.sweeps.dependencies import MISSING, Dependencies, describe_edit, fingerprints_of
from flock3d.analysis.sweeps.plan import Sweep
from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import exists, sidecar_path
from flock3d.core.files.reading import read_text
from flock3d.core.release import VERSION
from flock3d.scene.files import arithmetic
from flock3d.scene.files.storage import MAX_MEGABYTES, parse_scene, scene_text
from flock3d.scene.keys import differences, plain
from flock3d.scene.settings import Scene


class Record:
    """The record of the sweep that is about to run, which is compared with the stored one before resuming."""

    def __init__(self, sweep: Sweep, dependencies: Dependencies, table: Path) -> None:
        self._path = sidecar_path(table)
        self._provenance: dict[str, Any] = {
            "release": VERSION,
            # Not a script's own digest, as in other files: adding a seed edits it. Fingerprints stand for its code.
            **({"plugins": sweep.digests} if sweep.digests else {}),
            "sweep": {
                "seconds": float(sweep.seconds),
                "last": float(sweep.last),
                "traces": sorted(dependencies.traces),
                "files": {self._stored_name(path): digest for path, digest in dependencies.files.items()},
                "fingerprints": fingerprints_of(sweep),
            },
        }
        self.text = scene_text(sweep.scene, table, self._provenance)

    def find_mismatch(self) -> str | None:
        """The reason that the stored record is another sweep's, if it is. A key that it lacks counts as its default."""
        name = self._path.name
        if not exists(self._path):
            return f"{name}, which says how it was made, is missing"
        try:
            stored = parse_scene(read_text(self._path, MAX_MEGABYTES), self._path)
        except Flock3DError as error:
            return str(error)
        arithmetic_mismatch = arithmetic.mismatch(stored.arithmetic or arithmetic.FIRST_VERSION)
        if arithmetic_mismatch:
            return f"it {arithmetic_mismatch}"
        if not isinstance(stored.provenance.get("sweep"), dict):
            return f"{name} is not the record of a sweep"
        return self._scene_mismatch(stored.scene) or self._provenance_mismatch(stored.provenance)

    def _scene_mismatch(self, stored: Scene) -> str | None:
        current = parse_scene(self.text, self._path).scene  # a round trip, so that both spell their paths alike
        changes = differences(stored, current)
        if not changes:
            return None
        key = next(iter(changes))
        return self._describe_difference(key, _format_setting(stored, key), _format_setting(current, key))

    def _provenance_mismatch(self, provenance: dict[str, Any]) -> str | None:
        """An extended sweep may read more files and trace more rules, but the stored ones must be unchanged."""
        stored = provenance | provenance["sweep"]
        current = self._provenance | self._provenance["sweep"]
        for key in ("release", "seconds", "last"):
            if stored.get(key) != current[key]:
                return self._describe_difference(key, stored.get(key), current[key])
        for key in ("plugins", "files"):
            for name, digest in stored.get(key, {}).items():
                if digest not in (MISSING, current.get(key, {}).get(name)):
                    return describe_edit(name)
        if not set(stored.get("traces", ())) <= set(current["traces"]):
            return "a rule is off, or no longer gives the formula that the finished runs used"
        for name, digest in stored.get("fingerprints", {}).items():
            if digest != current["fingerprints"].get(name):
                return f"the {name}, or something that it reads, is not as it was for the finished runs"
        return None

    def _describe_difference(self, key: str, stored: object, current: object) -> str:
        return f"{self._path.name} has `{key} = {stored}` where this sweep has `{key} = {current}`"

    def _stored_name(self, path: Path) -> str:
        """A path within the record's folder is stored as relative, so that the folder can be moved."""
        folder = self._path.absolute().parent
        return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def _format_setting(scene: Scene, key: str) -> str:
    try:
        return reprlib.repr(plain(scene.get(key)))
    except Flock3DError:  # only one of the two scenes has that species
        return "nothing"
