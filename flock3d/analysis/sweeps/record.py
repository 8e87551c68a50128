"""The record beside a sweep's table, which says how its rows were made: a scene file, with the sweep's provenance."""

import hashlib
import reprlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from flock3d.analysis.sweeps.plan import Run, Sweep
from flock3d.behaviors.plugins import imports_of
from flock3d.core.errors import Flock3DError
from flock3d.core.files import beside, bundled, exists, mark_as_input, one_job, read_text, version_of
from flock3d.scene.events.schedule import in_firing_order
from flock3d.scene.files import arithmetic
from flock3d.scene.files.storage import MOST_MEGABYTES, named_files, parse_scene, scene_text
from flock3d.scene.keys import differences, plain, with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.changes import reconfigure, start_run
from flock3d.sim.step import traces_of_rules

MISSING = "missing"  # in place of the digest of a file that is not there, and that fails the runs which need it

_confirmed: set[frozenset[str]] = set()  # the traces that this process has been found to give


class Record:
    def __init__(self, sweep: Sweep, table: Path) -> None:
        self._sweep, self._path = sweep, beside(table)
        files, traces = _rehearse(sweep)
        self.fly = partial(_fly_if_alike, sweep, frozenset(traces))  # for a worker to call
        modules = [path for plugin in sweep.plugins for path in imports_of(plugin)]
        self._versions = {path: version_of(path) for path in (*files, *modules)}
        for path in self._versions:
            mark_as_input(path)
        self._digests = {path: _digest(path) for path in self._versions}
        self._provenance: dict[str, Any] = sweep.provenance | {
            "sweep": {
                "seconds": float(sweep.seconds),
                "last": float(sweep.last),
                "traces": sorted(traces),
                "files": {self._name_of(path): self._digests[path] for path in sorted(files)},
            }
        }
        self.text = scene_text(sweep.scene, table, self._provenance)

    def difference(self) -> str:
        """What shows that the record on disk is another sweep's. A key that it lacks counts as its default."""
        name = self._path.name
        if not exists(self._path):
            return f"{name}, which says how it was made, is missing"
        try:
            stored = parse_scene(read_text(self._path, MOST_MEGABYTES), self._path)
        except Flock3DError as error:
            return str(error)
        if mismatch := arithmetic.mismatch(stored.arithmetic or arithmetic.FIRST):
            return f"it {mismatch}"
        if not isinstance(stored.provenance.get("sweep"), dict):
            return f"{name} is not the record of a sweep"
        # Read back from text, both scenes spell their paths alike.
        scene = parse_scene(self.text, self._path).scene
        if changes := differences(stored.scene, scene):
            key = next(iter(changes))
            then, now = (_shown(each, key) for each in (stored.scene, scene))
            return f"{name} has `{key} = {then}` where this sweep has `{key} = {now}`"
        return self._other_provenance(stored.provenance)

    def check_files(self) -> None:
        """Runs read their files afresh, so an edit in the middle of a sweep would mix two models."""
        for path, version in self._versions.items():
            if version_of(path) != version and _digest(path) != self._digests[path]:
                raise Flock3DError(f"the sweep was stopped: {_edited(path.name)}")

    def _other_provenance(self, stored: dict[str, Any]) -> str:
        """A larger sweep may read more files and trace more rules, but none that differ."""
        then, now = stored | stored["sweep"], self._provenance | self._provenance["sweep"]
        for key in ("release", "seconds", "last"):
            if then.get(key) != now[key]:
                return f"{self._path.name} has `{key} = {then.get(key)}` where this sweep has `{key} = {now[key]}`"
        for key in ("plugins", "files"):
            for name, digest in then.get(key, {}).items():
                if digest not in (MISSING, now.get(key, {}).get(name)):
                    return _edited(name)
        if not set(then.get("traces", ())) <= set(now["traces"]):
            return "a rule is off, or no longer gives the formula that the finished runs flew"
        return ""

    def _name_of(self, path: Path) -> str:
        """Relative if it is in the record's folder, which can then be moved."""
        folder = self._path.absolute().parent
        return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def _fly_if_alike(sweep: Sweep, traces: frozenset[str], run: Run) -> list[float]:
    """Each worker loads the plugins for itself, and may find other data or draw other numbers as it does."""
    if traces and traces not in _confirmed:
        for plugin in sweep.plugins:
            plugin.run()
        if _rehearse(sweep)[1] != traces:
            raise Flock3DError(
                "a rule gives another formula in this worker than in the sweep's record; "
                "seed what its plugin draws as it loads, and give every worker the same files"
            )
        _confirmed.add(traces)
    return sweep.fly(run)


def _rehearse(sweep: Sweep) -> tuple[set[Path], set[str]]:
    """The files that its runs read, and the digests of their rules' traces. No step is taken."""
    traces: set[str] = set()
    with one_job() as inputs:
        inputs.clear()
        for scene in sweep.kinds_of_run():
            for file in named_files(scene):
                mark_as_input(Path(file))
            if sweep.rules or named_files(scene):
                traces |= _traces_in(scene)
    own = (bundled("models"), bundled("scenes"))
    return {path.absolute() for path in inputs if not any(map(path.is_relative_to, own))}, traces


def _traces_in(scene: Scene) -> set[str]:
    traces: set[str] = set()
    with suppress(Flock3DError):  # the run itself fails, and says why
        run = start_run(scene)
        for changes in ({}, *(event.set for event in in_firing_order(scene))):
            run = reconfigure(run, with_changes(run.scene, changes))
            traces |= {each.digest for each in traces_of_rules(run)}
    return traces


def _digest(path: Path) -> str:
    if not (exists(path) and path.is_file()):  # reading a pipe might never end
        return MISSING
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return MISSING


def _shown(scene: Scene, key: str) -> str:
    try:
        return reprlib.repr(plain(scene.get(key)))
    except Flock3DError:  # only one of the two has that species
        return "nothing"


def _edited(name: str) -> str:
    return f"{name} is no longer the file that the finished runs read"
