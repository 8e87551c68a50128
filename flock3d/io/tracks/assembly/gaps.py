"""Dropping the rows that have no usable position."""

import pandas as pd

from flock3d.io.tracks.assembly.clean_table import files_of_rows
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import reject_cells
from flock3d.io.tracks.parsing.roles import ColumnMapping
from flock3d.sim.recording.columns import NUMBERS
from flock3d.sim.recording.report import Report


def drop_gaps(rows: pd.DataFrame, mapping: ColumnMapping, report: Report) -> pd.DataFrame:
    """A row that lacks a coordinate is a gap. An optional column that is empty throughout counts as absent."""
    optional = [name for name in NUMBERS if name in rows and name not in ("x", "y")]
    rows = rows.drop(columns=[name for name in optional if rows[name].isna().all()])
    if "visible" in rows:
        is_hidden = rows["visible"].astype(str).str.strip().str.lower() == "false"
        report.note_dropped(is_hidden.sum(), "rows that are marked as not visible, which Movebank does for outliers")
        rows = rows[~is_hidden]
    if "z" in rows:
        _check_all_have_heights(rows.dropna(subset=["x", "y"]), mapping)
    is_gap = rows[[axis for axis in "xyz" if axis in rows]].isna().any(axis=1)
    is_sample = rows[rows.columns.intersection(["t", "frame", "x"])].notna().any(axis=1)  # and not a blank line
    report.note_dropped((is_gap & is_sample).sum(), "rows with no whole position, which are gaps")
    if is_gap.all():
        raise TrackDataError("no row has a position")
    return rows[~is_gap].copy()


def _check_all_have_heights(rows: pd.DataFrame, mapping: ColumnMapping) -> None:
    """An animal with few heights or none would be all gaps, and vanish from the group."""
    if "id" in rows:
        keys = [files_of_rows(rows), rows["id"]]
        animals = rows["id"].rename("animal")
    else:
        keys = [files_of_rows(rows)]
        animals = pd.Series("", rows.index, name="this animal")
    coverage = rows["z"].notna().groupby(keys, observed=True).transform("mean")
    as_flat = "give --column z=none to measure all as flat"
    reject_cells(animals[coverage == 0], "never has a height, though others do", f"; {as_flat}")
    if "z" not in mapping.explicit:
        as_gaps = f"--column z={mapping.roles['z'].argument} to take the other rows for gaps"
        reject_cells(animals[coverage < 0.5], "has a height in under half of its rows", f"; {as_flat}, or {as_gaps}")
