"""Reading a delimited text as a table, with or without titles."""

import csv
import io
import re
import warnings
from collections.abc import Collection, Mapping
from contextlib import suppress

import pandas as pd

from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.limits import check_row_count
from flock3d.io.tracks.parsing.cells import MISSING_MARKERS
from flock3d.io.tracks.parsing.headers import WHITESPACE, Header, find_header
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import map_columns

FRAME_RATE_COMMENT = re.compile(r"(?im)^\W*(?:frame[ _]?rate|fps)\s*[:=]\s*(\d+(?:[.,]\d+)?)")
VERBATIM_ROLES = ("id", "kind", "state", "date")


def table_from_text(text: str, overrides: Mapping[str, str]) -> RawTable:
    header = find_header(text, overrides)
    if header is None:
        raise TrackDataError(
            "no line names the columns, and there is no table of numbers. Tracks need time, id, x and y"
        )
    mapping = map_columns(header.titles, overrides)
    verbatim = {mapping.roles[role].index for role in VERBATIM_ROLES if role in mapping.roles}
    preamble = text[: header.offset]
    if not mapping.has_times:  # each row is a frame, and a blank line must not count as one
        text = preamble + re.sub(r"(?m)^\n", "", text[header.offset :])
    rate = FRAME_RATE_COMMENT.search(preamble)
    return RawTable(
        "a table",
        header.titles,
        read_cells(text, header, verbatim),
        frame_rate=float(rate[1].replace(",", ".")) if rate else 0.0,
        has_decimal_commas=header.separator == ";",
        preamble=preamble,
    )


def read_cells(text: str, header: Header, verbatim: Collection[int] = ()) -> pd.DataFrame:
    """Read the rows, indexed by line. The `verbatim` columns stay text, so that an animal can be named NA or 007."""
    check_row_count(text.count("\n", header.offset) - 1)
    indices = range(len(header.titles))
    body = text[header.offset :]
    if header.separator != WHITESPACE and f"{header.separator}\n" in body:  # spreadsheets pad rows with empty cells
        body = "\n".join(line.rstrip(f"{header.separator} ") for line in body.split("\n"))
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            cells = pd.read_csv(
                io.BytesIO(body.encode()),
                sep=header.separator,
                names=indices,
                index_col=False,
                dtype=dict.fromkeys(verbatim, str),
                na_values={index: MISSING_MARKERS for index in indices if index not in verbatim},
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
            )
    except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
        line = _first_overlong_line(body, header)
        culprit = f"line {line}" if line else "a row"
        raise TrackDataError(
            f"{culprit} has more cells than the header, or an open quote; "
            "decimal commas need semicolons or tabs between the cells"
        ) from error
    return cells.astype(dict.fromkeys(verbatim, "category")).set_axis(cells.index + header.lines_above + 1)


def _first_overlong_line(body: str, header: Header) -> int | None:
    """The number in the file of the first line with more cells than there are titles. pandas' errors lack it."""
    lines = body.split("\n")
    if header.separator == WHITESPACE:
        rows = csv.reader((" ".join(line.split()) for line in lines), delimiter=" ")
    else:
        rows = csv.reader(lines, delimiter=header.separator, skipinitialspace=True)
    with suppress(csv.Error):  # an open quote can make a cell longer than the csv module allows
        for cells in rows:
            if len(cells) > len(header.titles):
                return header.lines_above + rows.line_num
    return None
