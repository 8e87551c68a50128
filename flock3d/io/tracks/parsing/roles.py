"""Telling a table's columns by their titles, or as the user or the format has named them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing import units
from flock3d.sim.recording.columns import COLUMNS, WINGS

NONE = "none"  # in place of a title: no column has that role
HEIGHT = re.compile(r"(gps)?(alt|altitude|elev|elevation|height)(msl|asl|agl|gps|raw|above\w+)?")
EASTINGS = ("easting", "east", "utmeasting")
# The names that field data gives each column. Where a file has several, the earlier wins.
ALIASES = {name: [name.replace("_", "")] for name in COLUMNS} | {
    "t": ["t", "time", "seconds", "timestamp", "datetime", "gpstime", "utctime", "timeutc"],
    "date": ["date", "utcdate", "gpsdate", "dateutc"],
    "frame": ["frame", "frames", "frameidx", "frameindex", "frameid", "framenumber", "frameno"],
    "id": [
        *("id", "birdid", "bird", "trackid", "track", "individual", "animal", "individuallocalidentifier"),
        *("individualid", "animalid", "fishid", "fish", "identity", "particle", "tagid", "tag", "taglocalidentifier"),
        *("persid", "name"),
    ],
    "x": ["x", "posx", "xpos", "positionx", "centroidx", *EASTINGS],
    "y": ["y", "posy", "ypos", "positiony", "centroidy", "northing", "north", "utmnorthing"],
    "z": ["z", "posz", "zpos", "positionz", "centroidz"],
    "lon": ["lon", "long", "lng", "longitude", "locationlong"],
    "lat": ["lat", "latitude", "locationlat"],
    "visible": ["visible"],
    **{f"v{axis}": [f"v{axis}", f"vel{axis}", f"velocity{axis}"] for axis in "xyz"},
}
OWN = ("kind", "state", "ux", "uy", "uz")  # flock3d's tracks have all of these
ONLY_OWN = (*OWN, "hx", "hy", "hz", *WINGS)  # elsewhere such a title means something else
# Naming a column for one role rules out the titles of these.
EXCLUDES = {"lon": ("x", "y"), "x": ("lon", "lat"), "frame": ("t", "date")}
LIKE_AN_ID = re.compile(
    r"(?i:^(id|track|individual|animal|bird|fish|tag|name)(\b|_|\d))|(?i:(\b|_)(id|identity|identifier|track))$|I[dD]$"
)
SUFFIXES = sorted(units.KNOWN - {"h", "utc", "days", *units.FRAMES} | {"deg"})  # `anna_h` is no time in hours
TITLE = re.compile(
    rf"\W*(?P<name>.*?)(?:\s*[(\[](?P<bracketed>.*)[)\]]|[ _](?P<suffix>{'|'.join(SUFFIXES)})"
    rf"|\s*/\s*(?P<divisor>{'|'.join(units.KNOWN)}))?\W*",
    re.IGNORECASE,
)
OF_SEVERAL = re.compile(
    r"(?P<before>[xyz])(?:[ _.-]|(?=\d))(?P<name>.+)|(?P<owner>.+?)(?:[ _.-]|(?<=\d))(?P<after>[xyz])", re.IGNORECASE
)
NOT_A_BODY = re.compile(
    r"(?i)^[auv]$|[ _.-]v$|"
    r"(^|[ _.-])(vel|velocity|speed|acc|accel|acceleration|mag|gyro|err|error|heading|dir|direction)$"
)


class Column(NamedTuple):
    place: int
    title: str
    unit: str
    name: str  # the title without its unit, case and spacing

    def __str__(self) -> str:
        return f"'{self.title}'" if self.title else f"column {self.place + 1}"

    @property
    def option(self) -> str:
        """What follows ROLE= to name it on a command line."""
        return self.title if re.fullmatch(r"[\w.-]+", self.title) else str(self.place + 1)

    @property
    def is_like_an_id(self) -> bool:
        return self.name in ALIASES["id"] or bool(LIKE_AN_ID.search(self.title))


class Layout(NamedTuple):
    columns: list[Column]
    roles: dict[str, Column]
    named: frozenset[str]  # the roles that the user or the format has settled
    twins: dict[str, list[Column]]  # columns that have the same name as a role's
    heights: list[Column]  # that are titled as one
    several: dict[str, dict[str, Column]]  # in a wide table, the axes of each animal or body point

    @property
    def has_positions(self) -> bool:
        return bool(self.several) or {"x", "y"} <= self.roles.keys() or {"lon", "lat"} <= self.roles.keys()

    @property
    def has_times(self) -> bool:
        return bool(self.roles.keys() & {"t", "date", "frame"})

    @property
    def z_is_up(self) -> bool:
        is_a_map = "lon" in self.roles or ("x" in self.roles and self.roles["x"].name in EASTINGS)
        return is_a_map or ("z" in self.roles and bool(HEIGHT.fullmatch(self.roles["z"].name)))

    @property
    def unused(self) -> list[Column]:
        used = {*self.roles.values(), *(column for axes in self.several.values() for column in axes.values())}
        return [column for column in self.columns if column not in used]

    def without(self, *roles: str) -> "Layout":
        return self._replace(roles={role: column for role, column in self.roles.items() if role not in roles})


def layout_of(titles: list[str], chosen: Mapping[str, str]) -> Layout:
    """By the titles alone. `chosen` gives some roles a title, a number from 1, or NONE."""
    columns = [column_of(place, title) for place, title in enumerate(titles)]
    present = {role: wanted for role, wanted in chosen.items() if wanted in titles or wanted.lower() != NONE}
    roles = {role: _picked(role, wanted, columns) for role, wanted in present.items()}
    settled = {*chosen, *(role for each in present for role in EXCLUDES.get(each, ()))}
    if not set(OWN) <= {each.name for each in columns}:
        settled |= set(ONLY_OWN)
    free, twins = [each for each in columns if each not in roles.values()], {}
    for role in (role for role in ALIASES if role not in settled):
        matches = ([each for each in free if each.name == alias] for alias in ALIASES[role])
        if found := next(filter(None, matches), []):
            roles[role], *twins[role] = found
    is_box = any(each.name == "width" for each in columns)  # a video tracker's, round the animal
    heights = [each for each in free if HEIGHT.fullmatch(each.name) and not (is_box and each.name == "height")]
    several = {} if "x" in roles or "lon" in roles else _several(free)
    if "v" in map(str.lower, several):  # that is an animal, and no velocity
        roles = {role: column for role, column in roles.items() if role not in ("vx", "vy", "vz")}
        twins = {role: twins[role] for role in twins if role in roles}
    return Layout(columns, roles, frozenset(chosen), twins, heights, several)


def column_of(place: int, title: str) -> Column:
    """From a title such as `Time (s)`, `pos_x_mm` or `x/cm`."""
    name, unit = _split(title)
    return Column(place, title.strip(' \t\r\n"#'), unit, re.sub(r"[ _.-]", "", name.lower()))


def _split(title: str) -> tuple[str, str]:
    match = TITLE.fullmatch(" ".join(unicodedata.normalize("NFKC", title).split())[:80])
    if not match:
        return "", ""
    unit = match["bracketed"] or match["suffix"] or match["divisor"] or ""
    return match["name"], unit.strip(" -").lower()


def _picked(role: str, wanted: str, columns: list[Column]) -> Column:
    """A title comes before a number, since a title may be one."""
    name = column_of(0, wanted).name
    by_title = [each for each in columns if each.title == wanted]
    by_number = [each for each in columns if str(each.place + 1) == wanted.strip()]
    by_name = [each for each in columns if each.name and each.name == name]
    found = by_title or by_number or by_name
    if not found:
        raise TrackFault(f"it has no column '{wanted}' to take as {role}; {described(columns)}")
    return found[0]


def described(columns: list[Column]) -> str:
    titles = [each.title for each in columns if each.title]
    return f"its columns are {', '.join(titles[:20])}" if titles else f"its columns are numbered 1 to {len(columns)}"


def _several(columns: list[Column]) -> dict[str, dict[str, Column]]:
    """Titles such as `x1`, `x_anna` or `head.x`."""
    found: dict[str, dict[str, Column]] = {}
    for column in columns:
        if match := OF_SEVERAL.fullmatch(_split(column.title)[0]):
            found.setdefault(match["name"] or match["owner"], {})[(match["before"] or match["after"]).lower()] = column
    sets = {name: axes for name, axes in found.items() if {"x", "y"} <= axes.keys()}
    bodies = {name: axes for name, axes in sets.items() if not NOT_A_BODY.search(name)}
    is_lettered = any(len(name) == 1 and name.isalpha() for name in bodies)  # then `a` is no acceleration
    return {name: axes for name, axes in sets.items() if name in bodies or (is_lettered and len(name) == 1)}
