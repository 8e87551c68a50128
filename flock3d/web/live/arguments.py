"""Finding the arguments of the formulas that hold a setting, so that a page's slider can write them."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from flock3d.core.lookup import get_setting
from flock3d.engine.arguments import Parameter
from flock3d.engine.inputs import Path, resolve
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.context import Context, make_contexts
from flock3d.sim.state import RunState
from flock3d.web.live.offers import SEED


class Source(NamedTuple):
    key: str
    component: int  # of a vector; otherwise 0


class ArgumentSources:
    """A species may inherit a setting or override it. So each key is probed, to see which arguments follow it."""

    def __init__(self, run: RunState, keys: list[str]) -> None:
        """The run must have birds of every species that any plan has."""
        self._probes = {key: [_contexts(run, {key: value}) for value in _two_values(key)] for key in keys}
        self.source_of = cache(self._source_of)

    def _source_of(self, species: str, parameter: Parameter) -> Source | None:
        if parameter.path == (SEED,):
            return Source(SEED, 0)
        if parameter.is_per_step:
            return None
        last = parameter.path[-1]
        for key, contexts in self._probes.items():
            first, second = (_value(each[species], parameter.path) for each in contexts)
            if first != second:
                return Source(key, last if isinstance(last, int) else 0)
        return None


def _two_values(key: str) -> Iterator[Any]:
    declared = get_setting(Scene, key)
    for value in declared.meta.within or ():
        number = int(value) if declared.kind == "whole" else value
        yield [number] * 3 if declared.kind == "vector" else number


def _contexts(run: RunState, changes: dict[str, Any]) -> dict[str, Context]:
    assert run.plan
    scene = with_changes(run.scene, changes)
    contexts = make_contexts(scene, run.population, run.world, run.dt, run.seed, run.plan.engine)
    return {context.settings.name: context for context in contexts}


def _value(context: Context, path: Path) -> Any:
    """None for what only another plan has, such as a curve that is not in use."""
    try:
        return np.asarray(resolve(context, path)).item()
    except AttributeError:
        return None
