"""What all plots share, and the plot of measures over time. matplotlib is slow to import, so it loads on first use."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from flock3d.analysis.measures.definition import Quantity
from flock3d.analysis.measures.observables import quantity_of
from flock3d.analysis.measures.table import MEASURES
from flock3d.geometry.vectors import Scalars
from flock3d.sim.frame import Units

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PLOT_SUFFIXES = (".png", ".pdf", ".svg")
COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]  # Okabe and Ito's colour-blind palette
STYLE: dict[Any, object] = {
    "axes.prop_cycle": f"cycler(color={COLORS})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "font.size": 9,
}
LEGEND_HEIGHT = 0.3  # inches
MAX_MARKED_POINTS = 19  # a longer curve is a plain line
TIME = Quantity("time", "s")


@contextmanager
def subplots(
    count: int, columns: int = 3, size: tuple[float, float] = (3.6, 2.5)
) -> Iterator[tuple["Figure", list["Axes"]]]:
    """Yield a figure with `count` axes, each of `size` inches, to draw in. The first one supplies the legend."""
    import matplotlib

    from flock3d.analysis.figure import PlotFigure

    rows = math.ceil(count / columns)
    columns = min(count, columns)
    with matplotlib.rc_context(STYLE):
        figure = PlotFigure((size[0] * columns, size[1] * rows + LEGEND_HEIGHT), dpi=120, layout="constrained")
        all_axes = [figure.add_subplot(rows, columns, index + 1) for index in range(count)]
        yield figure, all_axes
        handles, labels = all_axes[0].get_legend_handles_labels()
        if labels:
            figure.legend(handles, list(map(literal, labels)), loc="outside upper center", ncols=len(labels))
        for axes in all_axes:
            axes.tick_params(labelsize=STYLE["font.size"])  # most ticks are made later, when the figure is drawn


def literal(text: str) -> str:
    """Escape a user's text, so that matplotlib does not read it as mathematics."""
    return text.replace("$", r"\$")


def format_axes(axes: "Axes", x_label: str, quantity: Quantity, units: Units | None = None) -> None:
    """Label both axes, and make the y axis include zero. Call it after drawing, since the limits depend on the data."""
    axes.set(xlabel=literal(x_label), ylabel=quantity.axis_label(units))
    if not quantity.shows_zero:
        return
    low, high = (0, 1) if quantity.is_fraction else (min(axes.dataLim.y0, 0), max(axes.dataLim.y1, 0))
    span = high - low or 1
    axes.set_ylim(low - 0.02 * span, low + 1.05 * span)


def is_worth_plotting(name: str, values: ArrayLike) -> bool:
    """An observable that is never defined belongs to another model."""
    return name in MEASURES or not np.isnan(values).all()


def plot_curves(
    times: Sequence[float], curves: Mapping[str, list[Scalars]], labels: Sequence[str], units: Units
) -> "Figure":
    """Plot each measure against time. `curves` has a (T,) array for each flock, and `labels` names the flocks."""
    line_style = ".-" if len(times) <= MAX_MARKED_POINTS else "-"
    curves = {name: flocks for name, flocks in curves.items() if is_worth_plotting(name, flocks)}
    with subplots(len(curves)) as (figure, all_axes):
        for axes, (name, flocks) in zip(all_axes, curves.items(), strict=True):
            for values, label in itertools.zip_longest(flocks, labels):
                axes.plot(times, values, line_style, label=label, linewidth=1.2)
            format_axes(axes, TIME.axis_label(units), quantity_of(name), units)
    return figure
