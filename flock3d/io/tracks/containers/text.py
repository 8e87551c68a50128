"""A table as text, with or without a header."""

import io
import re
import warnings
from collections.abc import Mapping

import pandas as pd

from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.cells import BLANK
from flock3d.io.tracks.parsing.headers import SPACES, Start, find_table
from flock3d.io.tracks.parsing.raw_table import Sheet, Table, check_size
from flock3d.io.tracks.parsing.roles import layout_of

FRAME_RATE = re.compile(r"(?im)^\W*(?:frame[ _]?rate|fps)\s*[:=]\s*(\d+(?:[.,]\d+)?)")


def read(text: str, chosen: Mapping[str, str]) -> Sheet:
    if (start := find_table(text, chosen)) is None:
        raise TrackFault("no line names the columns, and there is no table of numbers. Tracks need time, id, x and y")
    layout = layout_of(start.titles, chosen)
    words = {layout.roles[name].place for name in ("id", "kind", "state", "date") if name in layout.roles}
    if not layout.has_times:  # each row is a frame, and a blank line is none
        text = text[: start.offset] + re.sub(r"(?m)^\n", "", text[start.offset :])
    preamble = text[: start.offset]
    rate = FRAME_RATE.search(preamble)
    return Sheet(
        "a table",
        start.titles,
        cells_of(text, start, words),
        frame_rate=float(rate[1].replace(",", ".")) if rate else 0.0,
        commas_are_decimal=start.separator == ";",
        preamble=preamble,
    )


def cells_of(text: str, start: Start, words: set[int]) -> Table:
    """The columns in `words` are kept as they are typed, so that an animal can be named NA or 007."""
    check_size(text.count("\n", start.offset) - 1)
    places, body = range(len(start.titles)), text[start.offset :]
    if start.separator != SPACES and f"{start.separator}\n" in body:  # a spreadsheet pads its rows with empty cells
        body = "\n".join(line.rstrip(f"{start.separator} ") for line in body.split("\n"))
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            cells = pd.read_csv(
                io.BytesIO(body.encode()),
                sep=start.separator,
                names=places,
                index_col=False,
                dtype=dict.fromkeys(words, str),
                na_values=dict.fromkeys(set(places) - words, BLANK),
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
            )
    except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
        at = re.search(r"in line (\d+)", str(error))
        raise TrackFault(
            f"{f'line {int(at[1]) + start.lines_above}' if at else 'a row'} has more cells than the header, or an open "
            "quote; decimal commas need semicolons or tabs between the cells"
        ) from error
    return cells.astype(dict.fromkeys(words, "category")).set_axis(cells.index + start.lines_above + 1)
