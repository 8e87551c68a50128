"""Signs that a file has glitches, or breaks the conventions that it is read by."""

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Indices, Scalars, Vectors, length
from flock3d.io.tracks.table import Reading, line_of

FASTEST = 120.0  # m/s, beyond a falcon's stoop
GLITCH = 10.0  # times the speed that 19 moves in 20 stay under
AGREE = 1.5  # the most that a file's speeds and its moves' may differ by, as a factor; moves cut corners
OTHER_UNITS = {100: "cm/s", 1000: "mm/s", 3.6: "km/h", 3.28: "ft/s"}


def warn_of_leaps(reading: Reading, labels: Indices, moves: Vectors, times: Scalars, owners: Indices) -> None:
    """Wrong units, lost fixes and swapped identities all show as speeds that no animal has. Moves are (3, R - 1) m."""
    same = np.flatnonzero(owners[1:] == owners[:-1])
    if not len(same):
        return
    speeds = length(moves[:, same]) / np.diff(times)[same]
    usual = np.quantile(speeds, 0.95)
    fast, odd = (labels[same[speeds > limit] + 1] for limit in (FASTEST, GLITCH * usual))
    if reading.units == ("m", "s") and len(fast):
        reading.report.warnings.append(
            f"{len(fast):,} of {len(same):,} moves are faster than {FASTEST:g} m/s, the first to line "
            f"{line_of(fast.min())}. If the positions are not metres, give --scale; lost fixes must be blank and not 0."
        )
    elif usual and len(odd):
        reading.report.warnings.append(
            f"{len(odd):,} moves are over {GLITCH:g} times as fast as nearly all others, the first to line "
            f"{line_of(odd.min())}. They may be bad fixes or swapped identities, and are kept."
        )


def warn_of_units(reading: Reading) -> None:
    """Numbers with no unit are seconds and metres, though some do not look it."""
    table, warnings = reading.table, reading.report.warnings
    distinct = np.unique(table["t"])
    if "time" in reading.by_convention and len(distinct) > 1 and not 1e9 < distinct[0] < 4e9:  # not a Unix clock
        step, is_whole = np.median(np.diff(distinct)), (distinct % 1 == 0).all()
        likely = "frames, give --frame-rate" if step < 5 else "milliseconds, give --set tracks.time_unit=ms"
        if is_whole or 5 < step < 50:
            warnings.append(f"The times are {step:g} apart, and are taken as seconds. If they are {likely}.")
    middle, reach = table[["x", "y"]].abs().median().to_numpy(), np.ptp(table[["x", "y"]].to_numpy(), axis=0).max()
    fits_the_globe = 1 < middle.max() <= 180 and middle.min() <= 90 and 0 < reach < middle.max() / 10
    if "length" in reading.by_convention and fits_the_globe:
        warnings.append(
            "x and y look like degrees, and are taken as metres. If so, give --column lon=x --column lat=y."
        )


def velocities_fit(reading: Reading, given: Vectors, derived: Vectors, name: str) -> bool:
    """Whether to use the file's own, (3, R) m/s. Those that are off by just the ratio of two units are not."""
    speeds, moves = length(given), length(derived)
    known = np.isfinite(speeds) & (moves > 0)
    ratio = float(np.median(speeds[known] / moves[known])) if known.any() else 1.0
    if 1 / AGREE < ratio < AGREE:
        return True
    unit = next((unit for factor, unit in OTHER_UNITS.items() if abs(ratio / factor - 1) < 0.1), "")
    if unit and reading.units == ("m", "s"):
        reading.report.notes.append(f"Its velocities fit the positions only as {unit}, so they are not used.")
        return False
    raise Flock3DError(
        f"{name}: its velocities are {ratio:.3g} times what its positions and times show. Give --scale or --set "
        "tracks.time_unit if those are in other units, --column vx=none to go by the positions, or --column vx=NAME "
        "to use the velocities as they are"
    )
