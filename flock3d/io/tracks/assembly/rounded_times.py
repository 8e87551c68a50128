"""Undoing the rounding of a camera's times: at 60 frames a second, two decimals make steps of 0.01 and 0.02 s."""

import numpy as np
import pandas as pd

from flock3d.geometry.vectors import Scalars
from flock3d.io.tracks.parsing.raw_table import Table
from flock3d.sim.recording.report import Report

RESOLUTIONS = (1, 0.1, 0.01, 0.001, 0.0001)  # s
FEWEST_TIMES = 20  # without frame numbers; fewer may fit a steady rate by chance
NTSC = 1.001  # 30 frames a second are often 29.97


def steady_times(table: Table, frames: Table | None, declared_rate: float, report: Report) -> Table:
    """The times of a steady rate, if the written ones are those rounded, and otherwise the written ones."""
    times = table["t"] - table["t"].min()
    distinct = np.unique(times)
    resolution = next((each for each in RESOLUTIONS if np.allclose(distinct, _rounded(distinct, each), 0, 1e-6)), 0)
    if (
        frames is not None
        and declared_rate
        and np.ptp(times - frames / declared_rate) <= resolution + 0.25 / declared_rate
    ):
        return _at_rate(table, frames, declared_rate, report)
    for ticks in (frames, _counted(times, distinct, resolution)):
        rate = _fitted_rate(times, ticks, resolution) if ticks is not None and resolution else 0
        if rate and _moves_are_steady(table, ticks, rate):
            return _at_rate(table, ticks, rate, report)
    return table["t"]


def _rounded(values: Scalars, resolution: float) -> Scalars:
    rounded: Scalars = np.rint(values / resolution) * resolution
    return rounded


def _at_rate(table: Table, ticks: Table, rate: float, report: Report) -> Table:
    report.notes.append(f"The times are those of {rate:g} frames a second, rounded, so they are taken from that rate.")
    return (table["t"].min() + (ticks - ticks.min()) / rate).round(9)


def _counted(times: Table, distinct: Scalars, resolution: float) -> Table | None:
    """Frame numbers from the times alone. Whole seconds are a logger's, which skips fixes and does not round."""
    if len(distinct) < FEWEST_TIMES or resolution in (0, 1):
        return None
    steps = np.diff(distinct)
    is_single = steps < np.median(steps) + 1.5 * resolution
    lengths, counts = np.unique(np.rint(steps[is_single] / resolution), return_counts=True)
    if len(lengths) != 2 or (lengths[0] == 1 and counts.min() < FEWEST_TIMES / 4):  # a few frames were dropped
        return None
    ticks = np.where(is_single, 1, np.rint(steps / steps[is_single].mean())).cumsum()
    return pd.Series(np.append(0, ticks)[np.searchsorted(distinct, times)], times.index)


def _fitted_rate(times: Table, ticks: Table, resolution: float) -> float:
    """Ticks a second, as round a number as fits every time to within its rounding; 0 if none does."""
    slope = times.cov(ticks) / ticks.var() if ticks.nunique() > 2 else 0
    if not slope > 0:
        return 0.0
    for rate in filter(None, (round(1 / slope), round(NTSC / slope) / NTSC)):
        if np.ptp(times - ticks / rate) <= 1.001 * resolution:
            return float(rate)
    # Least squares do not quite minimize the greatest error.
    return float(1 / slope) if np.ptp(times - ticks * slope) <= 1.2 * resolution else 0.0


def _moves_are_steady(table: Table, ticks: Table, rate: float) -> bool:
    """If the written steps were the true ones, animals would move further in the longer of them."""
    rows = table[["id", "t", "x", "y"]].assign(tick=ticks).sort_values("tick")
    steps = rows.groupby("id", observed=True).diff().query("tick > 0")
    stretches = steps["t"] * rate / steps["tick"]
    if steps.empty or np.ptp(stretches) < 1e-4:  # nothing was rounded
        return False
    moves, is_long = np.hypot(steps["x"], steps["y"]) / steps["tick"], stretches > stretches.mean()
    expected = (stretches[is_long].mean() - stretches[~is_long].mean()) * moves.median()
    observed = moves[is_long].median() - moves[~is_long].median()
    return not abs(observed - expected) < expected / 2
