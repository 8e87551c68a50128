"""Mapping a table's columns to roles such as `t`, `id` and `x`, by their titles or as the user or the format says."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.titles import Column, normalize_title, parse_column, split_unit
from flock3d.sim.recording.columns import COLUMNS, WING_COLUMNS

NO_COLUMN = "none"  # in place of a title: no column has that role
EASTING_NAMES = ("easting", "east", "utmeasting")
# The normalized titles that field data uses for each role. If a file has several, the earlier one wins.
ALIASES = {name: [name.replace("_", "")] for name in COLUMNS} | {
    "t": ["t", "time", "seconds", "timestamp", "datetime", "gpstime", "utctime", "timeutc"],
    "date": ["date", "utcdate", "gpsdate", "dateutc"],
    "frame": ["frame", "frames", "frameidx", "frameindex", "frameid", "framenumber", "frameno"],
    "id": [
        *("id", "birdid", "bird", "trackid", "track", "individual", "animal", "individuallocalidentifier"),
        *("individualid", "animalid", "fishid", "fish", "identity", "particle", "tagid", "tag", "taglocalidentifier"),
        *("persid", "name"),
    ],
    "x": ["x", "posx", "xpos", "positionx", "centroidx", *EASTING_NAMES],
    "y": ["y", "posy", "ypos", "positiony", "centroidy", "northing", "north", "utmnorthing"],
    "z": ["z", "posz", "zpos", "positionz", "centroidz"],
    "lon": ["lon", "long", "lng", "longitude", "locationlong"],
    "lat": ["lat", "latitude", "locationlat"],
    "visible": ["visible"],
    **{f"v{axis}": [f"v{axis}", f"vel{axis}", f"velocity{axis}"] for axis in "xyz"},
}
VELOCITY_ROLES = ("vx", "vy", "vz")
NATIVE_SIGNATURE = ("kind", "state", "ux", "uy", "uz")  # a table with all of these was written by flock3d
NATIVE_ROLES = (*NATIVE_SIGNATURE, "hx", "hy", "hz", *WING_COLUMNS)  # in other tables these titles mean something else
# Naming a column for one of these roles stops the listed roles from being matched by title.
EXCLUDED_BY = {"lon": ("x", "y"), "x": ("lon", "lat"), "frame": ("t", "date")}

HEIGHT_NAME = re.compile(r"(gps)?(alt|altitude|elev|elevation|height)(msl|asl|agl|gps|raw|above\w+)?")
ID_LIKE_TITLE = re.compile(
    r"(?i:^(id|track|individual|animal|bird|fish|tag|name)(\b|_|\d))|(?i:(\b|_)(id|identity|identifier|track))$|I[dD]$"
)
# A wide table's titles: an axis and then a label (`x1`, `x_anna`), or a label and then an axis (`head.x`).
LABELLED_AXIS = re.compile(
    r"(?P<leading_axis>[xyz])(?:[ _.-]|(?=\d))(?P<trailing_label>.+)"
    r"|(?P<leading_label>.+?)(?:[ _.-]|(?<=\d))(?P<trailing_axis>[xyz])",
    re.IGNORECASE,
)
NON_POSITION_LABEL = re.compile(
    r"(?i)^[auv]$|[ _.-]v$|"
    r"(^|[ _.-])(vel|velocity|speed|acc|accel|acceleration|mag|gyro|err|error|heading|dir|direction)$"
)

AxisGroups = dict[str, dict[str, Column]]  # by label, such as "anna" or "head", and then by axis


class ColumnMapping(NamedTuple):
    columns: list[Column]
    roles: dict[str, Column]
    explicit: frozenset[str]  # the roles that the user or the format has set, perhaps to NO_COLUMN
    duplicates: dict[str, list[Column]]  # by role: further columns with the same name as the one that has it
    heights: list[Column]  # the columns that are titled like a height
    axis_groups: AxisGroups  # in a wide table, the coordinates of each animal or body point

    @property
    def has_positions(self) -> bool:
        return bool(self.axis_groups) or {"x", "y"} <= self.roles.keys() or {"lon", "lat"} <= self.roles.keys()

    @property
    def has_times(self) -> bool:
        return bool(self.roles.keys() & {"t", "date", "frame"})

    @property
    def has_eastings(self) -> bool:
        return "x" in self.roles and self.roles["x"].name in EASTING_NAMES

    @property
    def z_is_up(self) -> bool:
        z_is_height = "z" in self.roles and bool(HEIGHT_NAME.fullmatch(self.roles["z"].name))
        return "lon" in self.roles or self.has_eastings or z_is_height

    @property
    def unused(self) -> list[Column]:
        used = {*self.roles.values(), *(column for axes in self.axis_groups.values() for column in axes.values())}
        return [column for column in self.columns if column not in used]

    def without(self, *roles: str) -> "ColumnMapping":
        return self._replace(roles={role: column for role, column in self.roles.items() if role not in roles})


def map_columns(titles: list[str], overrides: Mapping[str, str], channels: Collection[int] = ()) -> ColumnMapping:
    """Map by the titles alone. `overrides` gives some roles a title, a number from 1, or NO_COLUMN.

    The columns whose indices are in `channels` are left out, unless `overrides` names them.
    """
    columns = [parse_column(index, title) for index, title in enumerate(titles)]
    roles = {
        role: _find_column(role, wanted, columns)
        for role, wanted in overrides.items()
        if wanted in titles or wanted.lower() != NO_COLUMN
    }
    columns = [column for column in columns if column.index not in channels]
    closed_roles = {*overrides, *(excluded for role in roles for excluded in EXCLUDED_BY.get(role, ()))}
    if not set(NATIVE_SIGNATURE) <= {column.name for column in columns}:
        closed_roles |= set(NATIVE_ROLES)

    free = [column for column in columns if column not in roles.values()]
    duplicates = {}
    for role, aliases in ALIASES.items():
        matches = [] if role in closed_roles else _match_first_alias(aliases, free)
        if matches:
            roles[role] = matches[0]
            duplicates[role] = matches[1:]

    heights = [column for column in free if HEIGHT_NAME.fullmatch(column.name)]
    if any(column.name == "width" for column in columns):  # then "height" is that of a video tracker's bounding box
        heights = [column for column in heights if column.name != "height"]
    axis_groups = {} if "x" in roles or "lon" in roles else _find_axis_groups(free)
    if "v" in map(str.lower, axis_groups):  # v_x belongs to an animal named v, and is not a velocity
        roles = {role: column for role, column in roles.items() if role not in VELOCITY_ROLES}
        duplicates = {role: duplicates[role] for role in duplicates if role in roles}
    return ColumnMapping(columns, roles, frozenset(overrides), duplicates, heights, axis_groups)


def is_titled_like_id(column: Column) -> bool:
    return column.name in ALIASES["id"] or bool(ID_LIKE_TITLE.search(column.title))


def _match_first_alias(aliases: list[str], columns: list[Column]) -> list[Column]:
    for alias in aliases:
        matches = [column for column in columns if column.name == alias]
        if matches:
            return matches
    return []


def _find_column(role: str, wanted: str, columns: list[Column]) -> Column:
    """An exact title wins over a column number, since a title may itself be a number."""
    name = normalize_title(wanted)
    by_title = [column for column in columns if column.title == wanted]
    by_number = [column for column in columns if str(column.index + 1) == wanted.strip()]
    by_name = [column for column in columns if column.name and column.name == name]
    found = by_title or by_number or by_name
    if not found:
        titles = [column.title for column in columns if column.title]
        listed = ", ".join(titles[:20]) if titles else f"numbered 1 to {len(columns)}"
        raise TrackDataError(f"it has no column '{wanted}' to take as {role}; its columns are {listed}")
    return found[0]


def _find_axis_groups(columns: list[Column]) -> AxisGroups:
    groups: AxisGroups = {}
    for column in columns:
        title, _ = split_unit(column.title)
        match = LABELLED_AXIS.fullmatch(title)
        if match:
            label = match["trailing_label"] or match["leading_label"]
            axis = match["leading_axis"] or match["trailing_axis"]
            groups.setdefault(label, {})[axis.lower()] = column
    groups = {label: axes for label, axes in groups.items() if {"x", "y"} <= axes.keys()}
    positions = [label for label in groups if not NON_POSITION_LABEL.search(label)]
    # Beside an animal named b, the label a is another animal, and not an acceleration.
    has_letter_labels = any(len(label) == 1 and label.isalpha() for label in positions)
    return {
        label: axes for label, axes in groups.items() if label in positions or (has_letter_labels and len(label) == 1)
    }
