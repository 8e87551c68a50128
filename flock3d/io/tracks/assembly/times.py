"""A table's times as seconds, or else as frames."""

from typing import NamedTuple

import pandas as pd

from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing import dates
from flock3d.io.tracks.parsing.cells import is_blank, numbers, numbers_or_nan
from flock3d.io.tracks.parsing.raw_table import Sheet, Table, refuse
from flock3d.io.tracks.parsing.roles import Column, Layout
from flock3d.io.tracks.parsing.units import DAY, FRAMES, SECONDS
from flock3d.scene.settings.place import TrackFile
from flock3d.sim.recording.report import Report

LATEST = 1e11  # s; a Unix clock reads less until the year 5138, and more in milliseconds since 1973
DAY_NUMBERS = ((25_569, 73_050), (719_529, 767_011))  # a spreadsheet's and MATLAB's, for the years 1970 to 2100
COMPACT_DATES = (1900_01_01, 2100_12_31)
SURELY_DAYS = 0.0009  # between samples; as seconds, that is over 1,100 a second
QUICKEST_CAMERA, QUICKEST_LOGGER = 0.008, 0.05  # s between samples, of all but a few
BY_ROW = Column(-1, "", "", "")


class Clock(NamedTuple):
    times: Table
    unit: str = "s"  # or frame
    counts_frames: bool = False
    is_by_convention: bool = False  # they are numbers that name no unit


def clock_of(table: Table, owners: Table, sheet: Sheet, layout: Layout, settings: TrackFile, report: Report) -> Clock:
    """`owners` tells the animals apart, as far as that is known yet."""
    roles, rate = layout.roles, settings.frame_rate
    by_frame = rate and "frame" in roles and "t" not in settings.chosen
    role = "frame" if by_frame else next((each for each in ("t", "date") if each in roles), "frame")
    cells, column = table[role].rename("t"), roles.get(role, BY_ROW)
    refuse(cells[is_blank(cells)], "is missing")
    if settings.time_unit != "auto":
        if role == "frame":
            raise TrackFault("it counts frames, so it takes --frame-rate and no tracks.time_unit")
        column = column._replace(unit=settings.time_unit)
    if role == "date" and numbers_or_nan(cells).between(*COMPACT_DATES).all():
        cells = pd.to_datetime(cells.astype("string"), format="%Y%m%d", errors="coerce").astype("string")
        refuse(table[role][cells.isna()], "is not a date")
    if role != "frame" and dates.is_clock_or_date(cells):
        if rate:
            raise TrackFault(f"{column} holds times and not frames, so it takes no --frame-rate")
        return Clock(_from_text(table, cells, column, roles.get("date") if role == "t" else None, settings, report))
    (values,) = numbers([cells], sheet.commas_are_decimal)
    refuse(values[values.isna()], "is missing")
    if role == "frame" or column.unit in FRAMES or (rate and not column.unit):
        return _from_frames(values, column, rate or sheet.frame_rate, report)
    if rate:
        raise TrackFault(f"{column} is in {column.unit} and not in frames, so it takes no --frame-rate")
    unit = column.unit or _unit_of(values, owners, column, "lon" in roles)
    seconds = _from_numbers(values, column, unit, report)
    if role == "t" and "date" in roles and table["date"].nunique() > 1:
        seconds = _on_their_dates(seconds, table["date"], layout, settings, report)
    return Clock(seconds.round(9), is_by_convention=not unit)


def _from_frames(frames: Table, column: Column, rate: float, report: Report) -> Clock:
    how = f"at {rate:g} a second" if rate else "with no rate; --frame-rate gives one"
    source = "each row's number" if column == BY_ROW else column
    report.take("time", f"{source}, as frames {how}")
    return Clock((frames / (rate or 1)).round(9), "s" if rate else "frame", counts_frames=True)


def _unit_of(times: Table, owners: Table, column: Column, is_gps: bool) -> str:
    """Of bare numbers. Day numbers could be seconds since midnight too, but for how close together they would be."""
    if column.name == "seconds":
        return "s"
    if not any(times.between(*each).all() for each in DAY_NUMBERS):
        return ""
    steps = times.sort_values().groupby(owners, observed=True).diff()
    step = steps[steps > 0].median()
    if step < SURELY_DAYS or column.name in ("date", "datetime"):
        return "days"
    if step < (QUICKEST_LOGGER if is_gps else QUICKEST_CAMERA):
        raise TrackFault(
            f"{column} could be a spreadsheet's day numbers, or seconds since midnight; give "
            "--set tracks.time_unit=days or s"
        )
    return ""


def _from_numbers(times: Table, column: Column, unit: str, report: Report) -> Table:
    if unit and unit not in SECONDS:
        raise TrackFault(f"the column {column.title} must be in one of {', '.join(SECONDS)} or frames")
    if unit == "days":
        report.take("time", f"{column}, as day numbers, in seconds from the first")
        return ((times - times.min()) * DAY).round(3)
    times = times * SECONDS.get(unit, 1)
    refuse(times[times > LATEST], "cannot be seconds; if it is milliseconds, give --set tracks.time_unit=ms")
    report.take("time", f"{column}, in {unit}" if unit else f"{column}, taken as seconds")
    return times


def _from_text(
    table: Table, cells: Table, column: Column, date: Column | None, settings: TrackFile, report: Report
) -> Table:
    source = str(column)
    if date and dates.is_time_of_day(cells):
        cells, source = (_as_dates(table["date"]) + " " + cells.astype("string")).rename("t"), f"{date} and {column}"
    form = "times of day" if dates.is_time_of_day(cells) else "dates and times"
    report.take("time", f"{source}, as {form}, in seconds from the first")
    return dates.from_text(cells, column.unit, settings.dates, report).round(9)


def _as_dates(cells: Table) -> Table:
    """As text, though they may be a spreadsheet's day numbers."""
    refuse(cells[is_blank(cells)], "is missing")
    days = numbers_or_nan(cells)
    if days.between(*DAY_NUMBERS[0]).all():
        cells = pd.to_datetime(days, unit="D", origin="1899-12-30")
    return cells.astype("string").str.replace(r"[ T]00:00(:00)?$", "", regex=True)


def _on_their_dates(seconds: Table, cells: Table, layout: Layout, settings: TrackFile, report: Report) -> Table:
    """Times that run on from one date to the next need no date. Those that start again may be from midnight."""
    if "date" in layout.named:
        report.take("time", f"{report.taken['time']}, from the start of {layout.roles['date']}")
        return seconds + dates.from_text(_as_dates(cells), "", settings.dates, report)
    spans = seconds.groupby(cells, observed=True).agg(["min", "max"]).sort_values("min")
    overlap = (spans["min"] <= spans["max"].shift()).any()
    passes_midnight = seconds.between(0, DAY).all() and (spans["min"] - spans["max"].shift()).max() > DAY / 2
    if overlap or passes_midnight:
        date = layout.roles["date"]
        raise TrackFault(
            f"{date} changes, and {layout.roles['t']} starts again. If that counts from midnight, give "
            f"--column date={date.option}; to lay the days over each other, --column date=none"
        )
    return seconds
