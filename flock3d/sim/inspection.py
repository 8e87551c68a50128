"""Inspecting the selected bird, by probing the step's own kernels as they run for it."""

from dataclasses import replace

import numpy as np

from flock3d.behaviors.behavior import Behavior
from flock3d.engine.protocol import ProbeResult
from flock3d.engine.table import Table
from flock3d.sim.kernels.steering import Steer
from flock3d.sim.plan import Plan, SpeciesPlan
from flock3d.sim.state import RunState
from flock3d.sim.steering_report import Contribution, SteeringReport
from flock3d.sim.step import sense


def inspect_selected(run: RunState, plan: Plan) -> SteeringReport | None:
    """A report on the step that the run is about to take. It does not affect that step."""
    selected = run.scene.look.selected
    row = None if selected is None else run.population.row_of(selected)
    if row is None:
        return None
    table = run.population.table
    species, context = next(pair for pair in sense(run, plan).species if row in pair[0].group)
    return _report(table, row, species, species.program.probe(context, row, table.successor()))


def _report(table: Table, row: int, species: SpeciesPlan, probes: list[ProbeResult]) -> SteeringReport:
    rows = np.array([row])
    state = table.take("state", rows)[0]
    offset = table.offsets["acceleration"]
    total = zero = np.zeros(3, np.float32)
    contributions = []
    radii = {}
    neighbors = {}
    for kernel, probe in zip(species.kernels, probes, strict=True):
        if not isinstance(kernel, Steer):
            continue
        behavior = kernel.rule
        before = total
        if probe.row is not None:
            total = probe.row[offset : offset + 3]
        if behavior.label and state in behavior.states:
            asked = zero if probe.vector is None else probe.vector
            contributions.append(Contribution(behavior.label, asked, total - before, _purpose(behavior, probe)))
        for name, (radius, found) in zip(behavior.senses, probe.searches, strict=False):
            neighbors[name] = np.sort(table.take("id", found))
            if 0 < radius < np.inf:
                radii[name] = radius

    # With arbitration by sum, the requests are scaled down together afterwards.
    settings = species.context.settings
    budget = np.inf if settings.is_particle else settings.max_acceleration
    magnitude = float(np.linalg.norm(total))
    scale = budget / magnitude if magnitude > budget else 1.0
    contributions = [replace(each, granted=scale * each.granted) for each in contributions]
    return SteeringReport(int(table.take("id", rows)[0]), budget, contributions, radii, neighbors)


def _purpose(behavior: Behavior, probe: ProbeResult) -> str:
    count = next((len(found) for _, found in probe.searches), 0)
    purpose = behavior.purpose.replace("{count}", f"{count:,}" if count else "its")
    return purpose.replace("{neighbors}", "neighbour" if count == 1 else "neighbours")
