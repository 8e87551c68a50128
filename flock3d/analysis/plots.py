"""What all plots share, and the plot of measures over time. matplotlib is slow to import, so it loads on first use."""

import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from flock3d.analysis.measures.definition import Quantity
from flock3d.analysis.measures.table import MEASURES
from flock3d.geometry.vectors import Scalars
from flock3d.sim.frame import Units

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]  # Okabe and Ito's colour-blind palette
STYLE: dict[Any, object] = {
    "axes.prop_cycle": f"cycler(color={COLORS})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "text.parse_math": False,  # a $ in a user's text stays a $
    "font.size": 9,
}
LEGEND_HEIGHT = 0.3  # inches
MAX_MARKED_POINTS = 19  # a longer curve is a plain line
TIME = Quantity("time", "s")

Destination = Path | IO[bytes]


@contextmanager
def subplots(
    destination: Destination, count: int, columns: int = 3, size: tuple[float, float] = (3.6, 2.5)
) -> Iterator[list["Axes"]]:
    """Yield `count` axes, each of `size` inches, and save them as a PNG on exit. The first one supplies the legend."""
    import matplotlib
    from matplotlib.figure import Figure

    rows = math.ceil(count / columns)
    columns = min(count, columns)
    with matplotlib.rc_context(STYLE):
        figure = Figure((size[0] * columns, size[1] * rows + LEGEND_HEIGHT), dpi=120, layout="constrained")
        all_axes = [figure.add_subplot(rows, columns, index + 1) for index in range(count)]
        yield all_axes
        handles, labels = all_axes[0].get_legend_handles_labels()
        if labels:
            figure.legend(handles, labels, loc="outside upper center", ncols=len(labels))
        figure.savefig(destination, format="png")


def format_axes(axes: "Axes", x_label: str, quantity: Quantity, units: Units | None = None) -> None:
    """Label both axes, and start the y axis at zero. Call it after drawing, since the limits depend on the data."""
    axes.set(xlabel=x_label, ylabel=quantity.axis_label(units))
    top = 1 if quantity.is_fraction else max(axes.dataLim.y1, 0) or 1
    axes.set_ylim(-0.02 * top, 1.05 * top)


def plot_curves(
    destination: Destination,
    times: Sequence[float],
    curves: dict[str, list[Scalars]],
    labels: Sequence[str],
    units: Units,
) -> None:
    """Plot each measure against time. `curves` has a (T,) array for each flock, and `labels` names the flocks."""
    line_style = ".-" if len(times) <= MAX_MARKED_POINTS else "-"
    with subplots(destination, len(curves)) as all_axes:
        for axes, (name, flocks) in zip(all_axes, curves.items(), strict=True):
            for values, label in itertools.zip_longest(flocks, labels):
                axes.plot(times, values, line_style, label=label, linewidth=1.2)
            format_axes(axes, TIME.axis_label(units), MEASURES[name], units)
