"""Checking for signs that a file has glitches, or breaks the conventions that it is read by."""

import numpy as np

from flock3d.engine.vectors import length
from flock3d.geometry.vectors import Indices, Scalars, Vectors
from flock3d.io.tracks.assembly.clean_table import CleanTable, line_of
from flock3d.io.tracks.errors import TrackQuestion
from flock3d.sim.recording.report import TrackWarning

MAX_SPEED = 120.0  # m/s, beyond a falcon's stoop
OUTLIER_FACTOR = 10.0  # times the 95th percentile of the speeds
MAX_SPEED_RATIO = 1.5  # between a file's own speeds and those derived from its positions, which cut corners
SPEED_UNITS_BY_RATIO = {100: "cm/s", 1000: "mm/s", 3.6: "km/h", 3.28: "ft/s"}


def warn_of_jumps(table: CleanTable, labels: Indices, moves: Vectors, times: Scalars, track_indices: Indices) -> None:
    """Wrong units, lost fixes and swapped identities all show as impossible speeds.

    `moves` is (3, R - 1) m, between R samples with the row `labels`.
    """
    within_track = np.flatnonzero(track_indices[1:] == track_indices[:-1])
    if not len(within_track):
        return
    speeds = length(moves[:, within_track]) / np.diff(times)[within_track]
    end_labels = labels[within_track + 1]
    high_speed = np.quantile(speeds, 0.95)
    impossible = end_labels[speeds > MAX_SPEED]
    outliers = end_labels[speeds > OUTLIER_FACTOR * high_speed]
    if table.units == ("m", "s") and len(impossible):
        reason = (
            f"{len(impossible):,} of {len(speeds):,} moves are faster than {MAX_SPEED:g} m/s, the first to line "
            f"{line_of(impossible.min())}. Lost fixes must be blank and not 0."
        )
        table.report.warnings.append(TrackWarning(reason, "If the positions are not metres, give --scale."))
    elif high_speed and len(outliers):
        reason = (
            f"{len(outliers):,} moves are over {OUTLIER_FACTOR:g} times as fast as nearly all others, the first to "
            f"line {line_of(outliers.min())}. They may be bad fixes or swapped identities, and are kept."
        )
        table.report.warnings.append(TrackWarning(reason))


def warn_of_assumed_units(table: CleanTable) -> None:
    """Numbers without a unit are taken as seconds and metres. Warn if they look like something else."""
    warnings = table.report.warnings
    times = np.unique(table.rows["t"])
    is_unix_time = 1e9 < times[0] < 4e9
    if table.assumes_seconds and len(times) > 1 and not is_unix_time:
        step = np.median(np.diff(times))
        if (times % 1 == 0).all() or 5 < step < 50:
            advice = "frames, give --frame-rate" if step < 5 else "milliseconds, give --set tracks.time_unit=ms"
            reason = f"The times are {step:g} apart, and are taken as seconds."
            warnings.append(TrackWarning(reason, f"If they are {advice}."))

    horizontal = table.rows[["x", "y"]]
    center = horizontal.abs().median().to_numpy()
    extent = np.ptp(horizontal.to_numpy(), axis=0).max()
    looks_like_degrees = 1 < center.max() <= 180 and center.min() <= 90 and 0 < extent < center.max() / 10
    if table.assumes_metres and looks_like_degrees:
        reason = "x and y look like degrees, and are taken as metres."
        warnings.append(TrackWarning(reason, "If so, give --column lon=x --column lat=y."))


def are_velocities_usable(table: CleanTable, given: Vectors, derived: Vectors, name: str) -> bool:
    """Compare the file's velocities with the derived ones, both (3, R) m/s.

    They are usable if they agree, and are ignored if they differ by a known unit. Any other difference is an error.
    """
    given_speeds = length(given)
    derived_speeds = length(derived)
    is_comparable = np.isfinite(given_speeds) & (derived_speeds > 0)
    if not is_comparable.any():
        return True
    ratio = float(np.median(given_speeds[is_comparable] / derived_speeds[is_comparable]))
    if 1 / MAX_SPEED_RATIO < ratio < MAX_SPEED_RATIO:
        return True
    for unit_ratio, unit in SPEED_UNITS_BY_RATIO.items():
        if table.units == ("m", "s") and abs(ratio / unit_ratio - 1) < 0.1:
            table.report.notes.append(f"Its velocities fit the positions only as {unit}, so they are not used.")
            return False
    reason = f"its velocities are {ratio:.3g} times what its positions and times show"
    raise TrackQuestion(
        f"{name}: {reason}. Give --scale or --set tracks.time_unit if those are in other units, --column vx=none to "
        "go by the positions, or --column vx=NAME to use the velocities as they are",
        reason,
    )
