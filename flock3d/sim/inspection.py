"""Why one bird did what it did: the step's own formulas, watched as they run for it."""

from dataclasses import dataclass, field

import numpy as np

from flock3d.engine.batch import Watched
from flock3d.engine.table import Table
from flock3d.geometry.vectors import Indices, Vectors
from flock3d.sim.kernels.steering import Steer
from flock3d.sim.plan import SpeciesPlan


@dataclass(frozen=True, eq=False)
class Contribution:
    """One behaviour's share of the acceleration."""

    name: str
    asked: Vectors  # (3,) m/s²
    granted: Vectors  # (3,) m/s²


@dataclass(frozen=True, eq=False)
class SteeringDebug:
    id: int
    budget: float  # m/s²
    contributions: list[Contribution] = field(default_factory=list)  # in priority order
    radii: dict[str, float] = field(default_factory=dict)  # m, of the rules that have one
    neighbors: dict[str, Indices] = field(default_factory=dict)  # the ids of those that each rule went by


def steering_of(table: Table, row: int, plan: SpeciesPlan, watched: list[Watched]) -> SteeringDebug:
    """`table` is as the step found it."""
    own = np.array([row])
    state = table.take("state", own)[0]
    debug = SteeringDebug(int(table.take("id", own)[0]), plan.context.settings.max_acceleration)
    acceleration = slice(table.firsts["acceleration"], table.firsts["acceleration"] + 3)
    so_far, nothing = np.zeros(3, np.float32), np.zeros(3, np.float32)
    for formula, seen in zip(plan.formulas, watched, strict=True):
        if not isinstance(formula, Steer):
            continue
        behavior, before = formula.behavior, so_far
        so_far = before if seen.row is None else seen.row[acceleration]
        if behavior.label and state in behavior.states:
            debug.contributions.append(
                Contribution(behavior.label, nothing if seen.note is None else seen.note, so_far - before)
            )
        for name, (radius, rows) in zip(behavior.senses, seen.searches, strict=False):
            debug.neighbors[name] = np.sort(table.take("id", rows))
            if 0 < radius < np.inf:
                debug.radii[name] = radius
    # Requests that are simply added are trimmed together.
    trim = debug.budget / max(float(np.linalg.norm(so_far)), debug.budget)
    debug.contributions[:] = [Contribution(each.name, each.asked, trim * each.granted) for each in debug.contributions]
    return debug
