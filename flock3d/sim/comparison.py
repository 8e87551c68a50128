"""A simulation's runs: one, or two side by side. Neither knows of the other."""

from dataclasses import replace
from typing import Any

from flock3d.core.errors import Flock3DError, MarkError, StepError
from flock3d.scene.settings.scene import Scene, second_scene, with_view
from flock3d.sim.advance import advance
from flock3d.sim.changes import reconfigure, start_run
from flock3d.sim.frame import frame_of
from flock3d.sim.marks.arrival import check_arrival, marks_due, steps_until_mark
from flock3d.sim.set_state import settable_names, with_state
from flock3d.sim.state import RunState

Runs = tuple[RunState, ...]  # one or two


def start_runs(scene: Scene) -> Runs:
    return tuple(start_run(each) for each in (scene, second_scene(scene)) if each)


def advance_runs(runs: Runs, limit: int) -> Runs:
    """At least one step and at most `limit`. The second run may have its own `dt`, and keeps to the first's time."""
    first = _advance_past_marks(runs[0], limit)
    if len(runs) == 1:
        return (first,)
    second = replace(runs[1], scene=with_view(runs[1].scene, first.scene))
    try:
        while second.steps < round(first.time / second.dt):
            second = _advance_past_marks(second, round(first.time / second.dt) - second.steps)
    except StepError as error:
        taken = first.steps - runs[0].steps
        if taken == 1 and isinstance(error, MarkError):
            raise MarkError(f"in the second flock, {error}", error.mark) from None
        if taken == 1:
            raise
        return advance_runs(runs, taken // 2)  # toward the last step that both can take
    return first, second


def _advance_past_marks(run: RunState, limit: int) -> RunState:
    scene = run.scene
    if not scene.marks:
        return advance(run, limit)
    advanced = advance(run, steps_until_mark(scene, run.steps, run.dt, limit))
    for mark in marks_due(scene, advanced.steps, run.dt):
        check_arrival(mark, frame_of(advanced))
    return advanced


def reconfigure_runs(runs: Runs, scene: Scene) -> Runs:
    """A second run that is switched on later starts as a copy of the first."""
    scenes = filter(None, (scene, second_scene(scene)))
    return tuple(map(reconfigure, (runs[0], runs[-1]), scenes))


def runs_with_state(runs: Runs, species: str, given: dict[str, Any]) -> Runs:
    """The second run takes as much of the state as it has the species and the rules for."""
    first = with_state(runs[0], species, given)
    try:
        return first, *(_with_applicable_state(second, species, given) for second in runs[1:])
    except Flock3DError as error:
        raise Flock3DError(f"the second flock cannot take that state: {error}") from error


def _with_applicable_state(run: RunState, species: str, given: dict[str, Any]) -> RunState:
    if species not in run.scene.all_species:
        return run
    names = ("id", *settable_names(run.scene.all_species[species]))
    return with_state(run, species, {name: values for name, values in given.items() if name in names})
