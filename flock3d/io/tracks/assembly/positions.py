"""Positions and velocities in metres, or else in the file's own unit."""

from typing import NamedTuple

import numpy as np

from flock3d.core.extras import require
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.raw_table import Sheet, Table, refuse
from flock3d.io.tracks.parsing.roles import Column
from flock3d.io.tracks.parsing.units import LENGTHS, PIXELS, SPEEDS
from flock3d.sim.recording.report import Report

TRUE_WITHIN = 500e3  # m from the middle; further out, the map stretches distances by over a thousandth


class Positions(NamedTuple):
    table: Table
    unit: str  # m, px or units
    is_by_convention: bool = False  # they name no unit, and are taken as metres
    is_on_the_globe: bool = False  # they are in space round the Earth, since no flat map would be true


def in_metres(
    table: Table, roles: dict[str, Column], sheet: Sheet, scale: float, counts_frames: bool, report: Report
) -> Positions:
    if "lon" in roles:
        if scale:
            raise TrackFault("its positions are degrees, so it takes no --scale")
        return _from_degrees(table, roles, report)
    axes = {axis: roles[axis] for axis in "xyz" if axis in roles}
    for column in axes.values():
        if column.unit and column.unit not in (*LENGTHS, *PIXELS) and not scale:
            raise TrackFault(
                f"the column {column.title} must be in one of {', '.join(LENGTHS)} or px, or have a --scale"
            )
    stated = next((column.unit for column in axes.values() if column.unit), sheet.length_unit)
    if scale:
        factors, unit, words = dict.fromkeys(axes, scale), "m", f"at {scale:g} m a unit"
        if "z" in axes and axes["z"].unit in LENGTHS and axes["z"].unit != axes["x"].unit:
            factors["z"], words = LENGTHS[axes["z"].unit], f"{words}, but the last in {axes['z'].unit}"
    elif stated in PIXELS:
        if any(column.unit in LENGTHS for column in axes.values()):
            raise TrackFault("it has both pixels and lengths; --scale gives the metres in a pixel")
        factors, unit, words = dict.fromkeys(axes, 1.0), "px", "in pixels; --scale gives the metres in one"
    elif stated == "units" or (counts_frames and not stated):
        factors, unit = dict.fromkeys(axes, 1.0), "units"
        words = "in the file's own unit; --scale gives the metres in one"
    else:
        # A title with no unit has that of x, or else metres.
        units = {axis: column.unit or axes["x"].unit or sheet.length_unit or "m" for axis, column in axes.items()}
        factors, unit = {axis: LENGTHS.get(units[axis], 1) for axis in axes}, "m"
        words = f"in {', '.join(dict.fromkeys(units.values()))}" if stated else "taken as metres"
    report.take("position", f"{', '.join(map(str, axes.values()))}, {words}")
    for axis in axes:
        factors[f"v{axis}"] = _speed_factor(roles.get(f"v{axis}"), scale)
    scaled = {name: table[name] * factor for name, factor in factors.items() if name in table}
    return Positions(table.assign(**scaled), unit, is_by_convention=unit == "m" and not (scale or stated))


def _speed_factor(column: Column | None, scale: float) -> float:
    if column is None or not column.unit:
        return scale or 1
    if column.unit not in SPEEDS:
        raise TrackFault(f"the column {column.title} must be in one of {', '.join(SPEEDS)}")
    return SPEEDS[column.unit]


def _from_degrees(table: Table, roles: dict[str, Column], report: Report) -> Positions:
    """East, north and up, on a map that keeps distances and bearings from the middle of the tracks."""
    refuse(table["y"][table["y"].abs() > 90].rename("latitude"), "is not in degrees from -90 to 90")
    refuse(table["x"][table["x"].abs() > 360].rename("longitude"), "is not in degrees from -180 to 360")
    is_lost = (table["x"] == 0) & (table["y"] == 0) & (table["x"].abs().median() + table["y"].abs().median() > 1)
    report.leave_out(is_lost.sum(), "fixes at 0° 0°, which loggers write when they have none")
    table = table[~is_lost].drop(columns=["vx", "vy", "vz"], errors="ignore")
    lon, lat = np.angle(np.exp(1j * np.radians(table["x"])).mean(), deg=True), table["y"].median()
    words = f"{roles['lon']}, {roles['lat']}, in degrees on WGS 84, as metres east and north of {lat:.5f}, {lon:.5f}"
    if "z" in table:
        height = roles["z"]
        if height.unit not in ("", *LENGTHS):
            raise TrackFault(f"the column {height.title} must be in one of {', '.join(LENGTHS)}")
        table = table.assign(z=table["z"] * LENGTHS.get(height.unit, 1))
        words += f"; height {height}, {f'in {height.unit}' if height.unit else 'taken as metres'}"
    report.take("position", words)
    require("trackers", "it", "pyproj", error=TrackFault)
    import pyproj

    degrees = (table["x"].to_numpy(), table["y"].to_numpy())
    east, north = pyproj.Proj(proj="aeqd", lon_0=lon, lat_0=lat, ellps="WGS84")(*degrees)
    if np.hypot(east, north).max() <= TRUE_WITHIN:
        return Positions(table.assign(x=east, y=north), "m")
    report.notes.append("They range too far for a flat map, so they are measured in space, round the curved Earth.")
    to_space = pyproj.Transformer.from_pipeline(
        f"+proj=pipeline +step +proj=cart +ellps=WGS84 +step +proj=topocentric +ellps=WGS84 +lon_0={lon} +lat_0={lat}"
    )
    east, north, up = to_space.transform(*degrees, table["z"].to_numpy() if "z" in table else np.zeros(len(table)))
    return Positions(table.assign(x=east, y=north, z=up), "m", is_on_the_globe=True)
