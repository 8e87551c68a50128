"""Deciding which rows belong to the same animal."""

import re
import unicodedata

import numpy as np
import pandas as pd

from flock3d.io.tracks.assembly.clean_table import files_of_rows
from flock3d.io.tracks.assembly.file_rows import ID_FROM_TITLES
from flock3d.io.tracks.assembly.unused_columns import separates_animals
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import is_blank, reject_cells
from flock3d.io.tracks.parsing.roles import ColumnMapping, is_titled_like_id
from flock3d.io.tracks.parsing.titles import Column
from flock3d.sim.recording.report import Report

# The fraction of the rows that may repeat an earlier row's id and time. More means that the ids or the times are wrong.
MAX_DUPLICATE_FRACTION = 0.02
MAX_GPS_DUPLICATE_FRACTION = 0.2  # a logger's clock is coarse
MAX_MOVE_AT_RESPELLING = 3.0  # times the longest move between two rows with the same spelling of an id
SAMPLE_KEY = ["t", "id", "x", "y"]  # rows that agree in these are the same sample


def assign_ids(
    rows: pd.DataFrame, mapping: ColumnMapping, file_names: list[str], report: Report
) -> tuple[pd.Series, Column | None]:
    """Each row's id, and the column that it comes from.

    Animals are named after their files if there are no ids, or if each file has one animal and their ids coincide.
    """
    files = files_of_rows(rows)
    ids = _as_names(rows["id"]).rename("id") if "id" in rows else None
    if ids is not None and not is_blank(ids).all():
        reject_cells(ids[is_blank(ids)], "is missing")
        spans = _time_spans(rows, ids, files) if len(file_names) > 1 else None
        if spans is None or not spans["overlaps"].any():
            column = mapping.roles["id"]
            report.interpretations["identity"] = column.title if column == ID_FROM_TITLES else str(column)
            return ids.cat.remove_unused_categories(), column
        if len(spans) > files.nunique():
            animal, file = spans["overlaps"].idxmax()
            reason = "is in another file too, over the same time. Open one recording at a time"
            reject_cells(ids[(ids == animal) & (files == file)], reason)
    report.interpretations["identity"] = "each file's name" if len(file_names) > 1 else "none, so it is one animal"
    return pd.Series(pd.Categorical.from_codes(files, file_names), rows.index).cat.remove_unused_categories(), None


def _as_names(cells: pd.Series) -> pd.Series:
    """Ids as they are written, except that whole numbers lose their decimals if all have them, as in MATLAB."""
    cells = cells.astype("category")
    names = [unicodedata.normalize("NFC", str(each).strip()) for each in cells.cat.categories]
    whole_floats = [re.fullmatch(r"-?\d+(?P<decimals>\.0+)", name) for name in names if name]
    if all(whole_floats) and len({match["decimals"] for match in whole_floats if match}) == 1:
        names = [name.partition(".")[0] for name in names]
    return cells.map(dict(zip(cells.cat.categories, names, strict=True)), na_action="ignore").astype("category")


def _time_spans(rows: pd.DataFrame, ids: pd.Series, files: pd.Series) -> pd.DataFrame:
    """For each id in each file: its first and last time, and whether it `overlaps` the same id in an earlier span."""
    samples = pd.DataFrame({"t": rows["t"], "x": rows["x"], "y": rows["y"], "id": ids, "file": files})
    spans = samples.drop_duplicates(SAMPLE_KEY).groupby(["id", "file"], observed=True)["t"].agg(["min", "max"])
    spans = spans.sort_values("min")
    latest_ends = spans["max"].groupby(level="id", observed=True).cummax()
    earlier_ends = latest_ends.groupby(level="id", observed=True).shift()
    return spans.assign(overlaps=spans["min"] <= earlier_ends)


def check_id_column(rows: pd.DataFrame, id_column: Column | None, candidates: dict[Column, pd.Series]) -> None:
    """Raise if one of the unused `candidates` would divide the rows into other animals, and just as plausibly."""
    if id_column is None:
        missed = [column for column, labels in candidates.items() if _is_missed_id(rows, column, labels)]
        if missed:
            raise TrackDataError(
                f"no column is titled as the id, and {missed[0]} could be it",
                f". Give {_id_options(missed)}; or --column id=none if a file is one animal",
            )
        return
    competing = [column for column, labels in candidates.items() if _is_competing_id(rows, labels)]
    if competing:
        raise TrackDataError(
            f"{id_column} and {', '.join(map(str, competing))} could each say which animal a row is, and they differ",
            f"; give {_id_options([id_column, *competing])}",
        )


