"""The plot of a calibration: recorded distributions beside simulated ones, and where the nearest neighbour sits."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from flock3d.analysis.calibration.observations import Observations, defined, quantile
from flock3d.analysis.plots import subplots
from flock3d.analysis.tracks.neighbors import MapView, draw_map, map_bins, map_views
from flock3d.geometry.vectors import Scalars
from flock3d.sim.frame import Units

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SIDES = ("recorded", "simulated")
STYLES: tuple[dict[str, Any], ...] = ({"fill": True, "alpha": 0.45}, {"linewidth": 1.6})  # of their histograms
HISTOGRAM_BINS = 30
COLUMNS = 4


def plot_comparison(recorded: Observations, simulated: Observations, units: Units, title: str) -> "Figure":
    both = (recorded, simulated)
    distributions = {
        "polarization": [seen.polarization for seen in both],
        f"spacing, {units.length}": [seen.spacing for seen in both],
        f"speed, {units.speed}": [seen.speed for seen in both],
        "turn rate, °/s": [seen.turn_rate for seen in both],
    }
    reach = 1.1 * quantile(recorded.spacing, 0.9) or 1.0
    views = [map_views(seen.neighbor, reach) for seen in both]
    view_pairs = list(zip(*views, strict=False))  # from above, and from the side unless either is flat
    if len(view_pairs) == 1:  # which leaves room for two more
        distributions |= {
            f"distance from the centre, {units.length}": [np.linalg.norm(seen.offset, axis=1) for seen in both],
            "angular momentum": [seen.angular_momentum for seen in both],
        }
    with subplots(2 * COLUMNS, COLUMNS, size=(3.1, 2.9)) as (figure, all_axes):
        for axes, (label, values) in zip(all_axes, distributions.items(), strict=False):
            _draw_histograms(axes, label, values)
        for first, pair in zip(range(len(distributions), len(all_axes), 2), view_pairs, strict=True):
            _draw_maps(figure, all_axes[first : first + 2], pair, reach, units)
        figure.supxlabel(f"{title} The recorded part shown here was held out of the tuning.", fontsize="medium")
    return figure


def _draw_maps(figure: "Figure", pair: list["Axes"], views: Sequence[MapView], reach: float, units: Units) -> None:
    """On one colour scale."""
    bins = map_bins(len(views[0].xs))
    images = []
    for axes, view, side in zip(pair, views, SIDES, strict=True):
        images.append(draw_map(axes, view, reach, bins, units, weight=100 / max(len(defined(view.xs)), 1)))
        axes.set_title(f"nearest neighbour, {side}", fontsize="medium")
    highest = max(image.get_clim()[1] for image in images)
    for image in images:
        image.set_clim(0, highest)
    figure.colorbar(images[-1], ax=pair[-1], label="% of samples", shrink=0.7)


def _draw_histograms(axes: "Axes", label: str, sides: list[Scalars]) -> None:
    sides = [defined(values) for values in sides]
    low = np.nanmin([quantile(values, 0.005) for values in sides])
    high = np.nanmax([quantile(values, 0.99) for values in sides])
    edges = np.histogram_bin_edges([], HISTOGRAM_BINS, (round(low, 6), round(high, 6)))
    for values, side, style in zip(sides, SIDES, STYLES, strict=True):
        counts, _ = np.histogram(values, edges)
        axes.stairs(100 * counts / max(len(values), 1), edges, label=side, **style)
    axes.set(xlabel=label, ylabel="% of samples")
    axes.locator_params("x", nbins=5)
