"""A trial's results: the means of some measures over a span of one flight, and the conditions that gave them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from flock3d.analysis.curves import Sample, curve
from flock3d.analysis.measures.table import MEASURES
from flock3d.core.declarations import Pair
from flock3d.core.lookup import change_scope
from flock3d.scene.keys import differences
from flock3d.scene.labels import describe_change
from flock3d.scene.requirements import inactive_reason
from flock3d.scene.settings import RULES, Scene, second_scene
from flock3d.sim.simulation import Simulation

SAMPLE_SECONDS = 0.25
CONDITION_TITLES = ("rules on", "other changes", "seed", "time, s")
LISTED_APART = ("seed", "compare", "events", "lesson", *(f"{rule}.enabled" for rule in RULES))
THRESHOLDS = ("measures.species", "measures.linking_distance", "measures.collision_distance")


class Result(NamedTuple):
    conditions: tuple[str, ...]  # under CONDITION_TITLES
    means: dict[str, float]  # by measure; NaN if it was never defined


class Trial(NamedTuple):
    samples: list[Sample]  # of the whole flight
    results: list[Result]  # one for each side


def run_trial(take: Scene, base: Scene, span: Pair, measures: Sequence[str]) -> Trial:
    """Fly a take again, so that the means do not depend on which frames were drawn.

    The conditions are described by how they differ from `base`.
    """
    sim = Simulation(take)
    scenes = filter(None, (sim.scene, second_scene(sim.scene)))
    first, last = (round(time / take.dt) for time in span)
    stride = max(round(SAMPLE_SECONDS / take.dt), 1)
    samples = []
    for steps in np.diff(range(first % stride, last + 1, stride), prepend=0).tolist():
        sim.step(steps)
        samples.append(Sample.of(sim.frame))
    in_span = samples[first // stride :]
    results = [
        Result(_conditions(scene, base, span), {name: _mean(in_span, name, side) for name in measures})
        for side, scene in enumerate(scenes)
    ]
    return Trial(samples, results)


def table_of(results: Sequence[Result], measures: Sequence[str] = ()) -> list[list[str]]:
    """A row of titles, and then one for each result. It has columns for `measures` even if no result has them."""
    names = list(dict.fromkeys([*measures, *(name for result in results for name in result.means)]))
    rows = [
        [*result.conditions, *(format_mean(result.means.get(name, np.nan)) for name in names)] for result in results
    ]
    return [[*CONDITION_TITLES, *(MEASURES[name].axis_label() for name in names)], *rows]


def format_mean(mean: float) -> str:
    if np.isnan(mean):
        return ""
    return f"{mean:.{2 if mean < 10 else 1 if mean < 100 else 0}f}"


def _mean(samples: list[Sample], name: str, side: int) -> float:
    values = curve(samples, name, side)
    defined = values[~np.isnan(values)]
    return float(defined.mean()) if len(defined) else np.nan


def _conditions(scene: Scene, base: Scene, span: Pair) -> tuple[str, ...]:
    rules = [rule for rule in RULES if scene.get(rule).enabled]
    changes = [
        describe_change(key, value)
        for key, value in differences(base, scene).items()
        if key in THRESHOLDS or _affects_the_flight(scene, key)
    ]
    return ", ".join(rules) or "none", "; ".join(changes), str(scene.seed), f"{span[0]:g} to {span[1]:g}"


def _affects_the_flight(scene: Scene, key: str) -> bool:
    is_listed_apart = any(key == each or key.startswith(f"{each}.") for each in LISTED_APART)
    if is_listed_apart or change_scope(Scene, key) == "view":
        return False
    return key.startswith(("species.", "behaviors.")) or not inactive_reason(scene, key)
