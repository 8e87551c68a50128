"""Writing the page's plots."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes

from flock3d.analysis.plots import subplots


@contextmanager
def saved_plot(path: Path, count: int, **layout: Any) -> Iterator[list[Axes]]:
    """Yield the axes of `subplots`, and save their figure on exit."""
    with subplots(count, **layout) as (figure, all_axes):
        yield all_axes
    figure.savefig(path)
