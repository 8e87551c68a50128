"""Plots as PNG files: curves over time, and a sweep's curves or maps."""

import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from flock3d.analysis.metrics import shown_as
from flock3d.geometry.vectors import Scalars
from flock3d.sim.frame import Units

COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]  # Okabe and Ito's
STYLE: Any = {
    "axes.prop_cycle": f"cycler(color={COLORS})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "text.parse_math": False,  # a $ in a user's text stays a $
    "font.size": 9,
}
MOST_CURVES = 3  # values of a second setting; more make a map
MOST_TICKS = 7

Destination = Path | IO[bytes]
Varied = dict[str, Sequence[Any]]


@contextmanager
def figure(
    path: Destination, count: int, across: int = 3, size: tuple[float, float] = (3.6, 2.5)
) -> Iterator[list[Axes]]:
    """Yield so many axes to draw on, each of `size` inches. Their labelled lines share one legend."""
    with matplotlib.rc_context(STYLE):
        rows, across = math.ceil(count / across), min(count, across)
        page = Figure((size[0] * across, size[1] * rows + 0.3), dpi=120, layout="constrained")
        yield (axes := [page.add_subplot(rows, across, index + 1) for index in range(count)])
        lines, labels = axes[0].get_legend_handles_labels()
        if labels:
            page.legend(lines, labels, loc="outside upper center", ncols=len(labels))
        page.savefig(path, format="png")


def plot_curves(
    path: Destination, times: Sequence[float], curves: dict[str, list[Scalars]], labels: Sequence[str], units: Units
) -> None:
    with figure(path, len(curves)) as all_axes:
        for axes, (name, both) in zip(all_axes, curves.items(), strict=True):
            for values, label in itertools.zip_longest(both, labels):
                axes.plot(times, values, ".-" if len(times) < 20 else "-", label=label, linewidth=1.2)
            show_measure(axes, name, units.in_label("time, s"))
            axes.set_ylabel(units.in_label(shown_as(name).label))


def plot_sweep(path: Path, varied: Varied, results: dict[str, NDArray[Any]]) -> None:
    """Each result has an axis for each varied setting and a last for the seeds, with NaN for a failed run."""
    (across, places), *others = varied.items()
    if len(others) > 1 or (others and len(others[0][1]) > MOST_CURVES):
        _plot_maps(path, varied, results)
        return
    labels = [f"{key} = {value}" for key, values in others for value in values]
    with figure(path, len(results)) as all_axes:
        for axes, (name, values) in zip(all_axes, results.items(), strict=True):
            lines = values.reshape(len(places), -1, values.shape[-1]).swapaxes(0, 1)
            for line, label in itertools.zip_longest(lines, labels or ["mean ± standard deviation; a dot a seed"]):
                with_spread(axes, places, line, label)
            show_measure(axes, name, across)


def with_spread(axes: Axes, places: Sequence[Any], values: NDArray[Any], label: str | None) -> None:
    """The mean and standard deviation of `values`, (places, seeds), and each seed as a dot."""
    known = np.ma.masked_invalid(values)
    mean, spread = known.mean(axis=1).filled(np.nan), known.std(axis=1, ddof=values.shape[1] > 1).filled(0)
    if all(type(place) in (int, float) for place in places):
        order = np.argsort(places)
        at, mean, spread, values = (np.asarray(each)[order] for each in (places, mean, spread, values))
        color = axes.plot(at, mean, "o-", markersize=3, label=label)[0].get_color()
        axes.fill_between(at, mean - spread, mean + spread, color=color, alpha=0.18, linewidth=0)
    else:
        at = np.arange(len(places))
        color = axes.errorbar(at, mean, spread, fmt="o", capsize=4, label=label)[0].get_color()
        axes.set(xticks=at, xticklabels=list(map(_tick, places)), xlim=(-0.5, len(places) - 0.5))
    axes.plot(at, values, ".", color=color, markersize=3, alpha=0.45)


def show_measure(axes: Axes, name: str, across: str) -> None:
    axes.set(xlabel=across, ylabel=shown_as(name).label)
    top = 1 if shown_as(name).is_share else max(axes.dataLim.y1, 0) or 1
    axes.set_ylim(-0.02 * top, 1.05 * top)


def _plot_maps(path: Path, varied: Varied, results: dict[str, NDArray[Any]]) -> None:
    """A map of each measure's mean; with a third setting, a row of them for each of its values."""
    (across, xs), (up, ys), *third = varied.items()
    rows = [f"\n{key} = {_tick(value)}" for key, values in third for value in values] or [""]
    with figure(path, len(rows) * len(results), len(results) if third else 3, (3.6, 2.9)) as all_axes:
        for axes, (row, name) in zip(all_axes, itertools.product(range(len(rows)), results), strict=True):
            means = np.ma.masked_invalid(results[name]).mean(axis=-1).reshape(len(xs), len(ys), -1)
            low, high = (0, 1) if shown_as(name).is_share else (means.min(), means.max())
            image = axes.imshow(means[:, :, row].T, origin="lower", aspect="auto", vmin=low, vmax=high)
            axes.figure.colorbar(image)
            axes.set(title=shown_as(name).label + rows[row], xlabel=across, ylabel=up)
            for axis, values in ((axes.xaxis, xs), (axes.yaxis, ys)):
                ticks = range(0, len(values), math.ceil(len(values) / MOST_TICKS))
                axis.set_ticks(ticks, [_tick(values[tick]) for tick in ticks])


def _tick(value: Any) -> str:
    return f"{value:.3g}" if isinstance(value, float) else str(value)[-24:]
