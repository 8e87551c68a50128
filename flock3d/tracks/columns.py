"""Telling a table's columns by their titles, or as the user has named them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from flock3d.formats.tracks import COLUMNS
from flock3d.tracks.limits import TrackFault

HEIGHT = re.compile(r"(gps)?(alt|altitude|elev|elevation|height)(msl|asl|agl|gps|raw|above\w+)?")
# The names that field data gives each column. Where a file has several, the earlier wins.
ALIASES = {name: [name] for name in COLUMNS} | {
    "t": ["t", "time", "seconds", "timestamp", "datetime", "gpstime", "utctime", "timeutc"],
    "date": ["date", "utcdate", "gpsdate", "dateutc"],
    "frame": ["frame", "frames", "frameidx", "frameindex", "frameid", "framenumber", "frameno"],
    "id": [
        *("id", "birdid", "bird", "trackid", "track", "individual", "animal", "individuallocalidentifier"),
        *("individualid", "animalid", "fishid", "fish", "identity", "particle", "tagid", "tag", "taglocalidentifier"),
        "name",
    ],
    "x": ["x", "posx", "xpos", "positionx", "centroidx", "easting", "east", "utmeasting"],
    "y": ["y", "posy", "ypos", "positiony", "centroidy", "northing", "north", "utmnorthing"],
    "z": ["z", "posz", "zpos", "positionz", "centroidz"],
    "lon": ["lon", "long", "lng", "longitude", "locationlong"],
    "lat": ["lat", "latitude", "locationlat"],
    "visible": ["visible"],
    **{f"v{axis}": [f"v{axis}", f"vel{axis}", f"velocity{axis}"] for axis in "xyz"},
}
LIKE_AN_ID = re.compile(r"^(id|track|individual|animal|bird|fish|tag|name)|(id|identity|identifier)$")
LENGTHS = {"m": 1, "metres": 1, "meters": 1, "cm": 0.01, "mm": 0.001, "km": 1000, "ft": 0.3048, "feet": 0.3048}
PIXELS = ("px", "pixel", "pixels")
SECONDS = {"s": 1, "sec": 1, "seconds": 1, "utc": 1, "ms": 1e-3, "cs": 0.01, "centisec": 0.01, "min": 60, "h": 3600}
SPEEDS = {f"{name}/s": size for name, size in LENGTHS.items()} | {"km/h": 1 / 3.6}
TITLE = re.compile(r"\W*(.*?)(?:\s*[(\[](.*)[)\]]|[ _](s|sec|ms|min|m|cm|mm|km|ft|feet|meters|metres|px|deg))?\W*")
OF_SEVERAL = re.compile(
    r"(?P<before>[xyz])(?:[ _.-]|(?=\d))(?P<name>.+)|(?P<owner>.+?)(?:[ _.-]|(?<=\d))(?P<after>[xyz])"
)
NOT_A_BODY = re.compile(
    r"(?i)^[au]$|(^|[ _.-])(v|vel|velocity|speed|acc|accel|acceleration|mag|gyro|err|error|heading|dir|direction)$"
)


class Column(NamedTuple):
    place: int
    title: str
    unit: str
    name: str  # the title without its unit, case and spacing

    def __str__(self) -> str:
        return f"'{self.title}'" if self.title else f"column {self.place + 1}"


class Layout(NamedTuple):
    roles: dict[str, Column]
    several: dict[str, dict[str, Column]]  # in a wide table, the axes of each animal or body point
    other_ids: list[Column]

    @property
    def has_positions(self) -> bool:
        return bool(self.several) or {"x", "y"} <= self.roles.keys() or {"lon", "lat"} <= self.roles.keys()

    @property
    def z_is_height(self) -> bool:
        return "lon" in self.roles or ("z" in self.roles and bool(HEIGHT.fullmatch(self.roles["z"].name)))


def layout_of(titles: list[str], chosen: Mapping[str, str]) -> Layout:
    """`chosen` gives some roles a title, or a number from 1."""
    columns = [_column(place, title) for place, title in enumerate(titles)]
    roles = {role: _picked(role, wanted, columns) for role, wanted in chosen.items()}
    free = [each for each in columns if each not in roles.values()]
    ruled_out = {"lon": ("x", "y"), "x": ("lon", "lat"), "t": ("frame",), "frame": ("t", "date")}
    for role, aliases in ALIASES.items():
        found = next(filter(None, ([each for each in free if each.name == alias] for alias in aliases)), [])
        if role in roles or not found or any(role in ruled_out.get(each, ()) for each in chosen):
            continue
        if len(found) > 1:
            raise TrackFault(f"two columns are named {found[0].name}; rename one, or give --column {role}=NUMBER")
        roles[role] = found[0]
    is_box = any(each.name == "width" for each in columns)  # a video tracker's, round the animal
    heights = [each for each in free if HEIGHT.fullmatch(each.name) and not (is_box and each.name == "height")]
    if heights:
        roles.setdefault("z", heights[0])
    for role in ("lon", "lat") if {"x", "y"} <= roles.keys() else ("x", "y"):
        roles.pop(role, None)
    others = [each for each in columns if each not in roles.values()]
    several = {} if "x" in roles or "lon" in roles else _several(others)
    return Layout(roles, several, [each for each in others if LIKE_AN_ID.search(each.name) and not several])


def _column(place: int, title: str) -> Column:
    """From a title such as `Time (s)` or `pos_x_mm`."""
    name, unit = _split(title)
    return Column(place, title.strip(' \t\r\n"#'), unit, re.sub(r"[ _.-]", "", name.lower()))


def _split(title: str) -> tuple[str, str]:
    match = re.fullmatch(TITLE.pattern, " ".join(title.split())[:80], re.IGNORECASE)
    return (match[1], (match[2] or match[3] or "").strip().lower()) if match else ("", "")


def _picked(role: str, wanted: str, columns: list[Column]) -> Column:
    """A title comes before a number, since a title may be one."""
    by_title = [each for each in columns if each.title == wanted]
    by_name = [each for each in columns if each.name and each.name == _column(0, wanted).name]
    by_number = [each for each in columns if str(each.place + 1) == wanted.strip()]
    if not (found := by_title or by_number or by_name):
        raise TrackFault(f"it has no column '{wanted}' to take as {role}; {described(columns)}")
    return found[0]


def described(columns: list[Column]) -> str:
    titles = [each.title for each in columns if each.title]
    return f"its columns are {', '.join(titles[:20])}" if titles else f"its columns are numbered 1 to {len(columns)}"


def _several(columns: list[Column]) -> dict[str, dict[str, Column]]:
    """Titles such as `x1`, `x_anna` or `head.x`."""
    found: dict[str, dict[str, Column]] = {}
    for column in columns:
        if match := re.fullmatch(OF_SEVERAL.pattern, _split(column.title)[0], re.IGNORECASE):
            found.setdefault(match["name"] or match["owner"], {})[(match["before"] or match["after"]).lower()] = column
    return {name: axes for name, axes in found.items() if {"x", "y"} <= axes.keys() and not NOT_A_BODY.search(name)}
