"""Converting positions and velocities to metres, where the file or the user gives a way to."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from flock3d.core.extras import require
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import reject_cells
from flock3d.io.tracks.parsing.roles import VELOCITY_ROLES
from flock3d.io.tracks.parsing.titles import Column
from flock3d.io.tracks.parsing.units import LENGTH_UNITS, PIXEL_UNITS, SPEED_UNITS
from flock3d.sim.recording.report import Report

MAX_MAP_RADIUS = 500e3  # m; further from its centre, the projection stretches distances by over 0.1%


class ScaledRows(NamedTuple):
    rows: pd.DataFrame
    unit: str  # "m", "px" or "units"
    is_unit_assumed: bool = False  # nothing names a unit, so it is taken to be the metre
    is_topocentric: bool = False


class _Scaling(NamedTuple):
    factors: dict[str, float]  # by axis
    unit: str  # of the result
    description: str  # for the report
    is_unit_assumed: bool = False


def scale_positions(
    rows: pd.DataFrame, roles: dict[str, Column], format_unit: str, scale: float, counts_frames: bool, report: Report
) -> ScaledRows:
    """`format_unit` is what the file's format declares, if anything, and `scale` is --scale, or 0."""
    if "lon" in roles:
        if scale:
            raise TrackDataError("its positions are degrees, so it takes no scale", "; leave out --scale")
        return _project_degrees(rows, roles, report)
    axes = {axis: roles[axis] for axis in "xyz" if axis in roles}
    scaling = _scaling_by_user(axes, scale) if scale else _scaling_by_units(axes, format_unit, counts_frames)
    report.interpretations["position"] = f"{', '.join(map(str, axes.values()))}, {scaling.description}"
    factors = scaling.factors | {f"v{axis}": _speed_factor(roles.get(f"v{axis}"), scale) for axis in axes}
    scaled = {name: rows[name] * factor for name, factor in factors.items() if name in rows}
    return ScaledRows(rows.assign(**scaled), scaling.unit, scaling.is_unit_assumed)


def _scaling_by_user(axes: dict[str, Column], scale: float) -> _Scaling:
    """The scale applies to every axis, except a z with its own unit of length, such as a depth beside pixels."""
    factors = dict.fromkeys(axes, scale)
    description = f"at {scale:g} m a unit"
    z_unit = axes["z"].unit if "z" in axes else ""
    if z_unit in LENGTH_UNITS and z_unit != axes["x"].unit:
        factors["z"] = LENGTH_UNITS[z_unit]
        description += f", but the last in {z_unit}"
    return _Scaling(factors, "m", description)


def _scaling_by_units(axes: dict[str, Column], format_unit: str, counts_frames: bool) -> _Scaling:
    for column in axes.values():
        if column.unit and column.unit not in (*LENGTH_UNITS, *PIXEL_UNITS):
            raise TrackDataError(
                f"the column {column.title} must be in one of {', '.join(LENGTH_UNITS)} or px, or have a scale",
                ", which --scale gives",
            )
    stated_unit = next((column.unit for column in axes.values() if column.unit), format_unit)
    unscaled = dict.fromkeys(axes, 1.0)
    if stated_unit in PIXEL_UNITS:
        if any(column.unit in LENGTH_UNITS for column in axes.values()):
            raise TrackDataError(
                "it has both pixels and lengths, so it needs the metres in a pixel", ", which --scale gives"
            )
        return _Scaling(unscaled, "px", "in pixels; --scale gives the metres in one")
    if stated_unit == "units" or (counts_frames and not stated_unit):
        return _Scaling(unscaled, "units", "in the file's own unit; --scale gives the metres in one")
    if not stated_unit:
        return _Scaling(unscaled, "m", "taken as metres", is_unit_assumed=True)
    units = {axis: column.unit or axes["x"].unit or format_unit or "m" for axis, column in axes.items()}
    factors = {axis: LENGTH_UNITS.get(unit, 1) for axis, unit in units.items()}
    return _Scaling(factors, "m", f"in {', '.join(dict.fromkeys(units.values()))}")


def _speed_factor(column: Column | None, scale: float) -> float:
    if column is None or not column.unit:
        return scale or 1
    if column.unit not in SPEED_UNITS:
        raise TrackDataError(f"the column {column.title} must be in one of {', '.join(SPEED_UNITS)}")
    return SPEED_UNITS[column.unit]


def _project_degrees(rows: pd.DataFrame, roles: dict[str, Column], report: Report) -> ScaledRows:
    """Convert longitude and latitude, in x and y, to metres east and north of the middle of the tracks."""
    reject_cells(rows["y"][rows["y"].abs() > 90].rename("latitude"), "is not in degrees from -90 to 90")
    reject_cells(rows["x"][rows["x"].abs() > 360].rename("longitude"), "is not in degrees from -180 to 360")
    is_site_elsewhere = rows["x"].abs().median() + rows["y"].abs().median() > 1
    is_lost = (rows["x"] == 0) & (rows["y"] == 0) & is_site_elsewhere
    report.note_dropped(is_lost.sum(), "fixes at 0° 0°, which loggers write when they have none")
    rows = rows[~is_lost].drop(columns=list(VELOCITY_ROLES), errors="ignore")

    longitude = np.angle(np.exp(1j * np.radians(rows["x"])).mean(), deg=True)  # a circular mean, for the date line
    latitude = rows["y"].median()
    description = (
        f"{roles['lon']}, {roles['lat']}, in degrees on WGS 84, "
        f"as metres east and north of {latitude:.5f}, {longitude:.5f}"
    )
    if "z" in rows:
        height = roles["z"]
        if height.unit not in ("", *LENGTH_UNITS):
            raise TrackDataError(f"the column {height.title} must be in one of {', '.join(LENGTH_UNITS)}")
        rows = rows.assign(z=rows["z"] * LENGTH_UNITS.get(height.unit, 1))
        description += f"; height {height}, in {height.unit}" if height.unit else f"; height {height}, taken as metres"
    report.interpretations["position"] = description
    return _to_local_frame(rows, longitude, latitude, report)


def _to_local_frame(rows: pd.DataFrame, longitude: float, latitude: float, report: Report) -> ScaledRows:
    """Use an azimuthal equidistant projection about that point or, for tracks that range too far, topocentric axes."""
    require("trackers", "reading longitude and latitude", "pyproj", error=TrackDataError)
    import pyproj

    degrees = (rows["x"].to_numpy(), rows["y"].to_numpy())
    east, north = pyproj.Proj(proj="aeqd", lon_0=longitude, lat_0=latitude, ellps="WGS84")(*degrees)
    if np.hypot(east, north).max() <= MAX_MAP_RADIUS:
        return ScaledRows(rows.assign(x=east, y=north), "m")
    report.notes.append("They range too far for a flat map, so they are measured in space, round the curved Earth.")
    to_topocentric = pyproj.Transformer.from_pipeline(
        "+proj=pipeline +step +proj=cart +ellps=WGS84 "
        f"+step +proj=topocentric +ellps=WGS84 +lon_0={longitude} +lat_0={latitude}"
    )
    heights = rows["z"].to_numpy() if "z" in rows else np.zeros(len(rows))
    east, north, up = to_topocentric.transform(*degrees, heights)
    return ScaledRows(rows.assign(x=east, y=north, z=up), "m", is_topocentric=True)
