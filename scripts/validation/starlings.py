"""The murmuration against the starlings of Ballerini et al. (2008) and Cavagna et al. (2010)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from flock3d.analysis.plots import figure, show_measure, with_spread
from scripts.validation.trials import Measured, Trial, judged, marked, over_seeds, spread, table

SIZES = (500, 1000, 2000, 4000)
# Each measure's title, its reported figure, and the range that counts as a match.
REPORTED = {
    "polarization": ("polarization", "0.96 ± 0.03", 0.93, 0.99),
    "nearest_distance": ("nearest bird, m", "0.68 to 1.51", 0.68, 1.51),
    "mean_speed": ("speed, m/s", "6.8 to 19.1, mean 11.6", 6.8, 19.1),
    "width_ratio": ("width / thickness", "2.8 ± 0.4", 2.4, 3.2),
    "length_ratio": ("length / thickness", "5.6 ± 1.0", 4.6, 6.6),
    "tilt": ("thin axis from the vertical, °", "vertical; under 15 here", 0, 15),
    "correlation_share": ("correlation length / extent", "0.35; within 0.03 here", 0.32, 0.38),
}
PERCEPTIONS: dict[str, dict[str, object]] = {
    "nearest 7": {"perception.neighbors": "nearest"},
    **{
        f"within {radius} m": {"perception.neighbors": "radius", "cohesion.radius": radius, "alignment.radius": radius}
        for radius in (1.6, 1.9)
    },
}
ATTACKED = 1000  # birds
WHOLE = 0.9  # of the birds in the largest group


def calm(sizes: Sequence[int], seeds: Sequence[int], span: tuple[float, float] = (30, 150)) -> Measured:
    trials = [
        Trial("murmuration", {"flock.count": size, "predators.count": 0, "measures.shape": True}, [span])
        for size in sizes
    ]
    return over_seeds(trials, seeds)


def attacked(seeds: Sequence[int], falcons: int, span: tuple[float, float] = (30, 60)) -> Measured:
    common = {"flock.count": ATTACKED, "predators.count": falcons, "measures.shape": True}
    trials = [Trial("murmuration", common | changes | {"look.selected": 0}, [span]) for changes in PERCEPTIONS.values()]
    return over_seeds(trials, seeds)


def section(seeds: Sequence[int], folder: Path) -> str:
    found = calm(SIZES, seeds)
    with figure(folder / "starlings.png", 6) as all_axes:
        for axes, name in zip(all_axes[:5], REPORTED, strict=False):
            axes.axhspan(*REPORTED[name][2:], color="0.88", label="reported")
            with_spread(axes, SIZES, found[name], "ours")
            show_measure(axes, name, "birds")
        reach = np.array([0, 1.05 * found["extent"].max()])
        all_axes[5].plot(reach, 0.35 * reach, color="0.7", linewidth=3)
        all_axes[5].plot(found["extent"].ravel(), found["correlation_length"].ravel(), ".")
        show_measure(all_axes[5], "correlation_length", "extent, m")
    rows = [
        [title, figure_, *(judged(each, low, high) for each in found[name])]
        for name, (title, figure_, low, high) in REPORTED.items()
    ]
    rows.append(["share in the largest group", "", *map(spread, found["largest_share"])])
    lengths = found["correlation_length"].mean(axis=1)
    grows = marked(f"from {lengths[0]:.0f} to {lengths[-1]:.0f} m", bool((np.diff(lengths) > 0).all()))
    return f"""\
## Starlings

The scene `murmuration` without its falcon, averaged from 30 to 150 s. The reported figures are from Ballerini et al.
(2008) and Cavagna et al. (2010), for wild flocks of about 100 to 4,000. Shape and correlation are of the largest group.
Our proportions are ratios of standard deviations along the principal axes, which need not be how the field
study took them.

{table(["figure", "reported", *(f"{size:,} birds" for size in SIZES)], rows)}

**These are fits, not predictions.** The weights of the rules, the separation radius, the noise and the roost were tuned
on other seeds, by a search and by eye, with the figures at 1,000 and 4,000 birds in view. The 7 neighbours are
taken from the field study. Every rule is local, and the preferred height is constant.

Cavagna et al. find that the correlation length grows with the flock. Ours grows {grows}. Nothing was tuned to that, but
it is weak evidence: the first zero of this correlation scales with any flock that turns or bends as a whole.

![The murmuration's measures against its size]({folder.name}/starlings.png)

{_attack(seeds, folder)}"""


def _attack(seeds: Sequence[int], folder: Path) -> str:
    quiet, hunted = attacked(seeds, 0), attacked(seeds, 1)
    with figure(folder / "attack.png", 2, size=(4.2, 2.9)) as all_axes:
        for axes, name in zip(all_axes, ("group_count", "largest_share"), strict=True):
            for label, measured in (("no falcon", quiet), ("falcon", hunted)):
                with_spread(axes, list(PERCEPTIONS), measured[name], label)
            show_measure(axes, name, "")
    rows = []
    for index, perception in enumerate(PERCEPTIONS):
        whole, stays = int((hunted["largest_share"][index] >= WHOLE).sum()), perception.startswith("nearest")
        rows.append(
            [
                perception,
                spread(quiet["heeded"][index], 1),
                *(spread(measured["group_count"][index], 1) for measured in (quiet, hunted)),
                "mostly whole" if stays else "mostly split",
                marked(f"{whole} of {len(seeds)} whole", (whole > len(seeds) / 2) == stays),
            ]
        )
    kept = judged(
        over_seeds([Trial("murmuration", {"measures.shape": True}, [(0, 120)])], seeds)["largest_share"], 0.75, 1
    )
    nearest, narrow, _ = hunted["group_count"]
    fewer = marked(f"{nearest.mean():.1f} against {narrow.mean():.1f}", nearest.mean() < narrow.mean())
    return f"""\
### Under attack

As it is bundled, with its falcon, the scene keeps {kept} of its birds in one group over the first two
minutes. Our own aim is 0.75.

In a 2D simulation, Ballerini et al. found that flocks which heed their nearest few mostly stay whole under attack, and
that flocks with a fixed radius mostly split. Here {ATTACKED:,} birds fly in 3D, and are averaged from 30 to 60 s. The
narrow radius was chosen to hold about 7 birds. A flock is *whole* if its largest group holds {WHOLE:.0%} of it.
**Nothing was tuned to this test.**

{table(["birds heed", "neighbours heeded", "groups, no falcon", "groups, falcon", "reported", "ours, falcon"], rows)}

With about as many neighbours heeded, the nearest 7 should make fewer groups than a radius. They make {fewer}.

![Groups with and without the falcon]({folder.name}/attack.png)
"""
