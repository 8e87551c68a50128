"""Rows are not taken for frames, or for one animal's, while a column that is not used could say otherwise."""

import numpy as np
import pandas as pd

from flock3d.geometry.vectors import Scalars
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.cells import is_blank, numbers_or_nan
from flock3d.io.tracks.parsing.dates import is_clock_or_date
from flock3d.io.tracks.parsing.raw_table import Sheet, Table
from flock3d.io.tracks.parsing.roles import Column, Layout

JUMP = 3.0  # times the deviation that 19 samples in 20 stay under


def frames_by_row(sheet: Sheet, layout: Layout) -> Table:
    """For a table with no time: an animal's first row is frame 0, its second frame 1, and so on."""
    everyone = pd.Series(0, sheet.cells.index)
    owners = sheet[layout.roles["id"]] if "id" in layout.roles else everyone
    frames = owners.groupby(owners, observed=True, dropna=False).cumcount()
    if "frame" in layout.named:
        return frames
    for column in layout.unused:
        if _could_be_the_time(sheet[column], owners, frames, is_by_animal="id" in layout.roles or bool(layout.several)):
            raise TrackFault(
                f"no column is titled as the time or the frame, and {column} could be either. Give --column "
                f"t={column.option} or --column frame={column.option}; or --column frame=none if each row is a frame"
            )
    if frames[~is_blank(owners)].groupby(owners, observed=True).size().nunique() > 1:
        raise TrackFault(
            "it has no time or frame, and its animals have different numbers of rows. Name a column with --column "
            "frame=NAME, or give --column frame=none if all begin together and miss no frame"
        )
    return frames


def _could_be_the_time(cells: Table, owners: Table, frames: Table, is_by_animal: bool) -> bool:
    if is_clock_or_date(cells):
        return bool(cells.nunique() > 1)
    values = numbers_or_nan(cells).dropna()
    if values.nunique() < 2 or len(values) < len(cells) / 2:
        return False
    # A count of the rows gives the same frames.
    if (values - frames[values.index]).nunique() == 1 or (values.diff().dropna() == 1).all():
        return False
    steps = values.groupby(owners, observed=True).diff().dropna()
    is_rising, is_whole = (steps >= 0).all() and (steps > 0).any(), (values % 1 == 0).all()
    repeats = pd.DataFrame({"owner": owners, "value": values}).dropna().duplicated().any()
    return bool((is_rising or is_whole) and not (is_by_animal and repeats))


def possible_ids(sheet: Sheet, layout: Layout) -> list[Column]:
    """The unused columns that hold a few names or whole numbers. Beside an id, only those titled like one."""
    if "id" in layout.named:
        return []
    columns = [each for each in layout.unused if each.is_like_an_id or "id" not in layout.roles]
    return [each for each in columns if _holds_names(sheet[each], each.is_like_an_id)]


def _holds_names(cells: Table, is_like_an_id: bool) -> bool:
    cells = cells[~is_blank(cells)]
    distinct = cells.drop_duplicates()
    if not 1 < len(distinct) <= len(cells) / 2:
        return False
    return is_like_an_id or not (numbers_or_nan(distinct) % 1 > 0).any()


def separates_animals(table: Table, labels: Table) -> bool:
    """Whether each id's track jumps where the labels change, and is smooth within each of them."""
    table = table.assign(label=labels.factorize()[0]).sort_values(["id", "t"], kind="stable")
    changes = table["label"].diff().fillna(0) != 0
    as_one = _deviations(table, ["id"])[changes | changes.shift(-1, fill_value=False)]
    apart = _deviations(table.sort_values(["id", "label", "t"], kind="stable"), ["id", "label"])
    as_one, apart = as_one[np.isfinite(as_one)], apart[np.isfinite(apart)]
    usual = np.quantile(apart, 0.95) if len(apart) else 0.0
    rounding = 1e-9 * table[["x", "y"]].abs().max(axis=None)
    return bool(len(as_one) and np.median(as_one) > JUMP * usual + rounding)


def _deviations(table: Table, keys: list[str]) -> Scalars:
    """(R,) each sample's distance from the chord between its two neighbours; NaN at the ends of a track."""
    columns = ["t", *table.columns.intersection(["x", "y", "z"])]
    tracks = table.groupby(keys, observed=True)[columns]
    before, after = tracks.shift(1) - table[columns], tracks.shift(-1) - table[columns]
    since, until = -before.pop("t"), after.pop("t")
    chords = before + (after - before).mul(since / (since + until), axis=0)
    deviations: Scalars = np.linalg.norm(chords, axis=1)
    return deviations
