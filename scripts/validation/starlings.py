"""The murmuration compared with the starlings of Ballerini et al. (2008) and Cavagna et al. (2010)."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from flock3d.analysis.measures.table import MEASURES
from flock3d.analysis.plots import format_axes
from flock3d.analysis.sweeps.plots import plot_mean_and_deviation
from scripts.validation.figures import saved_plot
from scripts.validation.markdown import compare_with_range, mark_miss, mean_and_deviation, table
from scripts.validation.trials import Results, Trial, run_trials


class Reported(NamedTuple):
    title: str
    text: str
    low: float  # the range that counts as a match
    high: float


FLOCK_SIZES = (500, 1000, 2000, 4000)
REPORTED = {
    "polarization": Reported("polarization", "0.96 ± 0.03", 0.93, 0.99),
    "nearest_distance": Reported("nearest bird, m", "0.68 to 1.51", 0.68, 1.51),
    "mean_speed": Reported("speed, m/s", "6.8 to 19.1, mean 11.6", 6.8, 19.1),
    "width_ratio": Reported("width / thickness", "2.8 ± 0.4", 2.4, 3.2),
    "length_ratio": Reported("length / thickness", "5.6 ± 1.0", 4.6, 6.6),
    "tilt": Reported("thin axis from the vertical, °", "vertical; under 15 here", 0, 15),
    "correlation_share": Reported("correlation length / extent", "0.35; within 0.03 here", 0.32, 0.38),
}
NEIGHBORHOODS: dict[str, dict[str, object]] = {
    "nearest 7": {"perception.neighbors": "nearest"},
    "within 1.6 m": {"perception.neighbors": "radius", "cohesion.radius": 1.6, "alignment.radius": 1.6},
    "within 1.9 m": {"perception.neighbors": "radius", "cohesion.radius": 1.9, "alignment.radius": 1.9},
}
ATTACKED_FLOCK_SIZE = 1000
WHOLE_SHARE = 0.9  # a flock counts as whole if its largest group has this share of the birds


def run_undisturbed(sizes: Sequence[int], seeds: Sequence[int], window: tuple[float, float] = (30, 150)) -> Results:
    common = {"predators.count": 0, "measures.shape": True}
    return run_trials([Trial("murmuration", {"flock.count": size} | common, [window]) for size in sizes], seeds)


def run_attacks(
    seeds: Sequence[int],
    falcons: int,
    window: tuple[float, float] = (30, 60),
    neighborhoods: Iterable[str] = NEIGHBORHOODS,
) -> Results:
    """A trial for each neighbourhood. A bird is selected so that its neighbours are counted."""
    common = {
        "flock.count": ATTACKED_FLOCK_SIZE,
        "predators.count": falcons,
        "measures.shape": True,
        "look.selected": 0,
    }
    return run_trials([Trial("murmuration", common | NEIGHBORHOODS[name], [window]) for name in neighborhoods], seeds)


def section(seeds: Sequence[int], folder: Path) -> str:
    return f"{_undisturbed_section(seeds, folder)}\n{_attack_section(seeds, folder)}"


def _undisturbed_section(seeds: Sequence[int], folder: Path) -> str:
    results = run_undisturbed(FLOCK_SIZES, seeds)
    with saved_plot(folder / "starlings.png", 6) as (*size_axes, scaling_axes):
        for axes, (name, reported) in zip(size_axes, REPORTED.items(), strict=False):
            axes.axhspan(reported.low, reported.high, color="0.88", label="reported")
            plot_mean_and_deviation(axes, FLOCK_SIZES, results[name], "ours")
            format_axes(axes, "birds", MEASURES[name])
        extents = np.array([0, 1.05 * results["extent"].max()])
        scaling_axes.plot(extents, 0.35 * extents, color="0.7", linewidth=3)  # the reported slope
        scaling_axes.plot(results["extent"].ravel(), results["correlation_length"].ravel(), ".")
        format_axes(scaling_axes, "extent, m", MEASURES["correlation_length"])

    rows = []
    for name, reported in REPORTED.items():
        ours = [compare_with_range(values, reported.low, reported.high) for values in results[name]]
        rows.append([reported.title, reported.text, *ours])
    rows.append(["share in the largest group", "", *map(mean_and_deviation, results["largest_share"])])
    lengths = results["correlation_length"].mean(axis=1)
    growth = mark_miss(f"from {lengths[0]:.0f} to {lengths[-1]:.0f} m", unless=bool((np.diff(lengths) > 0).all()))
    return f"""\
