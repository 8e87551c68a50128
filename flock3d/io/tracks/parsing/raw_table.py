"""What every reader gives: cells under titles, and what its format declares about them."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from flock3d.io.tracks.limits import MOST_NUMBERS, MOST_ROWS, TrackFault
from flock3d.io.tracks.parsing.roles import Column

Table = Any  # a pandas.DataFrame or Series, whose index is the line in the file


@dataclass
class Sheet:
    format: str  # in words
    titles: list[str]  # empty ones where the file has none
    cells: Table  # its columns are numbered from 0
    roles: dict[str, str] = field(default_factory=dict)  # as --column gives them, which overrules these
    frame_rate: float = 0.0  # 1/s
    length_unit: str = ""  # of positions whose titles name none
    from_video: bool = False  # y runs down the picture
    z_is_up: bool = False
    has_points: bool = False  # the reader has seen to --point
    commas_are_decimal: bool = False
    preamble: str = ""  # the lines above a text's header
    scene_text: str = ""  # that flock3d's own NPZ holds
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, format: str, columns: dict[str, Any], **declared: Any) -> "Sheet":
        cells = pd.DataFrame(dict(enumerate(columns.values())))
        check_size(len(cells))
        return cls(format, list(columns), cells.set_axis(cells.index + 1), **declared)

    def __getitem__(self, column: Column | str) -> Table:
        """A column's cells, under its title."""
        if isinstance(column, str):
            return self.cells[self.titles.index(column)].rename(column)
        return self.cells[column.place].rename(column.title or str(column))


def check_size(rows: float) -> None:
    if rows > MOST_ROWS:
        raise TrackFault(f"it holds more than the limit of {MOST_ROWS:,} rows")


def check_numbers(count: float) -> None:
    if count > MOST_NUMBERS:
        raise TrackFault(f"it holds more than the limit of {MOST_NUMBERS:,} numbers")


def refuse(cells: Table, reason: str) -> None:
    """For the first of some cells, if there are any."""
    if len(cells):
        shown = "" if pd.isna(cells.iloc[0]) or cells.iloc[0] == "" else f" '{str(cells.iloc[0])[:40]}'"
        raise TrackFault(f"{cells.name}{shown} {reason}", row=int(cells.index[0]))
