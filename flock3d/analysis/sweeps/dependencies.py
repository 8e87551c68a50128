"""What a sweep's results depend on besides its scene: the files that it reads and the formulas of the user's rules."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flock3d.analysis.sweeps.plan import Run, Sweep
from flock3d.core.errors import Flock3DError
from flock3d.core.files.jobs import job_scope, mark_as_input
from flock3d.core.files.paths import bundled_folder
from flock3d.scene.events.schedule import in_firing_order
from flock3d.scene.files.file_paths import named_files
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.advance import trace_user_rules
from flock3d.sim.changes import reconfigure, start_run

_verified_traces: set[frozenset[str]] = set()  # those that this process is known to produce


class Dependencies(NamedTuple):
    files: set[Path]  # absolute, and without flock3d's bundled files
    traces: frozenset[str]  # the digest of each rule's traced formula


def find_dependencies(sweep: Sweep) -> Dependencies:
    """A dry run: set up the sweep's representative scenes without taking a step."""
    traces: set[str] = set()
    with job_scope() as inputs:
        inputs.clear()
        for scene in sweep.representative_scenes():
            for file in named_files(scene):
                mark_as_input(Path(file))
            if sweep.rules or named_files(scene):
                traces |= _trace_digests(scene)
    bundled_folders = (bundled_folder("models"), bundled_folder("scenes"))
    files = {path.absolute() for path in inputs if not any(path.is_relative_to(folder) for folder in bundled_folders)}
    return Dependencies(files, frozenset(traces))


def verify_and_simulate(sweep: Sweep, expected_traces: frozenset[str], run: Run) -> list[float]:
    """Runs on a worker, which loads the plugins itself and may read other data or draw other random numbers."""
    if expected_traces and expected_traces not in _verified_traces:
        for plugin in sweep.plugins:
            plugin.run()
        if find_dependencies(sweep).traces != expected_traces:
            raise Flock3DError(
                "a rule gives another formula in this worker than in the sweep's record; "
                "seed any random numbers that its plugin draws as it loads, and give every worker the same files"
            )
        _verified_traces.add(expected_traces)
    return sweep.simulate(run)


def _trace_digests(scene: Scene) -> set[str]:
    """The digests of the rules' traces, at the start and after each event."""
    digests: set[str] = set()
    with suppress(Flock3DError):  # the run itself will fail, and report why
        state = start_run(scene)
        for changes in ({}, *(event.set for event in in_firing_order(scene))):
            state = reconfigure(state, with_changes(state.scene, changes))
            digests |= {trace.digest for trace in trace_user_rules(state)[1]}
    return digests
