"""The record beside a sweep's table: a scene file whose table `provenance.sweep` says how the rows were made."""

import hashlib
import reprlib
from pathlib import Path
from typing import Any

from flock3d.analysis.sweeps.dependencies import find_dependencies
from flock3d.analysis.sweeps.plan import Sweep
from flock3d.behaviors.plugins import imports_of
from flock3d.core.errors import Flock3DError
from flock3d.core.files.jobs import mark_as_input
from flock3d.core.files.paths import exists, file_version, sidecar_path
from flock3d.core.files.reading import read_text
from flock3d.scene.files import arithmetic
from flock3d.scene.files.storage import MAX_MEGABYTES, parse_scene, scene_text
from flock3d.scene.keys import differences, plain
from flock3d.scene.settings import Scene

MISSING = "missing"  # stands for the digest of a file that cannot be read; the runs that need it fail


class Record:
    """The record of the sweep that is about to run, which is compared with the stored one before resuming."""

    def __init__(self, sweep: Sweep, table: Path) -> None:
        self._path = sidecar_path(table)
        files, self.traces = find_dependencies(sweep)
        modules = [path for plugin in sweep.plugins for path in imports_of(plugin)]
        self._versions = {path: file_version(path) for path in (*files, *modules)}
        for path in self._versions:
            mark_as_input(path)
        self._digests = {path: _file_digest(path) for path in self._versions}
        self._provenance: dict[str, Any] = sweep.provenance | {
            "sweep": {
                "seconds": float(sweep.seconds),
                "last": float(sweep.last),
                "traces": sorted(self.traces),
                "files": {self._stored_name(path): self._digests[path] for path in sorted(files)},
            }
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

    def check_files_unchanged(self) -> None:
        """Each run reads its files again, so an edit in the middle of a sweep would mix two models."""
        for path, version in self._versions.items():
            if file_version(path) != version and _file_digest(path) != self._digests[path]:
                raise Flock3DError(f"the sweep was stopped: {_describe_edit(path.name)}")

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
                    return _describe_edit(name)
        if not set(stored.get("traces", ())) <= self.traces:
            return "a rule is off, or no longer gives the formula that the finished runs used"
        return None

    def _describe_difference(self, key: str, stored: object, current: object) -> str:
        return f"{self._path.name} has `{key} = {stored}` where this sweep has `{key} = {current}`"

    def _stored_name(self, path: Path) -> str:
        """A path within the record's folder is stored as relative, so that the folder can be moved."""
        folder = self._path.absolute().parent
        return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def _file_digest(path: Path) -> str:
    if not (exists(path) and path.is_file()):  # reading a pipe might never end
        return MISSING
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return MISSING


def _format_setting(scene: Scene, key: str) -> str:
    try:
        return reprlib.repr(plain(scene.get(key)))
    except Flock3DError:  # only one of the two scenes has that species
        return "nothing"


def _describe_edit(name: str) -> str:
    return f"{name} is no longer the file that the finished runs read"
