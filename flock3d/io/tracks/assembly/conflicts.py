"""Where several columns have a title for one role, their cells settle it, or else the user must."""

import re

import numpy as np

from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.cells import numbers, numbers_or_nan
from flock3d.io.tracks.parsing.raw_table import Sheet
from flock3d.io.tracks.parsing.roles import EASTINGS, Column, Layout

LIKE_A_HEIGHT = re.compile(r"(?i)(\b|_)(alt|altitude|elev|elevation|depth)(\b|_)")
SAME_HEIGHT = 1.0  # m by which the difference of two heights may vary; the geoid is not level with the ellipsoid


def settled(layout: Layout, sheet: Sheet) -> Layout:
    _check_twins(layout, sheet)
    layout = _with_height(_with_one_map(layout, sheet), sheet)
    if "x" in layout.roles and layout.roles["x"].name in EASTINGS:
        _check_one_zone(layout, sheet)
    return layout


def _check_twins(layout: Layout, sheet: Sheet) -> None:
    for role, twins in layout.twins.items():
        first = layout.roles[role]
        if not all(sheet[twin].astype(str).equals(sheet[first].astype(str)) for twin in twins):
            places = " or ".join(f"--column {role}={each.place + 1}" for each in (first, *twins))
            raise TrackFault(f"two columns are named {first.name}, and they differ; give {places}")


def _with_one_map(layout: Layout, sheet: Sheet) -> Layout:
    """Degrees win over x and y, which may jump between zones. Degrees that never change are only the study's site."""
    roles = layout.roles
    if not {"lon", "lat"} <= roles.keys():
        return layout.without("lon", "lat")
    if not {"x", "y"} <= roles.keys():
        return layout.without("x", "y")
    if not (_varies(sheet, roles["lon"]) or _varies(sheet, roles["lat"])):
        return layout.without("lon", "lat")
    # Beside degrees, x, y and z may be a logger's accelerometer.
    is_z_in_doubt = "z" in roles and "z" not in layout.named and roles["x"].name not in EASTINGS
    if is_z_in_doubt and not layout.heights:
        raise TrackFault(
            f"it has both degrees and x, y and z. Give --column x={roles['x'].option} for x, y and z; or for the "
            f"degrees, --column z={roles['z'].option} if that is the height, and --column z=none if not"
        )
    return layout.without("x", "y", "z" * is_z_in_doubt)


def _with_height(layout: Layout, sheet: Sheet) -> Layout:
    if "z" in layout.roles or "z" in layout.named or layout.several:
        return layout
    if not layout.heights:
        _check_flat(layout, sheet)
        return layout
    heights = {each: numbers_or_nan(sheet[each]) for each in layout.heights}
    filled = [each for each in heights if heights[each].notna().any()] or layout.heights
    fullest = max(filled, key=lambda each: heights[each].count())
    for other in (each for each in filled if each != fullest):
        (values,) = numbers([sheet[fullest]], sheet.commas_are_decimal)
        differences = (values - heights[other])[heights[other].notna()]
        if differences.isna().any() or (len(differences) and np.ptp(differences) > SAME_HEIGHT):
            raise TrackFault(
                f"{fullest} and {other} are both heights, and differ. Give --column z={fullest.option} or "
                f"--column z={other.option}, or --column z=none to measure it as flat"
            )
    return layout._replace(roles=layout.roles | {"z": fullest})


def _check_flat(layout: Layout, sheet: Sheet) -> None:
    for column in layout.unused:
        if LIKE_A_HEIGHT.search(column.title) and _varies(sheet, column):
            raise TrackFault(
                f"{column} could be a third coordinate. If it is, give --column z={column.option} --up z, and "
                "if the tracks are flat, --column z=none"
            )


def _check_one_zone(layout: Layout, sheet: Sheet) -> None:
    for column in layout.unused:
        if column.name in ("zone", "utmzone") and sheet[column].nunique() > 1:
            raise TrackFault(
                f"{column} changes, so its eastings are not on one map; export longitude and latitude, and name them "
                "with --column lon=NAME --column lat=NAME"
            )


def _varies(sheet: Sheet, column: Column) -> bool:
    return bool(numbers_or_nan(sheet[column]).nunique() > 1)
