"""Parsing numbers as people and spreadsheets write them, and reporting a bad cell."""

import re

import numpy as np
import pandas as pd

from flock3d.io.tracks.errors import TrackDataError

# Thousands separators that cannot be decimal marks: spaces, apostrophes, and those that precede the other mark.
SURE_THOUSANDS_SEPARATOR = re.compile(r"(?<=\d)(?:[\s'](?=\d{3}\b)|,(?=(?:\d{3},)*\d{3}\.)|\.(?=(?:\d{3}\.)*\d{3},))")
GROUPED_INTEGER = r"-?[1-9]\d{0,2}(,\d{3})+"
MISSING_MARKERS = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "#N/A", "-"]
MAX_MAGNITUDE = 1e15


def reject_cells(bad_cells: pd.Series, reason: str, options: str = "") -> None:
    """If there are any bad cells, raise an error that gives the first one's column, value and row."""
    if len(bad_cells):
        first = bad_cells.iloc[0]
        quoted = "" if pd.isna(first) or first == "" else f" '{str(first)[:40]}'"
        raise TrackDataError(f"{bad_cells.name}{quoted} {reason}", options, row=int(bad_cells.index[0]))


def is_text(column: pd.Series) -> bool:
    return bool(column.dtype.kind not in "fiu")


def is_blank(column: pd.Series) -> pd.Series:
    """Which cells of a column of names are empty. "NA" is a valid name."""
    return column.isna() | (column == "")


def parse_numbers(columns: list[pd.Series], has_decimal_commas: bool) -> list[pd.Series]:
    """As `parse_floats`, but infinities become NaN too."""
    return list(map(finite_or_nan, parse_floats(columns, has_decimal_commas)))


def parse_floats(columns: list[pd.Series], has_decimal_commas: bool) -> list[pd.Series]:
    """Blanks become NaN. The columns are parsed together because one may show what the commas in another mean."""
    columns = [strip_separators(column) if is_text(column) else column for column in columns]
    if not has_decimal_commas:
        _reject_ambiguous_commas([column.dropna() for column in columns if is_text(column)])
    return [(_parse_text(column) if is_text(column) else column).astype(float) for column in columns]


def finite_or_nan(column: pd.Series) -> pd.Series:
    """Trackers write infinity for a lost position."""
    reject_cells(column[np.isfinite(column) & (column.abs() > MAX_MAGNITUDE)], "is too large")
    return column.where(np.isfinite(column))


def coerce_numbers(column: pd.Series) -> pd.Series:
    """Convert to floats leniently, with NaN for whatever is not a number."""
    cells = column.astype("string").str.replace(",", ".") if is_text(column) else column
    return pd.to_numeric(cells, errors="coerce").astype(float)


def varies(column: pd.Series) -> bool:
    """Whether the column holds at least two different numbers."""
    return bool(coerce_numbers(column).nunique() > 1)


def strip_separators(column: pd.Series) -> pd.Series:
    text = column.astype("string").str.strip().str.replace("\u2212", "-")
    return text.str.replace(SURE_THOUSANDS_SEPARATOR, "", regex=True)


def _reject_ambiguous_commas(columns: list[pd.Series]) -> None:
    """If every comma has exactly three digits after it, nothing shows whether it marks decimals or thousands."""
    with_commas = [column[column.str.contains(",")] for column in columns]
    with_commas = [cells for cells in with_commas if len(cells)]
    if with_commas and all(cells.str.fullmatch(GROUPED_INTEGER).all() for cells in with_commas):
        reason = "may have a thousands separator; save the numbers without one, and with a decimal point"
        reject_cells(with_commas[0], reason)


def _parse_text(column: pd.Series) -> pd.Series:
    text = column.dropna()
    text = text[~text.isin(MISSING_MARKERS)]
    if text.str.contains(",").any():
        with_points = text[text.str.contains(".", regex=False)]
        reject_cells(with_points, "has a point among decimal commas; use only one of them")
    parsed = pd.to_numeric(text.str.replace(",", "."), errors="coerce")
    reject_cells(text[parsed.isna()], "is not a number")
    return parsed.astype(float).reindex(column.index)
