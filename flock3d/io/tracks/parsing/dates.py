"""Times that are written as text, in seconds from the first."""

import numpy as np
import pandas as pd

from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.cells import is_text
from flock3d.io.tracks.parsing.raw_table import Table, refuse
from flock3d.io.tracks.parsing.units import DAY
from flock3d.sim.recording.report import Report

TIME_OF_DAY = r"(?i)\d+:\d\d(:\d\d)?(\.\d+)?\s*([ap]\.?m\.?)?\s*(Z|UTC|GMT|[-+]\d\d:?\d\d)?"
ELAPSED = r"\d+:[0-5]\d(:[0-5]\d)?(\.\d+)?"
OFFSET = r":\d\d(?:\.\d+)?\s*[-+](?!00:?00)\d\d(?::?\d\d)?$"
# pandas reads a date such as 01/02/24 either way round, cell by cell, so each order is rewritten as ISO 8601's.
NUMERIC_DATE = r"^(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d)(?![\d:]),?"
ORDERS = {"dmy": r"\3-\2-\1", "mdy": r"\3-\1-\2", "ymd": r"\1-\2-\3"}
MISORDERED = r"\d-\d|\d{4}-(1[3-9]|[2-9]\d)-|\d{4}-\d\d?-\d{4}"
NOT_A_TIME = "is not a time; use seconds, or the form 2024-05-31 14:03:07.2"


def is_clock_or_date(cells: Table) -> bool:
    first = cells[:1000].dropna().astype(str) if is_text(cells) else None
    return first is not None and bool(first.str.contains(r":|\d[-/. ]\w+[-/. ,]+\d").mean() > 0.5)


def is_time_of_day(cells: Table) -> bool:
    return bool(_cleaned(cells[:1]).str.fullmatch(TIME_OF_DAY).all())


def from_text(text: Table, unit: str, order: str, report: Report) -> Table:
    """`unit` is hh:mm or mm:ss for a time in two parts, and `order` a key of ORDERS; either may be unknown."""
    # Each distinct time is read once, under the first line that has it.
    codes, distinct = pd.factorize(text)
    lines = text.index[np.unique(codes, return_index=True)[1]]
    distinct = _cleaned(pd.Series(distinct, lines, name=text.name))
    seconds = _of_clock(distinct, unit, report) if is_time_of_day(distinct) else _of_dates(distinct, order)
    return pd.Series((seconds - seconds.min()).to_numpy(float)[codes], text.index, name=text.name)


def _cleaned(text: Table) -> Table:
    return text.astype("string").str.strip().str.replace(r"(?<=:\d\d),(?=\d)", ".", regex=True)


def _of_clock(text: Table, unit: str, report: Report) -> Table:
    refuse(text[~text.str.fullmatch(TIME_OF_DAY)], NOT_A_TIME)
    if not text.str.fullmatch(ELAPSED).all():
        return _past_midnight(_of_dates("2000-01-01 " + text, ""), report)
    is_short = text.str.count(":") == 1
    in_minutes = unit == "mm:ss" or text[is_short].str.contains(".", regex=False).any()
    if not in_minutes and unit != "hh:mm":
        advice = "give --set tracks.time_unit=hh:mm or mm:ss, or end its title in (hh:mm) or (mm:ss)"
        refuse(text[is_short], f"may be hours and minutes, or minutes and seconds; {advice}")
    whole = text.mask(is_short, "0:" + text if in_minutes else text + ":00")
    return _past_midnight(pd.to_timedelta(whole).dt.total_seconds(), report)


def _past_midnight(seconds: Table, report: Report) -> Table:
    """A pause of over half a day is where the day turns, unless the rows and the pace both say otherwise."""
    ordered = np.unique(seconds)
    pauses = np.diff(ordered, append=ordered[-1])
    if pauses.max() <= DAY / 2 or ordered[-1] >= DAY:
        return seconds
    is_early = seconds <= ordered[pauses.argmax()]
    over_midnight = DAY - np.ptp(ordered)
    if is_early.iloc[0] and over_midnight > 2 * np.sort(pauses)[-2]:
        return seconds
    report.notes.append("The times have no date, and pass midnight.")
    return seconds + DAY * is_early


def _of_dates(text: Table, order: str) -> Table:
    has_offset = text.str.contains(OFFSET)
    if has_offset.any():
        has_zone = text.str.contains(r"(?:Z|UTC|GMT|[-+]00:?00)$")
        refuse(text[~has_offset & ~has_zone], "has no time zone, though other times have one")
    is_numeric = text.str.match(NUMERIC_DATE).any()
    orders = [order] if order in ORDERS else list(ORDERS) if is_numeric else ["ymd"]
    attempts = {each: _parsed(_in_iso_order(text, each) if is_numeric else text) for each in orders}
    readings = {each: seconds for each, seconds in attempts.items() if seconds.notna().all()}
    if not readings:
        refuse(text[min(attempts.values(), key=lambda seconds: seconds.isna().sum()).isna()], NOT_A_TIME)
    shortest = min(readings, key=lambda each: readings[each].max())
    if shortest != "ymd":  # a short year is seldom first, so that counts only where it spans the least time
        readings.pop("ymd", None)
    if not all(seconds.equals(readings[shortest]) for seconds in readings.values()):
        spans = " or ".join(f"{each} ({seconds.max() / DAY:,.1f} days in all)" for each, seconds in readings.items())
        raise TrackFault(
            f"in dates such as {text.iloc[0]}, the order of day and month is not known; give --set tracks.dates={spans}"
        )
    return readings[shortest]


def _in_iso_order(text: Table, order: str) -> Table:
    reordered = text.str.replace(NUMERIC_DATE, ORDERS[order], regex=True)
    with_century = reordered.str.replace(r"^(?=[7-9]\d-\d\d?-)", "19", regex=True)
    return with_century.str.replace(r"^(?=\d\d-\d\d?-)", "20", regex=True)


def _parsed(text: Table) -> Table:
    """Seconds from the first; NaN for what is no date."""
    is_misordered = text.str.match(MISORDERED)  # pandas would swap the parts to make them fit
    moments = pd.to_datetime(text.mask(is_misordered), format="mixed", errors="coerce", utc=True)
    return (moments - moments.min()).dt.total_seconds()
