"""Finding the header of a tracks file, and telling its columns by their titles."""

import itertools
import re
from typing import Any

from flock3d.formats.tracks import COLUMNS, NUMBERS

MOST_MEGABYTES = 500  # of a file that is text
HEADER_WITHIN = 100  # lines
HEIGHTS = ["altitude", "alt", "elevation", "height"]
ON_A_MAP = {"x": ["easting", "east"], "y": ["northing", "north"], "z": HEIGHTS}
# Other names that field data gives the columns. Where a file has several, the earlier wins.
ALIASES = {name: [name] for name in COLUMNS} | {
    "t": ["t", "time", "seconds", "timestamp", "datetime"],
    "id": ["id", "birdid", "bird", "trackid", "track", "individual", "animal", "tagid", "tag", "name"],
    **{axis: [axis, f"pos{axis}", f"{axis}pos", f"position{axis}", *ON_A_MAP[axis]] for axis in "xyz"},
    **{f"v{axis}": [f"v{axis}", f"vel{axis}", f"velocity{axis}"] for axis in "xyz"},
}
LENGTHS = {"m": 1, "metres": 1, "meters": 1, "cm": 0.01, "mm": 0.001, "km": 1000}
UNITS: dict[str, dict[str, Any]] = {
    "t": {"s": 1, "sec": 1, "seconds": 1, "utc": 1, "ms": 0.001, "min": 60},
    **dict.fromkeys("xyz", LENGTHS),
    **dict.fromkeys(NUMBERS[3:6], {f"{name}/s": size for name, size in LENGTHS.items()} | {"km/h": 1 / 3.6}),
}
TITLE = re.compile(r"\W*(.*?)(?:\s*[(\[](.*)[)\]]|[ _](s|sec|ms|min|m|cm|mm|km))?\W*")


class TrackFault(Exception):
    """What is wrong with a file, without its name."""


def find_header(text: str) -> tuple[int, int, str, list[str]] | None:
    """The header's line number, where the rows begin, the separator, and the columns' titles."""
    lines = re.finditer(r"[^\r\n]*(?:\r\n?|\n|$)", text[:1_000_000])
    for number, line in enumerate(itertools.islice(lines, HEADER_WITHIN), 1):
        for separator in ("\t", ";", ",", "|", r"\s+"):
            titles = line[0].split() if separator == r"\s+" else line[0].split(separator)
            names = {_parsed(title)[0] for title in titles}
            if all(names.intersection(ALIASES[axis]) for axis in "xy") and names & {*ALIASES["t"], *ALIASES["id"]}:
                return number, line.end(), separator, titles
    return None


def _parsed(title: str) -> tuple[str, str]:
    """A column's name and unit, from a title such as `Time (s)` or `pos_x_mm`."""
    match = TITLE.fullmatch(" ".join(title.lower().split())[:80])
    return (re.sub(r"[ _.-]", "", match[1]), match[2] or match[3] or "") if match else ("", "")


def find_columns(titles: list[str]) -> dict[str, tuple[int, float]]:
    """The place of each column that is there, and what turns it into metres or seconds."""
    names, units = zip(*map(_parsed, titles or [""]), strict=True)
    if "width" in names:  # a video tracker's box round the bird
        names = tuple("" if name == "height" else name for name in names)
    found = {}
    for name, aliases in ALIASES.items():
        if alias := next((each for each in aliases if each in names), None):
            if names.count(alias) > 1:
                raise TrackFault(f"two columns are named {alias}; rename one")
            unit = units[place := names.index(alias)].strip()
            if unit and name in UNITS and unit not in UNITS[name]:
                raise TrackFault(f"the column {titles[place].strip()} must be in one of {', '.join(UNITS[name])}")
            found[name] = (place, UNITS.get(name, {}).get(unit, 1))
        elif name in ("t", "id", "x", "y"):
            raise TrackFault(f"it needs a column named {' or '.join(aliases[:3])}{', in seconds' * (name == 't')}")
    return found


def z_is_height(titles: list[str]) -> bool:
    """Whether the title of the z column says that it points up."""
    found = find_columns(titles)
    return "z" in found and _parsed(titles[found["z"][0]])[0] in HEIGHTS
