"""The four phases and the hysteresis of Couzin, Krause, James, Ruxton and Franks (2002)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

import flock3d
from flock3d.analysis.plots import figure, show_measure, with_spread
from scripts.validation.trials import Measured, Trial, judged, marked, over_seeds, table

OPEN = {"world.boundary": "open", "roost.weight": 0}
NAMES = ("polarization", "angular_momentum")
LEVELS = {"low": (0, 0.35), "high": (0.65, 1), "very high": (0.97, 1)}
# The scene, its alignment radius, and the polarization and angular momentum that mark the phase.
PHASES = {
    "swarm": ("swarm", 1, "low", "low"),
    "torus": ("torus", 2, "low", "high"),
    "dynamic parallel": ("parallel", 4.5, "high", "low"),
    "highly parallel": ("parallel", 11, "very high", "low"),
}
AT_TWO = {"rising": (0.26, 0.94), "falling": (0.92, 0.10)}  # read off the paper's figure
READING = 0.1  # how near to those counts as the same
LAST_TORUS = 2.5  # m


def phases(seeds: Sequence[int], span: tuple[float, float] = (400, 500)) -> Measured:
    trials = [Trial(scene, OPEN | {"alignment.radius": radius}, [span]) for scene, radius, *_ in PHASES.values()]
    return over_seeds(trials, seeds)


def loop(seeds: Sequence[int], radii: Sequence[float] = (), lasts: float = 0) -> tuple[list[float], Measured]:
    """The radii in turn, and the measures over the second half of each one's time. By default, the scene's own."""
    scene = flock3d.load_scene("hysteresis")
    radii = list(radii) or [scene.alignment.radius, *(event.set["alignment.radius"] for event in scene.events)]
    lasts = lasts or scene.events[0].time
    events = [{"time": index * lasts, "set": {"alignment.radius": radius}} for index, radius in enumerate(radii)]
    spans = [((index + 0.5) * lasts, (index + 1) * lasts - scene.dt) for index in range(len(radii))]
    return radii, over_seeds([Trial("hysteresis", OPEN | {"events": events}, spans)], seeds)


def in_phase(measured: Measured) -> list[int]:
    """How many seeds end in each phase's ranges."""
    counts = []
    for index, (_, _, *levels) in enumerate(PHASES.values()):
        values = [(measured[name][index], *LEVELS[level]) for name, level in zip(NAMES, levels, strict=True)]
        counts.append(int(np.all([(low <= each) & (each <= high) for each, low, high in values], axis=0).sum()))
    return counts


def section(seeds: Sequence[int], folder: Path) -> str:
    found, (radii, looped) = phases(seeds), loop(seeds)
    top = radii.index(max(radii))
    ways = {"rising": list(range(top + 1)), "falling": list(range(top, len(radii)))}
    with figure(folder / "hysteresis.png", 2, size=(4.2, 2.9)) as all_axes:
        for axes, name in zip(all_axes, NAMES, strict=True):
            for way, steps in ways.items():
                with_spread(axes, [float(radii[step]) for step in steps], looped[name][steps], way)
            axes.plot([2, 2], [each[NAMES.index(name)] for each in AT_TWO.values()], "kx", label="reported")
            show_measure(axes, name, "alignment radius, m")

    phase_rows = []
    for index, (phase, (scene, radius, *levels)) in enumerate(PHASES.items()):
        ours = [judged(found[name][index], *LEVELS[level]) for name, level in zip(NAMES, levels, strict=True)]
        count = in_phase(found)[index]
        seeds_in = marked(f"{count} of {len(seeds)}", count == len(seeds))
        phase_rows.append([phase, f"`{scene}`", f"{radius:g}", levels[0], ours[0], levels[1], ours[1], seeds_in])
    loop_rows = [
        [
            f"{name.replace('_', ' ')} at 2 m, {way}",
            f"{value:.2f}",
            judged(looped[name][step], value - READING, value + READING),
        ]
        for way, steps in ways.items()
        for step in steps
        if radii[step] == 2
        for name, value in zip(NAMES, AT_TWO[way], strict=True)
    ]
    milling = looped["angular_momentum"][ways["rising"]] > LEVELS["high"][0]
    widest = (milling * np.array(radii[: top + 1])[:, None]).max(axis=0)
    loop_rows.append(
        ["widest radius of the torus, rising, m", f"{LAST_TORUS}", judged(widest, LAST_TORUS - 0.25, LAST_TORUS + 0.25)]
    )
    header = ["phase", "scene", "alignment radius, m", "reported polarization", "ours"]
    header += ["reported angular momentum", "ours", "seeds in the phase"]
    return f"""\
## Couzin's zones

Couzin, Krause, James, Ruxton and Franks (2002) report four phases as the shell of alignment widens. These runs use
their parameters in open space: 100 birds at 3 m/s, turning at most 40°/s, with a 90° blind cone, repulsion within 1 m
and attraction within 14 m. Each is averaged over the last 1,000 of 5,000 steps. *Low* is under {LEVELS["low"][1]},
*high* is over {LEVELS["high"][0]} and *very high* is over {LEVELS["very high"][0]}; those bounds are ours.

{table(header, phase_rows)}

**Partly a fit.** The model can be read in several ways. The reading that came closest was kept: the two shells' sums
are each made a unit vector before they are added, and a bird's own heading counts in the alignment. The four radii were
then chosen to lie inside the phases.

### Hysteresis

In the scene `hysteresis`, events widen the shell from {min(radii):g} to {max(radii):g} m and narrow it again,
by 0.5 m every 2,000 steps. Each value is averaged over its last 1,000. The reported values are readings of a figure,
so within {READING} counts as a match.

{table(["figure", "reported", "ours"], loop_rows)}

![Polarization and angular momentum as the radius rises and falls]({folder.name}/hysteresis.png)
"""
