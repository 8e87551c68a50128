"""Undoing the rounding of a camera's times: at 60 frames a second, two decimals make steps of 0.01 and 0.02 s."""

import numpy as np
import pandas as pd

from flock3d.geometry.vectors import Scalars
from flock3d.io.tracks.parsing.cells import coerce_numbers
from flock3d.sim.recording.report import Report

RESOLUTIONS = (1, 0.1, 0.01, 0.001, 0.0001)  # s
MIN_TIMES = 20  # to infer frame numbers from; fewer may fit a constant rate by chance
NTSC_FACTOR = 1.001  # "30 frames a second" is often 29.97


def restore_rounded_times(rows: pd.DataFrame, declared_rate: float, report: Report) -> pd.Series:
    """If the times are those of a constant frame rate, rounded, return the exact ones. Otherwise leave them."""
    times = rows["t"] - rows["t"].min()
    distinct_times = np.unique(times)
    resolution = _resolution_of(distinct_times)
    given_frames = _frame_numbers(rows)
    if given_frames is not None and declared_rate:
        residual_range = np.ptp(times - given_frames / declared_rate)
        if residual_range <= resolution + 0.25 / declared_rate:
            return _times_at_rate(rows, given_frames, declared_rate, report)
    if not resolution:
        return rows["t"]
    for frames in (given_frames, _infer_frame_numbers(times, distinct_times, resolution)):
        rate = 0 if frames is None else _fit_rate(times, frames, resolution)
        if rate and _motion_confirms_rounding(rows, frames, rate):
            return _times_at_rate(rows, frames, rate, report)
    return rows["t"]


def _resolution_of(times: Scalars) -> float:
    """The coarsest of RESOLUTIONS of which every time is a multiple; 0 if there is none."""
    for resolution in RESOLUTIONS:
        if np.allclose(times, np.rint(times / resolution) * resolution, rtol=0, atol=1e-6):
            return resolution
    return 0


def _frame_numbers(rows: pd.DataFrame) -> pd.Series | None:
    """The column `frame`, if every row has a number in it."""
    if "frame" not in rows:
        return None
    frames = coerce_numbers(rows["frame"])
    return frames if np.isfinite(frames).all() else None


def _times_at_rate(rows: pd.DataFrame, frames: pd.Series, rate: float, report: Report) -> pd.Series:
    report.notes.append(f"The times are those of {rate:g} frames a second, rounded, so they are taken from that rate.")
    return (rows["t"].min() + (frames - frames.min()) / rate).round(9)


def _infer_frame_numbers(times: pd.Series, distinct_times: Scalars, resolution: float) -> pd.Series | None:
    """Count frames from the times alone, if their steps have the two lengths that rounding produces."""
    # Whole seconds come from a GPS logger, which skips fixes but does not round.
    if len(distinct_times) < MIN_TIMES or resolution == 1:
        return None
    steps = np.diff(distinct_times)
    is_one_frame = steps < np.median(steps) + 1.5 * resolution
    lengths, counts = np.unique(np.rint(steps[is_one_frame] / resolution), return_counts=True)
    if len(lengths) != 2:
        return None
    if lengths[0] == 1 and counts.min() < MIN_TIMES / 4:  # a few double steps are dropped frames
        return None
    frame_steps = np.where(is_one_frame, 1, np.rint(steps / steps[is_one_frame].mean()))
    frames = np.append(0, frame_steps.cumsum())
    return pd.Series(frames[np.searchsorted(distinct_times, times)], times.index)


def _fit_rate(times: pd.Series, frames: pd.Series, resolution: float) -> float:
    """The roundest frame rate that fits every time to within its rounding, 1/s; 0 if none does."""
    slope = times.cov(frames) / frames.var() if frames.nunique() > 2 else 0
    if not slope > 0:
        return 0.0
    for rate in (round(1 / slope), round(NTSC_FACTOR / slope) / NTSC_FACTOR):
        if rate and np.ptp(times - frames / rate) <= 1.001 * resolution:
            return float(rate)
    # The tolerance is wider here, since least squares do not quite minimize the largest error.
    return float(1 / slope) if np.ptp(times - frames * slope) <= 1.2 * resolution else 0.0


def _motion_confirms_rounding(rows: pd.DataFrame, frames: pd.Series, rate: float) -> bool:
    """If the uneven steps were real, animals would move further in the longer ones. Check that they do not."""
    samples = rows[["id", "t", "x", "y"]].assign(frame=frames).sort_values("frame")
    steps = samples.groupby("id", observed=True).diff().query("frame > 0")
    relative_durations = steps["t"] * rate / steps["frame"]
    if steps.empty or np.ptp(relative_durations) < 1e-4:  # nothing was rounded
        return False
    moves = np.hypot(steps["x"], steps["y"]) / steps["frame"]
    is_long = relative_durations > relative_durations.mean()
    excess_if_real = (relative_durations[is_long].mean() - relative_durations[~is_long].mean()) * moves.median()
    observed_excess = moves[is_long].median() - moves[~is_long].median()
    steps_are_real = abs(observed_excess - excess_if_real) < excess_if_real / 2
    return not steps_are_real
