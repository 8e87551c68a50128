"""What an experiment's results depend on besides its scene: the files that it reads, and the user's code."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from flock3d.analysis.sweeps.experiment import Experiment
from flock3d.analysis.sweeps.fingerprints import fingerprint
from flock3d.behaviors.definitions import OBSERVABLE, RULE, Definitions, Key, user_definitions
from flock3d.behaviors.plugins import imports_of
from flock3d.core.errors import Flock3DError
from flock3d.core.files.jobs import job_scope, mark_as_input
from flock3d.core.files.paths import bundled_folder, exists, file_version
from flock3d.scene.events.schedule import in_firing_order
from flock3d.scene.files.file_paths import named_files
from flock3d.scene.keys import plain, with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.advance import trace_user_rules
from flock3d.sim.changes import reconfigure, start_run

MISSING = "missing"  # stands for the digest of a file that cannot be read; the runs that need it fail


class Dependencies(NamedTuple):
    files: dict[Path, str]  # the digest of each, by absolute path, and without flock3d's bundled files
    traces: frozenset[str]  # the digest of each rule's traced formula


def find_dependencies(experiment: Experiment[Any, Any]) -> Dependencies:
    """A dry run: set up the experiment's representative scenes without taking a step."""
    traces: set[str] = set()
    has_rules = bool(_named_rules(experiment))
    with job_scope() as inputs:
        inputs.clear()
        for scene in experiment.representative_scenes():
            for file in named_files(scene):
                mark_as_input(Path(file))
            if has_rules or named_files(scene):
                traces |= _trace_digests(scene)
    bundled_folders = (bundled_folder("models"), bundled_folder("scenes"))
    files = {path.absolute() for path in inputs if not any(path.is_relative_to(folder) for folder in bundled_folders)}
    return Dependencies({path: _file_digest(path) for path in sorted(files)}, frozenset(traces))


class FileWatch:
    """Each run reads its files again, so an edit in the middle of an experiment would mix two models."""

    def __init__(self, experiment: Experiment[Any, Any], dependencies: Dependencies, name: str) -> None:
        self._name = name
        modules = [path for plugin in experiment.plugins for path in imports_of(plugin)]
        self._digests = dependencies.files | {path: _file_digest(path) for path in modules}
        self._versions = {path: file_version(path) for path in self._digests}
        for path in self._digests:
            mark_as_input(path)

    def check_unchanged(self) -> None:
        for path, version in self._versions.items():
            if file_version(path) != version and _file_digest(path) != self._digests[path]:
                raise Flock3DError(f"the {self._name} was stopped: {describe_edit(path.name)}")


def describe_edit(name: str) -> str:
    return f"{name} is no longer the file that the finished runs read"


def fingerprints_of(experiment: Experiment[Any, Any]) -> dict[str, str]:
    observables = {Key(OBSERVABLE, name): each for name, each in experiment.observables.items()}
    return {str(key): fingerprint(each) for key, each in {**_named_rules(experiment), **observables}.items()}


def _named_rules(experiment: Experiment[Any, Any]) -> Definitions:
    """The user's rules whose names occur anywhere in the scene or in what is varied. No other can be in use."""
    words = set(re.findall(r"\w+", repr([plain(experiment.scene), experiment.varied])))
    return {key: each for key, each in user_definitions().items() if key.kind == RULE and key.name in words}


def _file_digest(path: Path) -> str:
    if not (exists(path) and path.is_file()):  # reading a pipe might never end
        return MISSING
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return MISSING


def _trace_digests(scene: Scene) -> set[str]:
    """The digests of the rules' traces, at the start and after each event."""
    digests: set[str] = set()
    with suppress(Flock3DError):  # the run itself will fail, and report why
        state = start_run(scene)
        for changes in ({}, *(event.set for event in in_firing_order(scene))):
            state = reconfigure(state, with_changes(state.scene, changes))
            digests |= {trace.digest for trace in trace_user_rules(state)[1]}
    return digests
