"""What every reader returns: unparsed cells under titles, and what the format declares about them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from flock3d.io.tracks.limits import check_row_count
from flock3d.io.tracks.parsing.titles import Column


@dataclass
class RawTable:
    format_name: str  # for the report
    titles: list[str]  # all empty if the file has none
    cells: pd.DataFrame  # its columns are numbered from 0, and its index is the line in the file
    roles: dict[str, str] = field(default_factory=dict)  # in the form of --column, which overrides them
    frame_rate: float = 0.0  # 1/s; 0 if unknown
    length_unit: str = ""  # of positions whose titles name none
    y_is_down: bool = False  # the positions are image coordinates
    z_is_up: bool = False
    has_body_points: bool = False  # so --point is allowed; whoever sets this has applied it
    has_decimal_commas: bool = False
    preamble: str = ""  # of a text, all that precedes the first row
    scene_text: str = ""  # of flock3d's own NPZ
    channels: dict[str, int] = field(default_factory=dict)  # in flock3d's own tracks: their columns, by title
    notes: list[str] = field(default_factory=list)

    @classmethod
    def from_columns(cls, format_name: str, columns: Mapping[str, ArrayLike], **fields: Any) -> "RawTable":
        """Make a table from columns by title. Its rows are numbered from 1, like lines."""
        cells = pd.DataFrame(dict(enumerate(columns.values())))
        check_row_count(len(cells))
        return cls(format_name, list(columns), cells.set_axis(cells.index + 1), **fields)

    def __getitem__(self, column: Column) -> pd.Series:
        """A column's cells, named for use in messages."""
        return self.cells[column.index].rename(column.title or str(column))
