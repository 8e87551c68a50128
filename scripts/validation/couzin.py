"""The four phases and the hysteresis of Couzin, Krause, James, Ruxton and Franks (2002)."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import flock3d
from flock3d.analysis.measures.table import MEASURES
from flock3d.analysis.plots import format_axes
from flock3d.analysis.sweeps.plots import plot_mean_and_deviation
from scripts.validation.figures import saved_plot
from scripts.validation.markdown import compare_with_range, mark_miss, table
from scripts.validation.trials import Results, Trial, run_trials


class Phase(NamedTuple):
    name: str
    scene: str
    alignment_radius: float  # m
    levels: tuple[str, str]  # the reported level of each order parameter


OPEN_SPACE = {"world.boundary": "open", "roost.weight": 0}
ORDER_PARAMETERS = ("polarization", "angular_momentum")
LEVELS = {"low": (0, 0.35), "high": (0.65, 1), "very high": (0.97, 1)}
PHASES = (
    Phase("swarm", "swarm", 1, ("low", "low")),
    Phase("torus", "torus", 2, ("low", "high")),
    Phase("dynamic parallel", "parallel", 4.5, ("high", "low")),
    Phase("highly parallel", "parallel", 11, ("very high", "low")),
)
# The order parameters at an alignment radius of 2 m, as read off the paper's figure, and the tolerance of a reading.
REPORTED_AT_2_M = {"rising": (0.26, 0.94), "falling": (0.92, 0.10)}
READING_TOLERANCE = 0.1
REPORTED_WIDEST_TORUS = 2.5  # m


def run_phases(seeds: Sequence[int], window: tuple[float, float] = (400, 500)) -> Results:
    trials = [
        Trial(phase.scene, OPEN_SPACE | {"alignment.radius": phase.alignment_radius}, [window]) for phase in PHASES
    ]
    return run_trials(trials, seeds)


def run_hysteresis(seeds: Sequence[int], radii: Sequence[float], seconds_each: float) -> Results:
    """Step through the alignment radii, and measure over the second half of the time at each."""
    dt = flock3d.load_scene("hysteresis").dt
    events = [{"time": index * seconds_each, "set": {"alignment.radius": radius}} for index, radius in enumerate(radii)]
    windows = [((index + 0.5) * seconds_each, (index + 1) * seconds_each - dt) for index in range(len(radii))]
    return run_trials([Trial("hysteresis", OPEN_SPACE | {"events": events}, windows)], seeds)


def count_seeds_in_phase(results: Results) -> list[int]:
    """For each phase, how many seeds have both order parameters at its levels."""
    counts = []
    for index, phase in enumerate(PHASES):
        matches = []
        for name, level in zip(ORDER_PARAMETERS, phase.levels, strict=True):
            low, high = LEVELS[level]
            matches.append((low <= results[name][index]) & (results[name][index] <= high))
        counts.append(int(np.all(matches, axis=0).sum()))
    return counts


def section(seeds: Sequence[int], folder: Path) -> str:
    return f"{_phases_section(seeds)}\n{_hysteresis_section(seeds, folder)}"


def _phases_section(seeds: Sequence[int]) -> str:
    results = run_phases(seeds)
    counts = count_seeds_in_phase(results)
    header = ["phase", "scene", "alignment radius, m", "reported polarization", "ours"]
    header += ["reported angular momentum", "ours", "seeds in the phase"]
    rows = []
    for index, phase in enumerate(PHASES):
        row = [phase.name, f"`{phase.scene}`", f"{phase.alignment_radius:g}"]
        for name, level in zip(ORDER_PARAMETERS, phase.levels, strict=True):
            row += [level, compare_with_range(results[name][index], *LEVELS[level])]
        row.append(mark_miss(f"{counts[index]} of {len(seeds)}", unless=counts[index] == len(seeds)))
        rows.append(row)
    return f"""\
## Couzin's zones

Couzin, Krause, James, Ruxton and Franks (2002) report four phases as the zone of alignment widens. These runs use
their parameters in open space: 100 birds at 3 m/s, turning at most 40°/s, with a 90° blind cone, repulsion within 1 m
and attraction within 14 m. Each run is averaged over the last 1,000 of 5,000 steps. *Low* is under {LEVELS["low"][1]},
*high* is over {LEVELS["high"][0]} and *very high* is over {LEVELS["very high"][0]}; those bounds are ours.

{table(header, rows)}

**Partly a fit.** The model can be interpreted in several ways, and we kept the closest match: the sums over the two
outer zones are each normalized before they are added, and a bird's own heading counts in the alignment. The four radii
were then chosen to lie inside the phases.
"""


def _hysteresis_section(seeds: Sequence[int], folder: Path) -> str:
    scene = flock3d.load_scene("hysteresis")
    radii = [scene.alignment.radius, *(event.set["alignment.radius"] for event in scene.events)]
    results = run_hysteresis(seeds, radii, scene.shot.time_of(scene.events[0]))
    peak = radii.index(max(radii))
    branches = {"rising": list(range(peak + 1)), "falling": list(range(peak, len(radii)))}  # indices into the radii

    with saved_plot(folder / "hysteresis.png", 2, size=(4.2, 2.9)) as all_axes:
        for index, (axes, name) in enumerate(zip(all_axes, ORDER_PARAMETERS, strict=True)):
            for branch, steps in branches.items():
                plot_mean_and_deviation(axes, [float(radii[step]) for step in steps], results[name][steps], branch)
            axes.plot([2, 2], [reported[index] for reported in REPORTED_AT_2_M.values()], "kx", label="reported")
            format_axes(axes, "alignment radius, m", MEASURES[name])

    rows = []
    for branch, steps in branches.items():
        step = next(step for step in steps if radii[step] == 2)
        for name, reported in zip(ORDER_PARAMETERS, REPORTED_AT_2_M[branch], strict=True):
            ours = compare_with_range(results[name][step], reported - READING_TOLERANCE, reported + READING_TOLERANCE)
            rows.append([f"{MEASURES[name].label} at 2 m, {branch}", f"{reported:.2f}", ours])
    is_torus = results["angular_momentum"][branches["rising"]] > LEVELS["high"][0]
    widest_torus = np.where(is_torus, np.array(radii[: peak + 1])[:, None], 0).max(axis=0)
    ours = compare_with_range(widest_torus, REPORTED_WIDEST_TORUS - 0.25, REPORTED_WIDEST_TORUS + 0.25)
    rows.append(["widest radius of the torus, rising, m", f"{REPORTED_WIDEST_TORUS}", ours])
    return f"""\
### Hysteresis

In the scene `hysteresis`, events widen the zone from {min(radii):g} to {max(radii):g} m and narrow it again,
by 0.5 m every 2,000 steps. Each radius is averaged over its last 1,000 steps. The reported values were read off a
figure, so a difference of up to {READING_TOLERANCE} counts as a match.

{table(["figure", "reported", "ours"], rows)}

![Polarization and angular momentum as the radius rises and falls]({folder.name}/hysteresis.png)
"""
