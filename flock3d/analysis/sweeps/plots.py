"""The plot of a sweep: curves against the first setting, or heat maps over the first two."""

import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from flock3d.analysis.measures.definition import Quantity
from flock3d.analysis.measures.observables import quantity_of
from flock3d.analysis.measures.table import MEASURES
from flock3d.analysis.plots import format_axes, is_worth_plotting, literal, subplots
from flock3d.analysis.sweeps.experiment import Varied
from flock3d.analysis.sweeps.plan import MAX_VARIED, TRIMMED_PREFIX, are_numbers
from flock3d.analysis.sweeps.statistics import STATISTICS
from flock3d.behaviors.observables import registered_observables
from flock3d.core.errors import Flock3DError

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_CURVES = 3  # values of a second setting; more are drawn as heat maps
MAX_MAP_ROWS = 20
MAX_TICKS = 7
MAX_TICK_LENGTH = 24  # characters; the end is kept, since that is where paths differ

# Each measure, with an axis for each varied setting and a last one for the seeds. A failed run is NaN.
ResultArrays = Mapping[str, NDArray[np.float64]]


def plot_sweep(table: "pd.DataFrame", columns: Sequence[str] | None = None) -> "Figure":
    """Plot some of the measures of a sweep's table, by default all. The settings are the columns before `seed`."""
    names = list(table.columns)
    if "seed" not in names[1 : MAX_VARIED + 1] or table.empty:
        raise Flock3DError(f"this is not a sweep's table, which has rows, and 1 to {MAX_VARIED} settings before `seed`")
    keys = names[: names.index("seed") + 1]
    measures = [name for name in table.select_dtypes("number") if name not in (*keys, "error")]
    for name in columns or ():
        if name not in measures:
            raise Flock3DError(f"there is no measure {name!r} to plot; the table has {', '.join(measures)}")
    defined = [name for name in measures if is_worth_plotting(name, table[name].to_numpy(float))]
    if not (columns or defined):
        raise Flock3DError("this table has no measures to plot")
    varied, results = _as_arrays(table, keys, columns or defined)
    check_plottable(varied)
    _, *other_settings = varied.values()
    if len(other_settings) > 1 or any(len(values) > MAX_CURVES for values in other_settings):
        return _plot_heat_maps(varied, results)
    return _plot_curves(varied, results)


def check_plottable(varied: Varied) -> None:
    if any(len(values) > MAX_MAP_ROWS for values in list(varied.values())[2:]):
        raise Flock3DError(f"a plot has a row of maps for each value of the third setting, up to {MAX_MAP_ROWS}")


def _as_arrays(table: "pd.DataFrame", keys: list[str], measures: Sequence[str]) -> tuple[Varied, ResultArrays]:
    """The values of each setting in the order of the table, and the measures. A run that the table lacks is NaN."""
    indices = []
    values = {}
    for key in keys:
        codes, _ = table[key].map(repr).factorize()  # by text, since a list cannot be hashed
        _, first_rows = np.unique(codes, return_index=True)
        indices.append(codes)
        values[key] = table[key].iloc[first_rows].tolist()
    results = {name: np.full([len(each) for each in values.values()], np.nan) for name in measures}
    for name, array in results.items():
        array[tuple(indices)] = table[name]
    del values["seed"]
    return values, results


def plot_mean_and_deviation(axes: "Axes", xs: Sequence[Any], values: NDArray[Any], label: str | None) -> None:
    """Draw the mean and standard deviation of `values`, (xs, seeds), and a dot for each seed."""
    valid = np.ma.masked_invalid(values)
    mean = valid.mean(axis=1).filled(np.nan)
    deviation = valid.std(axis=1, ddof=1 if values.shape[1] > 1 else 0).filled(0)
    if are_numbers(xs):
        order = np.argsort(xs)
        positions, mean, deviation, values = (np.asarray(array)[order] for array in (xs, mean, deviation, values))
        color = axes.plot(positions, mean, "o-", markersize=3, label=label)[0].get_color()
        axes.fill_between(positions, mean - deviation, mean + deviation, color=color, alpha=0.18, linewidth=0)
    else:
        positions = np.arange(len(xs))
        color = axes.errorbar(positions, mean, deviation, fmt="o", capsize=4, label=label)[0].get_color()
        axes.set(xticks=positions, xticklabels=[_tick_label(x) for x in xs], xlim=(-0.5, len(xs) - 0.5))
    axes.plot(positions, values, ".", color=color, markersize=3, alpha=0.45)


def _plot_curves(varied: Varied, results: ResultArrays) -> "Figure":
    """One curve, or one for each value of a second setting."""
    (x_key, xs), *second = varied.items()
    labels = [f"{key} = {value}" for key, values in second for value in values]
    labels = labels or ["mean ± standard deviation; a dot a seed"]
    with subplots(len(results)) as (figure, all_axes):
        for axes, (name, array) in zip(all_axes, results.items(), strict=True):
            curves = array.reshape(len(xs), -1, array.shape[-1]).swapaxes(0, 1)
            for curve, label in zip(curves, labels, strict=True):
                plot_mean_and_deviation(axes, xs, curve, label)
            format_axes(axes, x_key, _quantity(name, results))
    return figure


def _plot_heat_maps(varied: Varied, results: ResultArrays) -> "Figure":
    """A map of each measure's mean. With a third setting, there is a row of maps for each of its values."""
    (x_key, xs), (y_key, ys), *third = varied.items()
    subtitles = [f"\n{key} = {_tick_label(value)}" for key, values in third for value in values] or [""]
    panels = list(itertools.product(range(len(subtitles)), results))
    with subplots(len(panels), columns=len(results) if third else 3, size=(3.6, 2.9)) as (figure, all_axes):
        for axes, (row, name) in zip(all_axes, panels, strict=True):
            quantity = _quantity(name, results)
            means = np.ma.masked_invalid(results[name]).mean(axis=-1).reshape(len(xs), len(ys), -1)
            low, high = (0, 1) if quantity.is_fraction or not means.count() else (means.min(), means.max())
            high += high == low  # or a count that is always 0 would get a negative scale
            image = axes.imshow(means[:, :, row].T, origin="lower", aspect="auto", vmin=low, vmax=high)
            figure.colorbar(image)
            axes.set(title=quantity.axis_label() + subtitles[row], xlabel=x_key, ylabel=y_key)
            for axis, values in ((axes.xaxis, xs), (axes.yaxis, ys)):
                ticks = range(0, len(values), math.ceil(len(values) / MAX_TICKS))
                axis.set_ticks(ticks, [_tick_label(values[tick]) for tick in ticks])
    return figure


def _quantity(column: str, all_columns: Collection[str]) -> Quantity:
    name, _, kind = column.rpartition("_")
    if kind in STATISTICS and (name in MEASURES or name in all_columns):
        label, _, unit_power, shows_zero = STATISTICS[kind]
        measure = quantity_of(name)
        base_unit = f"({measure.unit})" if "/" in measure.unit else measure.unit
        unit = base_unit + unit_power if base_unit and unit_power else ""
        return Quantity(f"{label} of\n{measure.label}", unit, shows_zero=shows_zero)
    if column.startswith(TRIMMED_PREFIX) and column not in registered_observables():
        return Quantity(f"{column.removeprefix(TRIMMED_PREFIX)} trimmed", is_fraction=True)
    return quantity_of(column)


def _tick_label(value: object) -> str:
    return f"{value:.3g}" if isinstance(value, float) else literal(str(value)[-MAX_TICK_LENGTH:])
