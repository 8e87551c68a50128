"""Times as loggers, trackers and spreadsheets write them, as seconds or else as frames."""

import numpy as np
import pandas as pd

from flock3d.tracks.cells import is_text
from flock3d.tracks.columns import SECONDS, Column
from flock3d.tracks.limits import TrackFault
from flock3d.tracks.report import Report
from flock3d.tracks.sheet import Table, refuse

DAY = 86_400  # s
LATEST = 1e11  # s; a Unix clock reads less until the year 5138, and more in milliseconds since 1973
DAY_NUMBERS = ((25_569, 73_050), (719_529, 767_011))  # a spreadsheet's and MATLAB's, for the years 1970 to 2100
SURELY_DAYS, QUICKEST = 0.0009, 0.008  # s between samples; few cameras are quicker than the second
CLOCK = r"(?P<a>\d+):(?P<b>\d\d(?:\.\d+)?)(?::(?P<c>\d\d(?:\.\d+)?))?\s*(?P<half>[ap]\.?m\.?)?"
MOMENT = rf"(?i)^(?:(?P<date>.*?\w)[\sT,]+)?{CLOCK}\s*(?:Z|UTC|GMT)?$"
# Dates, once spaces have taken the place of their separators.
DAY_FIRST = ("%d %m %Y", "%d %m %y")
MONTH_FIRST = ("%m %d %Y", "%m %d %y")
IN_NO_DOUBT = ("%Y %m %d", "%Y%m%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
NOT_A_TIME = "is not a time; use seconds, or the form 2024-05-31 14:03:07.2"


def is_clock_or_date(cells: Table) -> bool:
    first = cells[:1000].dropna().astype(str) if is_text(cells) else None
    return first is not None and bool(first.str.contains(r":|\d[-/. ]\w+[-/. ,]+\d").mean() > 0.5)


def from_numbers(times: Table, owners: Table, column: Column, report: Report) -> Table:
    if column.unit and column.unit not in (*SECONDS, "days"):
        raise TrackFault(f"the column {column.title} must be in one of {', '.join(SECONDS)}, days or frames")
    if column.unit == "days" or _are_days(times, owners, column, report):
        report.take("time", f"{column}, as day numbers, in seconds from the first")
        return ((times - times.min()) * DAY).round(3)
    times = times * SECONDS.get(column.unit, 1)
    refuse(times[times > LATEST], "cannot be seconds; if it is milliseconds, title the column `time (ms)`")
    report.take("time", f"{column}, in {column.unit}" if column.unit else f"{column}, taken as seconds")
    return times


def _are_days(times: Table, owners: Table, column: Column, report: Report) -> bool:
    """They could be seconds since midnight too, but for how close together one animal's samples would then be."""
    if column.unit or column.name == "seconds" or not any(times.between(*each).all() for each in DAY_NUMBERS):
        return False
    steps = times.sort_values().groupby(owners, observed=True).diff()
    step = steps[steps > 0].median()
    are_days = bool(step < QUICKEST) or column.name in ("date", "datetime")
    if SURELY_DAYS < step < 0.05:
        taken, other = ("day numbers", "s") if are_days else ("seconds", "days")
        report.doubts.append(f"The times are taken as {taken}. If they are not, title them `{column.title} ({other})`.")
    return are_days


def from_text(text: Table, column: Column, source: str, report: Report) -> Table:
    """Seconds from the first."""
    text = text.astype("string").str.strip()
    codes, distinct = pd.factorize(text)
    # Each distinct time is read once, under the first line that has it.
    distinct = pd.Series(distinct, text.index[np.unique(codes, return_index=True)[1]], "string", "t")
    pointed = distinct.str.replace(r"(?<=:\d\d),(?=\d)", ".", regex=True)
    moments = pd.to_datetime(pointed, format="ISO8601", errors="coerce", utc=True)
    if moments.notna().all():
        seconds, form = (moments - moments.min()).dt.total_seconds(), "dates and times"
    else:
        parts = pointed.str.extract(MOMENT)
        parts["date"] = parts["date"].where(parts["a"].notna(), pointed)
        seconds, form = _by_the_clock(parts, distinct, column), "times of day"
        if parts["date"].notna().any():
            seconds, form = seconds + DAY * _days(parts["date"], distinct, report), "dates and times"
        else:
            seconds = _past_midnight(seconds, report)
    report.take("time", f"{source}, as {form}, in seconds from the first")
    return pd.Series((seconds - seconds.min()).to_numpy(float)[codes], text.index, name="t")


def _by_the_clock(parts: Table, text: Table, column: Column) -> Table:
    a, b, c = (parts[name].astype(float) for name in "abc")
    is_bare = c.isna() & a.notna() & parts["date"].isna() & parts["half"].isna()
    in_minutes = is_bare & (column.unit == "mm:ss" or bool((b[is_bare] % 1 > 0).any()))
    if column.unit != "hh:mm":
        advice = (
            f"may be hours and minutes, or minutes and seconds; title the column `{column.name} (hh:mm)` or `(mm:ss)`"
        )
        refuse(text[is_bare & ~in_minutes], advice)
    refuse(text[(b >= 60) | (c >= 61)], NOT_A_TIME)
    a = a.where(parts["half"].isna(), a % 12 + 12 * parts["half"].str.lower().str.startswith("p").fillna(False))
    return (60 * a + b).where(in_minutes, 3600 * a + 60 * b + c.fillna(0)).fillna(0).astype(float)


def _past_midnight(seconds: Table, report: Report) -> Table:
    ordered = np.unique(seconds)
    gaps = np.diff(ordered, append=ordered[-1])
    if gaps.max() <= DAY / 2 or ordered[-1] >= DAY:
        return seconds
    report.notes.append("The times have no date, and are taken to pass midnight.")
    return seconds + DAY * (seconds <= ordered[gaps.argmax()])


def _days(dates: Table, text: Table, report: Report) -> Table:
    """From the first. Where day and month could change places, it is the reading that spans less time."""
    if dates.str.fullmatch(r"\d{5}").fillna(False).all():  # a spreadsheet's day numbers
        return dates.astype(int) - dates.astype(int).min()
    spaced, readings = dates.str.replace(r"[\s./,-]+", " ", regex=True).str.strip(), []
    attempts = {
        form: pd.to_datetime(spaced, format=form, errors="coerce") for form in IN_NO_DOUBT + DAY_FIRST + MONTH_FIRST
    }
    for form, parsed in attempts.items():
        if parsed.notna().all():
            readings.append(((parsed - parsed.min()).dt.days, form))
    if not readings:
        refuse(text[min(attempts.values(), key=lambda each: each.isna().sum()).isna()], NOT_A_TIME)
    days, form = min(readings, key=lambda reading: reading[0].max())
    if any(not other.equals(days) for other, _ in readings):
        report.doubts.append(
            f"In dates such as {dates.iloc[0]}, day and month could change places. The "
            f"{'month' if form in MONTH_FIRST else 'day'} is taken to come first, so that they span {days.max() + 1} "
            "days. Write them as 2024-05-31 to settle it."
        )
    return days
