"""Positions and velocities in metres, or else in the file's own unit."""

import numpy as np

from flock3d.tracks.columns import LENGTHS, PIXELS, SPEEDS, Column
from flock3d.tracks.limits import TrackFault
from flock3d.tracks.report import Report
from flock3d.tracks.sheet import Sheet, Table, refuse
from flock3d.tracks.support import needed

TRUE_WITHIN = 500e3  # m from the middle; further out, the map stretches distances by over a thousandth


def in_metres(
    table: Table, roles: dict[str, Column], sheet: Sheet, scale: float, counts_frames: bool, report: Report
) -> tuple[Table, str]:
    """Returns the table, and its unit of length."""
    if "lon" in roles:
        return _projected(table, roles, report), "m"
    axes = {axis: roles[axis] for axis in "xyz" if axis in roles}
    for column in axes.values():
        if column.unit and column.unit not in (*LENGTHS, *PIXELS) and not scale:
            raise TrackFault(
                f"the column {column.title} must be in one of {', '.join(LENGTHS)} or px, or have a --scale"
            )
    stated = next((column.unit for column in axes.values() if column.unit), "")
    if scale:
        factors, unit, words = dict.fromkeys(axes, scale), "m", f"at {scale:g} m a unit"
        if "z" in axes and axes["z"].unit in LENGTHS and axes["z"].unit != axes["x"].unit:
            factors["z"], words = LENGTHS[axes["z"].unit], f"{words}, but the last in {axes['z'].unit}"
    elif sheet.in_pixels or stated in PIXELS:
        factors, unit, words = dict.fromkeys(axes, 1.0), "px", "in pixels; --scale gives the metres in one"
    elif counts_frames and not stated:
        factors, unit, words = (
            dict.fromkeys(axes, 1.0),
            "units",
            "in the file's own unit; --scale gives the metres in one",
        )
    else:
        # A title with no unit has that of x, or else metres.
        units = {axis: column.unit or axes["x"].unit or "m" for axis, column in axes.items()}
        factors, unit = {axis: LENGTHS.get(units[axis], 1) for axis in axes}, "m"
        words = f"in {', '.join(dict.fromkeys(units.values()))}" if stated else "taken as metres"
    report.take("position", f"{', '.join(map(str, axes.values()))}, {words}")
    for axis in axes:
        factors[f"v{axis}"] = _speed_factor(roles.get(f"v{axis}"), scale)
    return table.assign(**{name: table[name] * factor for name, factor in factors.items() if name in table}), unit


def _speed_factor(column: Column | None, scale: float) -> float:
    if column is None or not column.unit:
        return scale or 1
    if column.unit not in SPEEDS:
        raise TrackFault(f"the column {column.title} must be in one of {', '.join(SPEEDS)}")
    return SPEEDS[column.unit]


def _projected(table: Table, roles: dict[str, Column], report: Report) -> Table:
    """East and north, on a map that keeps distances and bearings from the middle of the tracks."""
    refuse(table["y"][table["y"].abs() > 90].rename("latitude"), "is not in degrees from -90 to 90")
    refuse(table["x"][table["x"].abs() > 360].rename("longitude"), "is not in degrees from -180 to 360")
    is_lost = (table["x"] == 0) & (table["y"] == 0) & (table["x"].abs().median() + table["y"].abs().median() > 1)
    report.leave_out(is_lost.sum(), "fixes at 0° 0°, which loggers write when they have none")
    table = table[~is_lost]
    lon, lat = np.angle(np.exp(1j * np.radians(table["x"])).mean(), deg=True), table["y"].median()
    east, north = needed("pyproj").Proj(proj="aeqd", lon_0=lon, lat_0=lat, ellps="WGS84")(
        table["x"].array, table["y"].array
    )
    words = f"{roles['lon']}, {roles['lat']}, in degrees on WGS 84, as metres east and north of {lat:.5f}, {lon:.5f}"
    if np.hypot(east, north).max() > TRUE_WITHIN:
        report.doubts.append("The tracks reach over 500 km from their middle, where a flat map stretches distances.")
    table = table.assign(x=np.asarray(east), y=np.asarray(north))
    if height := roles.get("z"):
        if height.unit not in ("", *LENGTHS):
            raise TrackFault(f"the column {height.title} must be in one of {', '.join(LENGTHS)}")
        table["z"] *= LENGTHS.get(height.unit, 1)
        words += f"; height {height}, {f'in {height.unit}' if height.unit else 'taken as metres'}"
    report.take("position", words)
    return table.drop(columns=["vx", "vy", "vz"], errors="ignore")
