"""Checking unused columns for a time or an id under an unknown title.

Without a time, each row is a frame; without an id, a file is one animal. Neither default may be used while some other
column could contradict it.
"""

import numpy as np
import pandas as pd

from flock3d.geometry.vectors import Scalars
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import coerce_numbers, is_blank
from flock3d.io.tracks.parsing.dates import holds_dates_or_times
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import ColumnMapping, is_titled_like_id
from flock3d.io.tracks.parsing.titles import Column

JUMP_FACTOR = 3.0  # times the 95th percentile of the residuals within a track


def frames_from_row_order(raw: RawTable, mapping: ColumnMapping) -> pd.Series:
    """For a table with no time: an animal's first row is frame 0, its second frame 1, and so on."""
    animals = raw[mapping.roles["id"]] if "id" in mapping.roles else pd.Series(0, raw.cells.index)
    frames = animals.groupby(animals, observed=True, dropna=False).cumcount()
    if "frame" in mapping.explicit:
        return frames
    are_animals_known = "id" in mapping.roles or bool(mapping.axis_groups)
    for column in mapping.unused:
        if _could_be_time(raw[column], animals, frames, are_animals_known):
            raise TrackDataError(
                f"no column is titled as the time or the frame, and {column} could be either",
                f". Give --column t={column.argument} or --column frame={column.argument}; or --column frame=none "
                "if each row is a frame",
            )
    row_counts = frames[~is_blank(animals)].groupby(animals, observed=True).size()
    if row_counts.nunique() > 1:
        raise TrackDataError(
            "it has no time or frame, and its animals have different numbers of rows",
            ". Name a column with --column frame=NAME, or give --column frame=none if all begin together and "
            "miss no frame",
        )
    return frames


def _could_be_time(cells: pd.Series, animals: pd.Series, frames: pd.Series, are_animals_known: bool) -> bool:
    if holds_dates_or_times(cells):
        return bool(cells.nunique() > 1)
    values = coerce_numbers(cells).dropna()
    if values.nunique() < 2 or len(values) < len(cells) / 2:
        return False
    only_counts_rows = (values - frames[values.index]).nunique() == 1 or (values.diff().dropna() == 1).all()
    if only_counts_rows:  # it would give the same frames
        return False
    steps = values.groupby(animals, observed=True).diff().dropna()
    is_rising = (steps >= 0).all() and (steps > 0).any()
    is_whole = (values % 1 == 0).all()
    repeats_for_an_animal = pd.DataFrame({"animal": animals, "value": values}).dropna().duplicated().any()
    return bool((is_rising or is_whole) and not (are_animals_known and repeats_for_an_animal))


def id_candidates(raw: RawTable, mapping: ColumnMapping) -> list[Column]:
    """The unused columns that hold a few names or whole numbers. If there is an id, only those titled like one."""
    if "id" in mapping.explicit:
        return []
    columns = [column for column in mapping.unused if is_titled_like_id(column) or "id" not in mapping.roles]
    return [column for column in columns if _holds_labels(raw[column], allow_fractions=is_titled_like_id(column))]


def _holds_labels(cells: pd.Series, allow_fractions: bool) -> bool:
    cells = cells[~is_blank(cells)]
    distinct = cells.drop_duplicates()
    if not 1 < len(distinct) <= len(cells) / 2:
        return False
    return allow_fractions or not (coerce_numbers(distinct) % 1 > 0).any()


def separates_animals(rows: pd.DataFrame, labels: pd.Series) -> bool:
    """Whether each id's track jumps where the label changes, and is smooth within each label."""
    rows = rows.assign(label=labels.factorize()[0]).sort_values(["id", "t"], kind="stable")
    follows_change = rows["label"].diff().fillna(0) != 0
    is_beside_change = follows_change | follows_change.shift(-1, fill_value=False)
    across_labels = _residuals(rows, ["id"])[is_beside_change]
    across_labels = across_labels[np.isfinite(across_labels)]
    within_labels = _residuals(rows.sort_values(["id", "label", "t"], kind="stable"), ["id", "label"])
    within_labels = within_labels[np.isfinite(within_labels)]
    noise = np.quantile(within_labels, 0.95) if len(within_labels) else 0.0
    rounding_error = 1e-9 * rows[["x", "y"]].abs().max(axis=None)
    return bool(len(across_labels) and np.median(across_labels) > JUMP_FACTOR * noise + rounding_error)


def _residuals(rows: pd.DataFrame, track_keys: list[str]) -> Scalars:
    """Each sample's distance, (R,), from the linear interpolation of its two neighbours; NaN at a track's ends."""
    columns = ["t", *rows.columns.intersection(["x", "y", "z"])]
    tracks = rows.groupby(track_keys, observed=True)[columns]
    to_previous = tracks.shift(1) - rows[columns]
    to_next = tracks.shift(-1) - rows[columns]
    time_since = -to_previous.pop("t")
    time_until = to_next.pop("t")
    offsets = to_previous + (to_next - to_previous).mul(time_since / (time_since + time_until), axis=0)
    residuals: Scalars = np.linalg.norm(offsets, axis=1)
    return residuals