## Starlings

This is the scene `murmuration` without its falcon, averaged from 30 to 150 s. The reported figures are from Ballerini
et al. (2008) and Cavagna et al. (2010), for wild flocks of about 100 to 4,000. Shape and correlation describe the
largest group. Our proportions are ratios of standard deviations along the principal axes; the field study may have
defined them differently.

{table(["figure", "reported", *(f"{size:,} birds" for size in FLOCK_SIZES)], rows)}

**These are fits, not predictions.** The weights of the rules, the separation radius, the noise and the roost were tuned
on other seeds, by a search and by a model's visual judgement, against the figures at 1,000 and 4,000 birds. The 7
neighbours come from the field study. Every rule is local, and the preferred height is constant.

Cavagna et al. find that the correlation length grows with the flock. Ours grows {growth}. Nothing was tuned
for that, but it is weak evidence: this correlation's first zero scales with any flock that turns or bends as a whole.

![The murmuration's measures against its size]({folder.name}/starlings.png)
"""


def _attack_section(seeds: Sequence[int], folder: Path) -> str:
    undisturbed = run_attacks(seeds, falcons=0)
    hunted = run_attacks(seeds, falcons=1)
    with saved_plot(folder / "attack.png", 2, size=(4.2, 2.9)) as all_axes:
        for axes, name in zip(all_axes, ("group_count", "largest_share"), strict=True):
            plot_mean_and_deviation(axes, list(NEIGHBORHOODS), undisturbed[name], "no falcon")
            plot_mean_and_deviation(axes, list(NEIGHBORHOODS), hunted[name], "falcon")
            format_axes(axes, "", MEASURES[name])

    header = ["neighbourhood", "neighbours", "groups, no falcon", "groups, falcon", "reported", "ours, falcon"]
    rows = []
    for index, (neighborhood, changes) in enumerate(NEIGHBORHOODS.items()):
        whole_count = int((hunted["largest_share"][index] >= WHOLE_SHARE).sum())
        is_mostly_whole = whole_count > len(seeds) / 2
        is_reported_whole = changes["perception.neighbors"] == "nearest"
        rows.append(
            [
                neighborhood,
                mean_and_deviation(undisturbed["neighbor_count"][index], 1),
                mean_and_deviation(undisturbed["group_count"][index], 1),
                mean_and_deviation(hunted["group_count"][index], 1),
                "mostly whole" if is_reported_whole else "mostly split",
                mark_miss(f"{whole_count} of {len(seeds)} whole", unless=is_mostly_whole == is_reported_whole),
            ]
        )
    bundled = run_trials([Trial("murmuration", {"measures.shape": True}, [(0, 120)])], seeds)
    kept_share = compare_with_range(bundled["largest_share"], 0.75, 1)
    nearest, narrow, _ = (values.mean() for values in hunted["group_count"])
    comparison = mark_miss(f"{nearest:.1f} against {narrow:.1f}", unless=nearest < narrow)
    return f"""\
### Under attack

The bundled scene, with its falcon, keeps {kept_share} of its birds in one group over the first two
minutes. Our own target is 0.75.

In a 2D simulation, Ballerini et al. found that flocks mostly stay whole under attack if each bird follows its nearest
few, and mostly split if it follows those within a fixed radius. Here {ATTACKED_FLOCK_SIZE:,} birds fly in 3D,
averaged from 30 to 60 s. The narrow radius was chosen to hold about 7 birds. A flock is *whole* if its largest
group holds {WHOLE_SHARE:.0%} of it. **Nothing was tuned for this test.**

{table(header, rows)}

For a similar number of neighbours, the nearest 7 should make fewer groups than a radius. They make {comparison}.

![Groups with and without the falcon]({folder.name}/attack.png)
"""
