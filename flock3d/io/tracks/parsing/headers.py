"""Sniffing a text for its table: where the rows begin, the separator, and the column titles."""

import csv
import itertools
import re
from collections.abc import Mapping
from typing import NamedTuple

from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.roles import map_columns
from flock3d.io.tracks.parsing.units import ALL_UNITS

MAX_SEARCHED_LINES = 100  # not counting blank ones
MAX_SEARCHED_CHARACTERS = 2_000_000
MAX_LINE_CHARACTERS = 100_000  # within the csv module's limit on a field
MAX_UNITS_DEPTH = 3  # a line of units may lie this many lines under the titles
WHITESPACE = r"\s+"
SEPARATORS = ("\t", ";", ",", "|", WHITESPACE)
NUMBER_OR_DATE = re.compile(r"\s*[-+]?(\d[\d.,:/ Tt-]*([eE][-+]?\d+)?|\.\d+|nan|inf)\s*", re.IGNORECASE)


class Header(NamedTuple):
    lines_above: int  # the number of lines before the first row
    offset: int  # of the first row, in characters
    separator: str
    titles: list[str]  # all empty if the table has no titles


def find_header(text: str, overrides: Mapping[str, str]) -> Header | None:
    """Look for a line of known titles, or else for the first two lines that are mostly numbers."""
    non_blank = re.finditer(r"(?m)^.*\S.*\n?", text[:MAX_SEARCHED_CHARACTERS])
    lines = list(itertools.islice(non_blank, MAX_SEARCHED_LINES))
    rows_by_separator = {separator: [split_cells(line[0], separator) for line in lines] for separator in SEPARATORS}

    def header_at(offset: int, separator: str, titles: list[str]) -> Header:
        return Header(text.count("\n", 0, offset), offset, separator, titles)

    for index in range(len(lines)):
        for separator, rows in rows_by_separator.items():
            below = rows[index + 1 : index + 2 + MAX_UNITS_DEPTH]
            if _are_known_titles(rows[index], overrides, any(map(_is_data_row, below))):
                depth, titles = _merge_units(rows[index], below[:MAX_UNITS_DEPTH])
                return header_at(lines[index + depth].end(), separator, titles)

    for index in range(len(lines) - 1):
        for separator, rows in rows_by_separator.items():
            first, second = rows[index : index + 2]
            if not (_is_data_row(first) and _is_data_row(second) and len(first) == len(second)):
                continue
            no_titles = [""] * len(first)
            above = rows[index - 1] if index else []
            if len(above) != len(first):
                return header_at(lines[index].start(), separator, no_titles)
            if _has_number(above):  # that line is a row too, whose position was lost
                return header_at(lines[index - 1].start(), separator, no_titles)
            return header_at(lines[index].start(), separator, above)
    return None


def split_cells(line: str, separator: str) -> list[str]:
    if separator == WHITESPACE:
        return line.lstrip("#% ").split()
    line = line[:MAX_LINE_CHARACTERS].rstrip("\n").replace("\0", "")
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _merge_units(titles: list[str], below: list[list[str]]) -> tuple[int, list[str]]:
    """If a line of units lies below the titles, append them. Return how many lines below it is, and the titles."""
    for depth, cells in enumerate(below, 1):
        if _has_number(cells):
            break
        units = [cell.strip("()[] ") for cell in cells]
        known_count = sum(unit.lower() in ALL_UNITS for unit in units)
        bracketed_count = sum(cell.startswith("(") for cell in cells)
        if known_count > 1 or bracketed_count > 1:
            pairs = zip(titles, itertools.chain(units, itertools.repeat("")), strict=False)
            return depth, [f"{title} ({unit})" if unit else title for title, unit in pairs]
    return 0, titles


def _are_known_titles(cells: list[str], overrides: Mapping[str, str], has_data_below: bool) -> bool:
    by_title = {role: wanted for role, wanted in overrides.items() if not wanted.strip().isdecimal()}
    try:
        mapping = map_columns(cells, by_title)
    except TrackDataError:  # the line lacks a title that the user named
        return False
    is_long_table = (mapping.has_times or "id" in mapping.roles) and not mapping.axis_groups
    return mapping.has_positions and (is_long_table or has_data_below)


def _has_number(cells: list[str]) -> bool:
    return any(map(NUMBER_OR_DATE.fullmatch, cells))


def _is_data_row(cells: list[str]) -> bool:
    number_count = sum(bool(NUMBER_OR_DATE.fullmatch(cell)) for cell in cells)
    return number_count >= 1 and len(cells) >= 2 and number_count + cells.count("") > len(cells) / 2