def _id_options(columns: list[Column]) -> str:
    return " or ".join(f"--column id={column.argument}" for column in columns)


def _labelled_samples(rows: pd.DataFrame, labels: pd.Series) -> pd.DataFrame:
    return rows.assign(label=labels).dropna(subset="label").drop_duplicates([*SAMPLE_KEY, "label"])


def _is_missed_id(rows: pd.DataFrame, column: Column, labels: pd.Series) -> bool:
    """Whether the labels split a file that was taken for one animal into several."""
    samples = _labelled_samples(rows, labels)
    splits_an_id = len(samples.drop_duplicates(["id", "label"])) > samples["id"].nunique()
    gives_valid_tracks = samples.duplicated(["t", "id", "label"]).mean() <= MAX_DUPLICATE_FRACTION
    if not (splits_an_id and gives_valid_tracks):
        return False
    needs_splitting = samples.duplicated(["t", "id"]).mean() > MAX_DUPLICATE_FRACTION
    return bool(is_titled_like_id(column) or needs_splitting or separates_animals(samples, samples["label"]))


def _is_competing_id(rows: pd.DataFrame, labels: pd.Series) -> bool:
    """Whether the labels give valid tracks, but do not correspond one to one with the ids."""
    samples = _labelled_samples(rows, labels)
    pair_count = len(samples.drop_duplicates(["id", "label"]))
    differs = pair_count > min(samples["id"].nunique(), samples["label"].nunique())
    return bool(differs and samples.duplicated(["t", "label"]).mean() <= MAX_DUPLICATE_FRACTION)


def merge_id_spellings(rows: pd.DataFrame, report: Report) -> pd.DataFrame:
    """Ids that differ only in letter case are one animal if their rows make one continuous track."""
    spellings: dict[str, list[str]] = {}  # the most frequent first
    for name in rows["id"].value_counts(sort=True).index:
        spellings.setdefault(unicodedata.normalize("NFKC", name).casefold(), []).append(name)
    replacements: dict[str, str] = {}
    for names in spellings.values():
        if len(names) == 1:
            continue
        listed = " and ".join(map(ascii, names))
        if _is_one_track(rows[rows["id"].isin(names)]):
            report.notes.append(f"The ids {listed} continue one track, so they are one animal.")
            replacements |= dict.fromkeys(names, names[0])
        else:
            report.notes.append(f"The ids {listed} are seen apart, so they are different animals.")
    if not replacements:
        return rows
    return rows.assign(id=rows["id"].map(lambda name: replacements.get(name, name)).astype("category"))


def _is_one_track(rows: pd.DataFrame) -> bool:
    rows = rows.drop_duplicates(["t", "x", "y"]).sort_values("t")
    moves = np.hypot(rows["x"].diff(), rows["y"].diff())
    is_respelled = rows["id"] != rows["id"].shift()
    is_continuous = moves[is_respelled].max() <= MAX_MOVE_AT_RESPELLING * moves[~is_respelled].max()
    return bool(rows["t"].is_unique and is_continuous)


def drop_duplicate_samples(rows: pd.DataFrame, report: Report, *, is_gps: bool, has_id_column: bool) -> pd.DataFrame:
    """Leave each animal at most one row at a time.

    A GPS logger now and then gives two good fixes the same time, so the first is kept. A video tracker that does so
    has misidentified one of the two, so both are dropped.
    """
    if not rows.duplicated(["t", "id"]).any():
        return rows
    is_repeat = rows.duplicated()
    report.note_dropped(is_repeat.sum(), "rows that repeat another")
    rows = rows[~is_repeat]
    is_duplicate = rows.duplicated(["t", "id"])
    if is_duplicate.mean() > (MAX_GPS_DUPLICATE_FRACTION if is_gps else MAX_DUPLICATE_FRACTION):
        if not has_id_column:
            raise TrackDataError(
                "it has several rows at one time, and needs a column named id", "; or give --column id=NAME"
            )
        options = "; name other columns with --column id=NAME or t=NAME"
        reject_cells(rows["id"][is_duplicate], "is in two places at one time", options)
    if is_gps:
        report.note_dropped(is_duplicate.sum(), "rows at a time that their animal already has; the first is kept")
        return rows[~is_duplicate]
    rows = rows.drop_duplicates(SAMPLE_KEY)
    is_conflict = rows.duplicated(["t", "id"], keep=False)
    report.note_dropped(is_conflict.sum(), "rows that put one animal in two places at one time, which are gaps")
    return rows[~is_conflict]
