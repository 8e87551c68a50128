"""Numbers as people and spreadsheets write them."""

import re

import numpy as np
import pandas as pd

from flock3d.io.tracks.parsing.raw_table import Table, refuse

GROUPING = re.compile(r"(?<=\d)(?:[\s'](?=\d{3}\b)|,(?=(?:\d{3},)*\d{3}\.)|\.(?=(?:\d{3}\.)*\d{3},))")
BLANK = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "#N/A", "-"]


def is_text(column: Table) -> bool:
    return bool(column.dtype.kind not in "fiu")


def numbers(columns: list[Table], commas_are_decimal: bool) -> list[Table]:
    """Each as floats, with NaN for a blank or an infinity, which trackers write for a lost position."""
    columns = [_ungrouped(column) if is_text(column) else column for column in columns]
    if not commas_are_decimal:
        _refuse_thousands([column.dropna() for column in columns if is_text(column)])
    parsed = [(_parsed(column) if is_text(column) else column).astype(float) for column in columns]
    for column in parsed:
        refuse(column[np.isfinite(column) & (column.abs() > 1e15)], "is too large")
    return [column.where(np.isfinite(column)) for column in parsed]


def _ungrouped(column: Table) -> Table:
    """Without the thousands separators that cannot be anything else: spaces, and those before a decimal mark."""
    return column.astype("string").str.strip().str.replace("\u2212", "-").str.replace(GROUPING, "", regex=True)


def _refuse_thousands(texts: list[Table]) -> None:
    """Where every comma has just three digits after it, nothing shows whether it marks decimals or thousands."""
    commas = [found for text in texts if len(found := text[text.str.contains(",")])]
    if commas and all(each.str.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+").all() for each in commas):
        refuse(commas[0], "may have a thousands separator; save the numbers without one, and with a decimal point")


def _parsed(column: Table) -> Table:
    text = column.dropna()
    text = text[~text.isin(BLANK)]
    if text.str.contains(",").any():
        refuse(text[text.str.contains(".", regex=False)], "has a point among decimal commas; use only one of them")
    parsed = pd.to_numeric(text.str.replace(",", "."), errors="coerce")
    refuse(text[parsed.isna()], "is not a number")
    return parsed.astype(float).reindex(column.index)


def numbers_or_nan(column: Table) -> Table:
    """For a look at a column that may hold anything."""
    text = column.astype("string").str.replace(",", ".") if is_text(column) else column
    return pd.to_numeric(text, errors="coerce").astype(float)


def is_blank(column: Table) -> Table:
    """For a column of names, in which NA is one."""
    return column.isna() | (column == "")
