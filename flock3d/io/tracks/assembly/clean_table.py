"""The pipeline's result, and the row labels by which a message finds its file and line."""

from typing import NamedTuple

import pandas as pd

from flock3d.sim.frame import Units
from flock3d.sim.recording.report import Report

# A row's label is (file * LINES_PER_FILE + line) * SLOTS_PER_LINE + slot. A wide line has a slot for each animal.
LINES_PER_FILE = 10**8
SLOTS_PER_LINE = 10**5
CHANNEL_PREFIX = "channel "  # before the title of a channel's column, so that it cannot clash with a role


class CleanTable(NamedTuple):
    rows: pd.DataFrame  # one for each animal and time, in those of flock3d's own columns that the files have
    units: Units
    report: Report
    z_is_up: bool = False
    y_is_down: bool = False  # the positions are image coordinates
    is_topocentric: bool = False  # the positions are in space around the Earth, since no flat map would be accurate
    assumes_seconds: bool = False  # nothing names the unit of time
    assumes_metres: bool = False  # nothing names the unit of length
    scene_text: str = ""


def channel_keys(rows: pd.DataFrame) -> list[str]:
    return [key for key in rows.columns if key.startswith(CHANNEL_PREFIX)]


def line_of(label: int) -> int:
    return label // SLOTS_PER_LINE % LINES_PER_FILE


def file_of(label: int) -> int:
    return label // SLOTS_PER_LINE // LINES_PER_FILE


def files_of_rows(rows: pd.DataFrame) -> pd.Series:
    """The index of each row's file."""
    return pd.Series(file_of(rows.index), rows.index)
