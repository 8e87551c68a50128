"""Finding where the table in a text begins, and what parts its cells."""

import csv
import itertools
import re
from collections.abc import Mapping
from typing import NamedTuple

from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing import units
from flock3d.io.tracks.parsing.roles import layout_of

WITHIN = 100  # lines
ABOVE_UNITS = 2  # lines of other titles that may lie between the header and a line of units
SPACES = r"\s+"
SEPARATORS = ("\t", ";", ",", "|", SPACES)
NUMBER = re.compile(r"\s*[-+]?(\d[\d.,:/ Tt-]*([eE][-+]?\d+)?|\.\d+|nan|inf)\s*", re.IGNORECASE)


class Start(NamedTuple):
    lines_above: int  # the first row
    offset: int  # of the first row, in characters
    separator: str
    titles: list[str]  # empty ones where there is no header


def find_table(text: str, chosen: Mapping[str, str]) -> Start | None:
    """Under a line whose titles are known, or else at the first two lines that are mostly numbers."""
    lines = list(itertools.islice(re.finditer(r"(?m)^.*\S.*\n?", text[:2_000_000]), WITHIN))
    cells = {separator: [split(line[0], separator) for line in lines] for separator in SEPARATORS}
    for number, separator in itertools.product(range(len(lines)), SEPARATORS):
        titles, under = cells[separator][number], cells[separator][number + 1 : number + 3 + ABOVE_UNITS]
        if _is_header(titles, chosen, any(map(_is_row, under))):
            depth, titles = _with_units(titles, under[: 1 + ABOVE_UNITS])
            return _start(text, lines[number + depth].end(), separator, titles)
    for number, separator in itertools.product(range(len(lines) - 1), SEPARATORS):
        above, row, below = cells[separator][number - 1] * bool(number), *cells[separator][number : number + 2]
        if _is_row(row) and _is_row(below) and len(row) == len(below):
            is_above = len(above) == len(row)
            lacks_cells = is_above and any(map(NUMBER.fullmatch, above))  # it is a row with a lost position
            titles = above if is_above and not lacks_cells else [""] * len(row)
            return _start(text, lines[number - lacks_cells].start(), separator, titles)
    return None


def _with_units(titles: list[str], under: list[list[str]]) -> tuple[int, list[str]]:
    """How many lines under the header belong to it, and its titles with the units that the last of those gives."""
    for depth, cells in enumerate(under, 1):
        if any(map(NUMBER.fullmatch, cells)):
            break
        bare = [cell.strip("()[] ") for cell in cells]
        if sum(cell.lower() in units.KNOWN for cell in bare) > 1 or sum(cell.startswith("(") for cell in cells) > 1:
            pairs = zip(titles, [*bare, *[""] * len(titles)], strict=False)
            return depth, [f"{title} ({unit})" if unit else title for title, unit in pairs]
    return 0, titles


def _start(text: str, offset: int, separator: str, titles: list[str]) -> Start:
    return Start(text.count("\n", 0, offset), offset, separator, titles)


def split(line: str, separator: str) -> list[str]:
    if separator == SPACES:
        return line.lstrip("#% ").split()
    return next(
        csv.reader([line[:100_000].rstrip("\n").replace("\0", "")], delimiter=separator, skipinitialspace=True), []
    )


def _is_header(titles: list[str], chosen: Mapping[str, str], is_above_a_row: bool) -> bool:
    named = {role: wanted for role, wanted in chosen.items() if not wanted.strip().isdecimal()}
    try:
        layout = layout_of(titles, named)
    except TrackFault:  # it lacks a named column
        return False
    says_when_or_who = (layout.has_times or "id" in layout.roles) and not layout.several
    return layout.has_positions and (says_when_or_who or is_above_a_row)


def _is_row(cells: list[str]) -> bool:
    numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
    return numbers >= 1 and len(cells) >= 2 and numbers + cells.count("") > len(cells) / 2
