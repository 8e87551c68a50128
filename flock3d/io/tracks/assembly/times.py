"""Converting a table's times, dates or frame numbers to seconds. Frames stay frames if no rate is known."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import coerce_numbers, is_blank, parse_numbers, reject_cells
from flock3d.io.tracks.parsing.dates import holds_dates_or_times, holds_times_of_day, parse_timestamps
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import ColumnMapping
from flock3d.io.tracks.parsing.titles import Column
from flock3d.io.tracks.parsing.units import FRAME_UNITS, SECONDS_PER_DAY, TIME_UNITS
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.recording.report import Report

MAX_SECONDS = 1e11  # Unix time stays below this until the year 5138, but in milliseconds passed it in 1973
# Dates as numbers, from 1970 (or 1900) to 2100.
SPREADSHEET_DAYS = (25_569, 73_050)
MATLAB_DAYS = (719_529, 767_011)
EIGHT_DIGIT_DATES = (1900_01_01, 2100_12_31)
# The shortest steps between samples, s. Smaller steps between numbers in those ranges suggest that they are days.
MIN_POSSIBLE_STEP = 0.0009
MIN_USUAL_CAMERA_STEP = 0.008
MIN_USUAL_GPS_STEP = 0.05
FRAME_FROM_ROW = Column(-1, "", "", "")  # stands in for the column, in a table whose rows are its frames


class Times(NamedTuple):
    values: pd.Series
    unit: str = "s"  # or "frame"
    counts_frames: bool = False  # the file does, though a frame rate may have turned them into seconds
    is_unit_assumed: bool = False  # they are bare numbers, taken as seconds


def parse_times(
    rows: pd.DataFrame, animals: pd.Series, raw: RawTable, mapping: ColumnMapping, settings: TrackFile, report: Report
) -> Times:
    """`animals` labels each row with its animal, as far as that is known yet."""
    roles = mapping.roles
    user_rate = settings.frame_rate
    role = _choose_role(roles, settings)
    column = roles.get(role, FRAME_FROM_ROW)
    cells = rows[role].rename("t")
    reject_cells(cells[is_blank(cells)], "is missing")
    if settings.time_unit != "auto":
        if role == "frame":
            raise TrackDataError(
                "it counts frames, so it takes a frame rate and no time unit",
                ": --frame-rate, and not tracks.time_unit",
            )
        column = replace(column, unit=settings.time_unit)
    if role == "date" and coerce_numbers(cells).between(*EIGHT_DIGIT_DATES).all():
        cells = pd.to_datetime(cells.astype("string"), format="%Y%m%d", errors="coerce").astype("string")
        reject_cells(rows["date"][cells.isna()], "is not a date")
    has_separate_dates = role == "t" and "date" in roles

    if role != "frame" and holds_dates_or_times(cells):
        if user_rate:
            raise TrackDataError(
                f"{column} holds times and not frames, so it takes no frame rate", "; leave out --frame-rate"
            )
        source = str(column)
        if has_separate_dates and holds_times_of_day(cells):
            cells = (_dates_as_text(rows["date"]) + " " + cells.astype("string")).rename("t")
            source = f"{roles['date']} and {column}"
        form = "times of day" if holds_times_of_day(cells) else "dates and times"
        report.interpretations["time"] = f"{source}, as {form}, in seconds from the first"
        return Times(parse_timestamps(cells, column.unit, settings.dates, report).round(9))

    (values,) = parse_numbers([cells], raw.has_decimal_commas)
    reject_cells(values[values.isna()], "is missing")
    if role == "frame" or column.unit in FRAME_UNITS or (user_rate and not column.unit):
        return _from_frames(values, column, user_rate or raw.frame_rate, report)
    if user_rate:
        raise TrackDataError(
            f"{column} is in {column.unit} and not in frames, so it takes no frame rate", "; leave out --frame-rate"
        )
    unit = column.unit or _infer_unit(values, animals, column, is_gps="lon" in roles)
    seconds = _to_seconds(values, column, unit, report)
    if has_separate_dates and rows["date"].nunique() > 1:
        if "date" in mapping.explicit:
            report.interpretations["time"] += f", from the start of {roles['date']}"
            seconds = seconds + parse_timestamps(_dates_as_text(rows["date"]), "", settings.dates, report)
        else:
            _check_times_run_on(seconds, rows["date"], roles)
    return Times(seconds.round(9), is_unit_assumed=not unit)


def _choose_role(roles: dict[str, Column], settings: TrackFile) -> str:
    """Times win over frames, unless the user has given a frame rate."""
    if settings.frame_rate and "frame" in roles and "t" not in settings.by_role:
        return "frame"
    return next((role for role in ("t", "date") if role in roles), "frame")


def _from_frames(frames: pd.Series, column: Column, rate: float, report: Report) -> Times:
    source = "each row's number" if column == FRAME_FROM_ROW else column
    at_rate = f"at {rate:g} a second" if rate else "with no rate; --frame-rate gives one"
    report.interpretations["time"] = f"{source}, as frames {at_rate}"
    return Times((frames / (rate or 1)).round(9), "s" if rate else "frame", counts_frames=True)


def _infer_unit(values: pd.Series, animals: pd.Series, column: Column, is_gps: bool) -> str:
    """The unit of bare numbers; empty if nothing indicates one.

    Day numbers lie in the same range as seconds since midnight, but as seconds their steps would be too short.
    """
    if column.name == "seconds":
        return "s"
    if not (values.between(*SPREADSHEET_DAYS).all() or values.between(*MATLAB_DAYS).all()):
        return ""
    steps = values.sort_values().groupby(animals, observed=True).diff()
    step = steps[steps > 0].median()
    if step < MIN_POSSIBLE_STEP or column.name in ("date", "datetime"):
        return "days"
    if step < (MIN_USUAL_GPS_STEP if is_gps else MIN_USUAL_CAMERA_STEP):
        raise TrackDataError(
            f"{column} could be a spreadsheet's day numbers, or seconds since midnight",
            "; give --set tracks.time_unit=days or s",
        )
    return ""


def _to_seconds(values: pd.Series, column: Column, unit: str, report: Report) -> pd.Series:
    if unit and unit not in TIME_UNITS:
        raise TrackDataError(f"the column {column.title} must be in one of {', '.join(TIME_UNITS)} or frames")
    if unit == "days":
        report.interpretations["time"] = f"{column}, as day numbers, in seconds from the first"
        return ((values - values.min()) * SECONDS_PER_DAY).round(3)
    seconds = values * TIME_UNITS.get(unit, 1)
    reason = "cannot be seconds; if it is milliseconds, give --set tracks.time_unit=ms"
    reject_cells(seconds[seconds > MAX_SECONDS], reason)
    report.interpretations["time"] = f"{column}, in {unit}" if unit else f"{column}, taken as seconds"
    return seconds


def _dates_as_text(cells: pd.Series) -> pd.Series:
    """Dates without a time of day, from text or from a spreadsheet's day numbers."""
    reject_cells(cells[is_blank(cells)], "is missing")
    days = coerce_numbers(cells)
    if days.between(*SPREADSHEET_DAYS).all():
        cells = pd.to_datetime(days, unit="D", origin="1899-12-30")
    return cells.astype("string").str.replace(r"[ T]00:00(:00)?$", "", regex=True)


def _check_times_run_on(seconds: pd.Series, dates: pd.Series, roles: dict[str, Column]) -> None:
    """Dates can be ignored if the times run on from one to the next. Times that restart may count from midnight."""
    spans = seconds.groupby(dates, observed=True).agg(["min", "max"]).sort_values("min")
    previous_ends = spans["max"].shift()
    dates_overlap = (spans["min"] <= previous_ends).any()
    longest_pause = (spans["min"] - previous_ends).max()
    passes_midnight = seconds.between(0, SECONDS_PER_DAY).all() and longest_pause > SECONDS_PER_DAY / 2
    if dates_overlap or passes_midnight:
        raise TrackDataError(
            f"{roles['date']} changes, and {roles['t']} starts again",
            f". If that counts from midnight, give --column date={roles['date'].argument}; to lay the days over "
            "each other, --column date=none",
        )
