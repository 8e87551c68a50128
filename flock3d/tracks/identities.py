"""Which rows are of one animal."""

import unicodedata

import pandas as pd

from flock3d.tracks.report import Report
from flock3d.tracks.sheet import Table, refuse

RARE = 0.02  # of the rows; more at a time that their id already has means that the ids or the times are wrong


def as_names(cells: Table) -> Table:
    """MATLAB and NumPy keep whole numbers as floats."""

    def name(id: object) -> str:
        return str(int(id)) if isinstance(id, float) and id.is_integer() else str(id).strip()

    return cells.astype("category").map(name, na_action="ignore").astype("category")


def with_one_spelling(table: Table, report: Report) -> Table:
    """Ids that differ only in letter case or Unicode form are one, unless they are in two places at one time."""
    spellings: dict[str, list[str]] = {}
    for name in table["id"].value_counts(sort=True).index:
        spellings.setdefault(unicodedata.normalize("NFKC", name).casefold(), []).append(name)
    usual: dict[str, str] = {}
    for names in (each for each in spellings.values() if len(each) > 1):
        rows, listed = table[table["id"].isin(names)], " and ".join(map(ascii, names))
        if rows.drop_duplicates(["t", "x", "y"])["t"].duplicated().any():
            report.notes.append(f"The ids {listed} are seen apart at one time, so they are different animals.")
        else:
            report.doubts.append(f"The ids {listed} are taken as two spellings of one animal's.")
            usual |= dict.fromkeys(names, names[0])
    return table.assign(id=table["id"].map(lambda name: usual.get(name, name)).astype("category")) if usual else table


def doubt_the_column(table: Table, others: dict[str, Table], report: Report) -> str:
    """Returns advice, if another column would make other animals of the rows."""
    counts = {}
    for title, cells in others.items():
        cells = cells.reindex(table.index)
        count, pairs = cells.nunique(), len(pd.DataFrame({"id": table["id"], "other": cells}).drop_duplicates())
        if (1 < count <= len(table) / 2 and pairs > table["id"].nunique()) or 1 < count < table["id"].nunique():
            counts[title] = count
    if not counts:
        return ""
    listed = ", ".join(f"'{title}' ({count:,} values)" for title, count in counts.items())
    advice = f"Other columns could be the identity: {listed}. To use one, give --column id=NAME."
    report.doubts.append(advice)
    return advice


def once_at_a_time(table: Table, is_lenient: bool, advice: str, report: Report) -> Table:
    """A logger now and then gives two fixes one time."""
    if not table.duplicated(["t", "id"]).any():
        return table
    repeats = table.duplicated()
    report.leave_out(repeats.sum(), "rows that repeat another")
    table = table[~repeats]
    twice = table.duplicated(["t", "id"])
    if twice.mean() > RARE * (10 if is_lenient else 1):
        reason = "is in two places at one time; give each animal its own id, and each sample its own time"
        refuse(table["id"][twice], f"{reason}. {advice}".strip(". "))
    report.leave_out(twice.sum(), "rows at a time that their animal already has; the first is kept")
    return table[~twice]
