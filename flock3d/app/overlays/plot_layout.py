"""The grid of the live plots, and the height of their strip."""

import math
from collections.abc import Sequence

from flock3d.analysis.measures.table import measure_names
from flock3d.behaviors.observables import registered_observables
from flock3d.scene.settings.view import Measures

ROW_HEIGHT = 9.0  # em
MIN_ROW_HEIGHT = 5.9  # em
MIN_COLUMN_WIDTH = 10.2  # em
MAX_COLUMNS = 6
MAX_HEIGHT_FRACTION = 0.4  # of the available height; further rows scroll


def plotted_measures(settings: Measures, asked_for: Sequence[str] = ()) -> list[str]:
    """The measures that a lesson has `asked_for` take the place of all. There are none while the plots are off."""
    if not settings.plots:
        return []
    if settings.plotted != "all":
        return [settings.plotted]
    return list(asked_for) or [*measure_names(settings.shape), *registered_observables()]


def grid_shape(count: int, em: float, width: float) -> tuple[int, int]:
    """The numbers of columns and rows. Plots wrap into more rows, so that the text can keep its size."""
    fitting_columns = min(max(int(width / (MIN_COLUMN_WIDTH * em)), 1), MAX_COLUMNS)
    rows = math.ceil(count / fitting_columns)
    return math.ceil(count / rows), rows


def visible_rows(rows: int, em: float, height: float) -> int:
    return min(max(int((height + 1) / (MIN_ROW_HEIGHT * em)), 1), rows)


def plot_strip_height(count: int, em: float, available: tuple[float, float]) -> int:
    """The height to give the plots within an available width and height. It is 0 if there are none."""
    if not count:
        return 0
    max_height = MAX_HEIGHT_FRACTION * available[1]
    _, rows = grid_shape(count, em, available[0])
    return round(min(visible_rows(rows, em, max_height) * ROW_HEIGHT * em, max_height))


def font_size_without_scrolling(count: int, preferred: float, available: tuple[float, float]) -> float:
    """The largest font size, up to `preferred`, at which every plot is visible."""
    rows = math.ceil(count / MAX_COLUMNS)
    limit_by_width = available[0] / (MIN_COLUMN_WIDTH + 0.1) / min(count, MAX_COLUMNS)
    limit_by_height = MAX_HEIGHT_FRACTION * available[1] / (rows * MIN_ROW_HEIGHT)
    return max(min(preferred, limit_by_width, limit_by_height), 4)
