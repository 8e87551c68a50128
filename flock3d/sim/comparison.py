"""A run, or two side by side. Neither knows of the other."""

from dataclasses import replace
from typing import Any

from flock3d.core.errors import Flock3DError
from flock3d.scene.settings import Scene, second_scene, with_view
from flock3d.scene.settings.species import species_of
from flock3d.sim import changes, step
from flock3d.sim.state import RunState

Runs = tuple[RunState, ...]  # one or two


def start(scene: Scene) -> Runs:
    return tuple(changes.start_run(each) for each in (scene, second_scene(scene)) if each)


def advance(runs: Runs) -> Runs:
    """The second may have a `dt` of its own, and keeps to the first's time."""
    first = step.advance(runs[0])
    if len(runs) == 1:
        return (first,)
    second = runs[1]
    while second.steps < round(first.time / second.dt):
        second = step.advance(replace(second, scene=with_view(second.scene, first.scene)))
    return first, second


def reconfigure(runs: Runs, scene: Scene) -> Runs:
    """A second flock that joins in the middle of a run starts as a copy of the first."""
    scenes = filter(None, (scene, second_scene(scene)))
    return tuple(map(changes.reconfigure, (runs[0], runs[-1]), scenes))


def with_state(runs: Runs, species: str, given: dict[str, Any]) -> Runs:
    """The second flock takes as much of it as it has the species and the rules for."""
    first, *others = changes.with_state(runs[0], species, given), *runs[1:]
    try:
        return first, *(_with_its_share(second, species, given) for second in others)
    except Flock3DError as error:
        raise Flock3DError(f"the second flock cannot take that state: {error}") from error


def _with_its_share(run: RunState, species: str, given: dict[str, Any]) -> RunState:
    everyone = species_of(run.scene)
    if species not in everyone:
        return run
    names = ("id", *changes.settable(everyone[species]))
    return changes.with_state(run, species, {name: values for name, values in given.items() if name in names})
