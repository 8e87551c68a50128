"""Signs that tracks are not in the units that they were taken to be in, or have glitches."""

import numpy as np

from flock3d.geometry.vectors import Indices, Scalars, Vectors, length
from flock3d.tracks.table import Reading, line_of

FASTEST = 120.0  # m/s, beyond a falcon's stoop
GLITCH = 10.0  # times the speed that 19 moves in 20 stay under
OTHER_UNITS = {100: "cm/s", 1000: "mm/s", 3.6: "km/h", 3.28: "ft/s"}


def doubt_leaps(reading: Reading, labels: Indices, positions: Vectors, times: Scalars, owners: Indices) -> None:
    """Wrong units, lost fixes and swapped identities all show as speeds that no animal has."""
    same = np.flatnonzero(owners[1:] == owners[:-1])
    speeds = length(np.diff(positions)[:, same]) / np.diff(times)[same]
    if not len(speeds):
        return
    if reading.units == ("m", "s") and (fast := same[speeds > FASTEST] + 1).size:
        reading.report.doubts.append(
            f"{len(fast):,} of {len(same):,} moves are faster than {FASTEST:g} m/s, the first to line "
            f"{line_of(labels[fast].min())}. If the positions are not metres, give --scale; "
            "lost fixes must be blank and not 0."
        )
    elif (usual := np.quantile(speeds, 0.95)) and (odd := same[speeds > GLITCH * usual] + 1).size:
        reading.report.doubts.append(
            f"{len(odd):,} moves are over {GLITCH:g} times as fast as nearly all others, the first to line "
            f"{line_of(labels[odd].min())}. They may be bad fixes or swapped identities, and are kept."
        )


def doubt_units(reading: Reading, has_velocities: bool) -> None:
    """Velocities that agree with the moves settle both."""
    table, doubts = reading.table, reading.report.doubts
    if has_velocities:
        return
    distinct = np.unique(table["t"])
    if reading.unsure_time and len(distinct) > 1 and (distinct % 1 == 0).all() and not 1e9 < distinct[0] < 4e9:
        step, title = np.median(np.diff(distinct)), reading.unsure_time
        likely = "frames, give --frame-rate" if step < 5 else f"milliseconds, title the column `{title} (ms)`"
        doubts.append(f"The times are whole numbers, {step:g} apart, and are taken as seconds. If they are {likely}.")
    elif reading.unsure_time and len(distinct) > 1 and 5 < np.median(np.diff(distinct)) < 50 and distinct[0] < 1e9:
        doubts.append(
            f"The times are taken as seconds. If they are milliseconds, title them `{reading.unsure_time} (ms)`."
        )
    middle, reach = table[["x", "y"]].abs().median().to_numpy(), np.ptp(table[["x", "y"]].to_numpy(), axis=0).max()
    fits_the_globe = middle.max() <= 180 and middle.min() <= 90 and middle.max() > 1 and 0 < reach < middle.max() / 10
    if (
        "taken as metres" in reading.report.taken["position"]
        and "WGS" not in reading.report.taken["position"]
        and fits_the_globe
    ):
        doubts.append("x and y look like degrees, and are taken as metres. If so, give --column lon=x --column lat=y.")


def velocities_fit(reading: Reading, given: Vectors, derived: Vectors) -> bool:
    """Whether to use the file's own. Those that are off by just the ratio of two units are not."""
    speeds, moves = length(given), length(derived)
    known = np.isfinite(speeds) & (moves > 0)
    ratio = float(np.median(speeds[known] / moves[known])) if known.any() else 1.0
    if 0.5 < ratio < 2:
        return True
    unit = next((unit for factor, unit in OTHER_UNITS.items() if abs(ratio / factor - 1) < 0.1), "")
    if unit and reading.units == ("m", "s"):
        reading.report.doubts.append(
            f"The velocities are {ratio:.3g} times what the positions show, as if in {unit}, so they are not used. "
            f"Title them as in `vx ({unit})`."
        )
        return False
    reading.report.doubts.append(
        f"The velocities are {ratio:.3g} times what the positions and times show. Check the units of all three."
    )
    return True
