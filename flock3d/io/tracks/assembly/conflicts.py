"""Choosing among columns whose titles suit the same role. Their cells decide, or else an error asks the user."""

import re

import numpy as np

from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import coerce_numbers, parse_numbers, varies
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import ColumnMapping
from flock3d.io.tracks.parsing.titles import Column

HEIGHT_LIKE_TITLE = re.compile(r"(?i)(\b|_)(alt|altitude|elev|elevation|depth)(\b|_)")
# Two heights agree if their difference varies by no more than this, m. The geoid is not parallel to the ellipsoid.
HEIGHT_TOLERANCE = 1.0


def resolve_conflicts(mapping: ColumnMapping, raw: RawTable) -> ColumnMapping:
    _check_duplicates_agree(mapping, raw)
    mapping = _choose_coordinate_system(mapping, raw)
    if "z" not in mapping.roles and "z" not in mapping.explicit and not mapping.axis_groups:
        if mapping.heights:
            mapping = mapping._replace(roles=mapping.roles | {"z": _choose_height(mapping.heights, raw)})
        else:
            _check_no_third_coordinate(mapping, raw)
    if mapping.has_eastings:
        _check_one_utm_zone(mapping, raw)
    return mapping


def _check_duplicates_agree(mapping: ColumnMapping, raw: RawTable) -> None:
    for role, duplicates in mapping.duplicates.items():
        first = mapping.roles[role]
        if not all(raw[column].astype(str).equals(raw[first].astype(str)) for column in duplicates):
            options = " or ".join(f"--column {role}={column.index + 1}" for column in (first, *duplicates))
            raise TrackDataError(f"two columns are named {first.name}, and they differ", f"; give {options}")


def _choose_coordinate_system(mapping: ColumnMapping, raw: RawTable) -> ColumnMapping:
    """Degrees win over x and y, which may jump between UTM zones. But constant degrees only locate the study site."""
    roles = mapping.roles
    if not {"lon", "lat"} <= roles.keys():
        return mapping.without("lon", "lat")
    if not {"x", "y"} <= roles.keys():
        return mapping.without("x", "y")
    if not (varies(raw[roles["lon"]]) or varies(raw[roles["lat"]])):
        return mapping.without("lon", "lat")
    may_be_accelerometer = "z" in roles and "z" not in mapping.explicit and not mapping.has_eastings
    if not may_be_accelerometer:
        return mapping.without("x", "y")
    if not mapping.heights:
        raise TrackDataError(
            "it has both degrees and x, y and z",
            f". Give --column x={roles['x'].argument} for x, y and z; or for the degrees, --column "
            f"z={roles['z'].argument} if that is the height, and --column z=none if not",
        )
    return mapping.without("x", "y", "z")


def _choose_height(candidates: list[Column], raw: RawTable) -> Column:
    """The column with the most values, provided that it has one wherever the others do, and agrees with them."""
    heights = {column: coerce_numbers(raw[column]) for column in candidates}
    non_empty = [column for column in candidates if heights[column].notna().any()] or candidates
    fullest = max(non_empty, key=lambda column: heights[column].count())
    for other in non_empty:
        if other == fullest:
            continue
        (values,) = parse_numbers([raw[fullest]], raw.has_decimal_commas)
        differences = (values - heights[other])[heights[other].notna()]
        if differences.isna().any() or (len(differences) and np.ptp(differences) > HEIGHT_TOLERANCE):
            raise TrackDataError(
                f"{fullest} and {other} are both heights, and differ",
                f". Give --column z={fullest.argument} or --column z={other.argument}, or --column z=none to "
                "measure it as flat",
            )
    return fullest


def _check_no_third_coordinate(mapping: ColumnMapping, raw: RawTable) -> None:
    for column in mapping.unused:
        if HEIGHT_LIKE_TITLE.search(column.title) and varies(raw[column]):
            raise TrackDataError(
                f"{column} could be a third coordinate",
                f". If it is, give --column z={column.argument} --up z, and if the tracks are flat, --column z=none",
            )


def _check_one_utm_zone(mapping: ColumnMapping, raw: RawTable) -> None:
    for column in mapping.unused:
        if column.name in ("zone", "utmzone") and raw[column].nunique() > 1:
            raise TrackDataError(
                f"{column} changes, so its eastings are not on one map; export longitude and latitude",
                ", and name them with --column lon=NAME --column lat=NAME",
            )
