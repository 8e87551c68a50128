"""Parsing dates and times of day that are written as text. Results are in seconds since the earliest."""

import numpy as np
import pandas as pd

from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import is_text, reject_cells
from flock3d.io.tracks.parsing.units import SECONDS_PER_DAY
from flock3d.sim.recording.report import Report

DATE_OR_TIME = r":|\d[-/. ]\w+[-/. ,]+\d"
TIME_OF_DAY = r"(?i)\d+:\d\d(:\d\d)?(\.\d+)?\s*([ap]\.?m\.?)?\s*(Z|UTC|GMT|[-+]\d\d:?\d\d)?"
PLAIN_TIME = r"\d+:[0-5]\d(:[0-5]\d)?(\.\d+)?"  # with no zone or a.m.; its first part may exceed 24
NONZERO_UTC_OFFSET = r":\d\d(?:\.\d+)?\s*[-+](?!00:?00)\d\d(?::?\d\d)?$"
UTC_MARK = r"(?:Z|UTC|GMT|[-+]00:?00)$"
# pandas guesses the order of a date such as 01/02/24 cell by cell, so each possible order is rewritten as ISO 8601.
NUMERIC_DATE = r"^(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d)(?![\d:]),?"
ISO_REPLACEMENTS = {"dmy": r"\3-\2-\1", "mdy": r"\3-\1-\2", "ymd": r"\1-\2-\3"}
IMPOSSIBLE_ISO_DATE = r"\d-\d|\d{4}-(1[3-9]|[2-9]\d)-|\d{4}-\d\d?-\d{4}"
NOT_A_TIME = "is not a time; use seconds, or the form 2024-05-31 14:03:07.2"


def holds_dates_or_times(column: pd.Series) -> bool:
    if not is_text(column):
        return False
    sample = column[:1000].dropna().astype(str)
    return bool(sample.str.contains(DATE_OR_TIME).mean() > 0.5)


def holds_times_of_day(column: pd.Series) -> bool:
    """Whether the first cell is a time without a date."""
    return bool(_normalize(column[:1]).str.fullmatch(TIME_OF_DAY).all())


def parse_timestamps(column: pd.Series, unit: str, date_order: str, report: Report) -> pd.Series:
    """`unit` is "hh:mm" or "mm:ss" for times in two parts, and `date_order` a key of ISO_REPLACEMENTS.

    With any other value they are inferred, or an error asks for them.
    """
    # Parse each distinct text once, labelled with the first row that has it.
    codes, distinct = pd.factorize(column)
    first_rows = column.index[np.unique(codes, return_index=True)[1]]
    text = _normalize(pd.Series(distinct, first_rows, name=column.name))
    seconds = _parse_times_of_day(text, unit, report) if holds_times_of_day(text) else _parse_dates(text, date_order)
    return pd.Series((seconds - seconds.min()).to_numpy(float)[codes], column.index, name=column.name)


def _normalize(column: pd.Series) -> pd.Series:
    """Strip spaces, and give the seconds a decimal point instead of a comma."""
    return column.astype("string").str.strip().str.replace(r"(?<=:\d\d),(?=\d)", ".", regex=True)


def _parse_times_of_day(text: pd.Series, unit: str, report: Report) -> pd.Series:
    reject_cells(text[~text.str.fullmatch(TIME_OF_DAY)], NOT_A_TIME)
    if not text.str.fullmatch(PLAIN_TIME).all():
        return _unwrap_midnight(_parse_dates("2000-01-01 " + text, ""), report)
    has_two_parts = text.str.count(":") == 1
    is_minutes_and_seconds = unit == "mm:ss" or text[has_two_parts].str.contains(".", regex=False).any()
    if not is_minutes_and_seconds and unit != "hh:mm":
        advice = "give --set tracks.time_unit=hh:mm or mm:ss, or end its title in (hh:mm) or (mm:ss)"
        reject_cells(text[has_two_parts], f"may be hours and minutes, or minutes and seconds; {advice}")
    in_three_parts = text.mask(has_two_parts, "0:" + text if is_minutes_and_seconds else text + ":00")
    return _unwrap_midnight(pd.to_timedelta(in_three_parts).dt.total_seconds(), report)


def _unwrap_midnight(seconds: pd.Series, report: Report) -> pd.Series:
    """If the times of day have a pause of over half a day, those before it belong to the next day.

    The exception is a morning and an evening of one day: the file begins with the early times, and going through
    midnight would be a pause too, over twice as long as any other.
    """
    ordered = np.unique(seconds)
    pauses = np.diff(ordered, append=ordered[-1])
    if pauses.max() <= SECONDS_PER_DAY / 2 or ordered[-1] >= SECONDS_PER_DAY:
        return seconds
    is_early = seconds <= ordered[pauses.argmax()]
    pause_over_midnight = SECONDS_PER_DAY - np.ptp(ordered)
    if is_early.iloc[0] and pause_over_midnight > 2 * np.sort(pauses)[-2]:
        return seconds
    report.notes.append("The times have no date, and pass midnight.")
    return seconds + SECONDS_PER_DAY * is_early


def _parse_dates(text: pd.Series, date_order: str) -> pd.Series:
    """Try each possible order of day, month and year. Those that parse every cell have to agree."""
    has_offset = text.str.contains(NONZERO_UTC_OFFSET)
    if has_offset.any():
        has_no_zone = ~has_offset & ~text.str.contains(UTC_MARK)
        reject_cells(text[has_no_zone], "has no time zone, though other times have one")

    if text.str.match(NUMERIC_DATE).any():
        orders = [date_order] if date_order in ISO_REPLACEMENTS else list(ISO_REPLACEMENTS)
        attempts = {order: _to_seconds(_to_iso(text, order)) for order in orders}
    else:
        attempts = {"ymd": _to_seconds(text)}
    valid = {order: seconds for order, seconds in attempts.items() if seconds.notna().all()}
    if not valid:
        best_attempt = min(attempts.values(), key=lambda seconds: seconds.isna().sum())
        reject_cells(text[best_attempt.isna()], NOT_A_TIME)

    shortest = min(valid, key=lambda order: valid[order].max())
    if shortest != "ymd":  # a two-digit year seldom comes first, so that order counts only if it spans the least time
        valid.pop("ymd", None)
    if not all(seconds.equals(valid[shortest]) for seconds in valid.values()):
        choices = " or ".join(
            f"{order} ({seconds.max() / SECONDS_PER_DAY:,.1f} days in all)" for order, seconds in valid.items()
        )
        raise TrackDataError(
            f"in dates such as {text.iloc[0]}, the order of day and month is not known",
            f"; give --set tracks.dates={choices}",
        )
    return valid[shortest]


def _to_iso(text: pd.Series, date_order: str) -> pd.Series:
    """Put the year first. Two-digit years stand for 1970 to 2069."""
    text = text.str.replace(NUMERIC_DATE, ISO_REPLACEMENTS[date_order], regex=True)
    text = text.str.replace(r"^(?=[7-9]\d-\d\d?-)", "19", regex=True)
    return text.str.replace(r"^(?=\d\d-\d\d?-)", "20", regex=True)


def _to_seconds(text: pd.Series) -> pd.Series:
    """Seconds since the earliest date; NaN for a cell that is not a date."""
    is_impossible = text.str.match(IMPOSSIBLE_ISO_DATE)  # pandas would swap the parts to make them fit
    timestamps = pd.to_datetime(text.mask(is_impossible), format="mixed", errors="coerce", utc=True)
    return (timestamps - timestamps.min()).dt.total_seconds()
