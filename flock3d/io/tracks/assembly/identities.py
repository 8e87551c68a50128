"""Which rows are of one animal."""

import re
import unicodedata

import numpy as np
import pandas as pd

from flock3d.io.tracks.assembly.unused_columns import separates_animals
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.raw_table import Table, refuse
from flock3d.io.tracks.parsing.roles import Column
from flock3d.sim.recording.report import Report

RARE = 0.02  # of the rows; more at a time that their id already has means that the ids or the times are wrong
RARE_FIXES = 0.2  # the same for a GPS logger, whose clock is coarse
CONTINUES = 3.0  # times the longest move under one spelling of an id
ONE_SAMPLE = ["t", "id", "x", "y"]


def as_names(cells: Table) -> Table:
    """As they are written. Whole numbers that were all kept as floats, as in MATLAB, lose their decimals."""
    cells = cells.astype("category")
    names = [unicodedata.normalize("NFC", str(each).strip()) for each in cells.cat.categories]
    floats = [re.fullmatch(r"(-?\d+)(\.0+)", name) for name in names if name]
    if all(floats) and len({match[2] for match in floats if match}) == 1:
        names = [name.partition(".")[0] for name in names]
    return cells.map(dict(zip(cells.cat.categories, names, strict=True)), na_action="ignore").astype("category")


def with_one_spelling(table: Table, report: Report) -> Table:
    """Ids that differ only in letter case are one animal if their rows make one unbroken track."""
    spellings: dict[str, list[str]] = {}
    for name in table["id"].value_counts(sort=True).index:
        spellings.setdefault(unicodedata.normalize("NFKC", name).casefold(), []).append(name)
    usual: dict[str, str] = {}
    for names in (each for each in spellings.values() if len(each) > 1):
        listed = " and ".join(map(ascii, names))
        if _is_one_track(table[table["id"].isin(names)]):
            report.notes.append(f"The ids {listed} continue one track, so they are one animal.")
            usual |= dict.fromkeys(names, names[0])
        else:
            report.notes.append(f"The ids {listed} are seen apart, so they are different animals.")
    return table.assign(id=table["id"].map(lambda name: usual.get(name, name)).astype("category")) if usual else table


def _is_one_track(rows: Table) -> bool:
    rows = rows.drop_duplicates(["t", "x", "y"]).sort_values("t")
    moves = np.hypot(rows["x"].diff(), rows["y"].diff())
    switches = rows["id"] != rows["id"].shift()
    return bool(rows["t"].is_unique and moves[switches].max() <= CONTINUES * moves[~switches].max())


def check_the_column(table: Table, column: Column | None, others: dict[Column, Table]) -> None:
    """Refuse where another column would make other animals of the rows. `column` is the one that was taken."""
    rivals = [other for other, labels in others.items() if _is_a_rival(table, other, labels, column)]
    if not rivals:
        return
    options = " or ".join(f"--column id={each.option}" for each in ([column] if column else []) + rivals)
    if column:
        listed = ", ".join(map(str, rivals))
        raise TrackFault(f"{column} and {listed} could each say which animal a row is, and they differ; give {options}")
    raise TrackFault(
        f"no column is titled as the id, and {rivals[0]} could be it. Give {options}; or --column id=none if a file is "
        "one animal"
    )


def _is_a_rival(table: Table, other: Column, labels: Table, column: Column | None) -> bool:
    rows = table.assign(label=labels).dropna(subset="label").drop_duplicates([*ONE_SAMPLE, "label"])
    pairs = len(rows.drop_duplicates(["id", "label"]))
    if column is None:
        splits = pairs > rows["id"].nunique()
        is_valid = rows.duplicated(["t", "id", "label"]).mean() <= RARE
        is_needed = rows.duplicated(["t", "id"]).mean() > RARE
        return bool(
            splits and is_valid and (other.is_like_an_id or is_needed or separates_animals(rows, rows["label"]))
        )
    differs = pairs > min(rows["id"].nunique(), rows["label"].nunique())
    return bool(differs and rows.duplicated(["t", "label"]).mean() <= RARE)


def once_at_a_time(table: Table, is_gps: bool, has_ids: bool, report: Report) -> Table:
    """A logger now and then gives two fixes one time. A tracker that does so has mistaken one of the two."""
    if not table.duplicated(["t", "id"]).any():
        return table
    repeats = table.duplicated()
    report.leave_out(repeats.sum(), "rows that repeat another")
    table = table[~repeats]
    again = table.duplicated(["t", "id"])
    if again.mean() > (RARE_FIXES if is_gps else RARE):
        if not has_ids:
            raise TrackFault("it has several rows at one time, and needs a column named id; or give --column id=NAME")
        refuse(table["id"][again], "is in two places at one time; name other columns with --column id=NAME or t=NAME")
    if is_gps:
        report.leave_out(again.sum(), "rows at a time that their animal already has; the first is kept")
        return table[~again]
    table = table.drop_duplicates(ONE_SAMPLE)
    conflicts = table.duplicated(["t", "id"], keep=False)
    report.leave_out(conflicts.sum(), "rows that put one animal in two places at one time, which are gaps")
    return table[~conflicts]


def spans_by_file(table: Table, ids: Table, files: Table) -> Table:
    """For each id in each file, its first and last time, and whether it `overlaps` the same id in another file."""
    rows = pd.DataFrame({"t": table["t"], "x": table["x"], "y": table["y"], "id": ids, "file": files})
    spans = rows.drop_duplicates(ONE_SAMPLE).groupby(["id", "file"], observed=True)["t"].agg(["min", "max"])
    spans = spans.sort_values("min")
    ends_so_far = spans["max"].groupby(level="id", observed=True).cummax().groupby(level="id", observed=True).shift()
    return spans.assign(overlaps=spans["min"] <= ends_so_far)
