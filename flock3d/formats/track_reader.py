"""Reading tracks, flock3d's own or a field study's, into one clean table in metres and seconds."""

import io
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from flock3d.errors import Flock3DError
from flock3d.files import read_text
from flock3d.formats.track_columns import MOST_MEGABYTES, TrackFault, find_columns, find_header, z_is_height
from flock3d.formats.tracks import NUMBERS

MOST_ROWS = 10_000_000
LATEST = 1e11  # s; a Unix clock reads less until the year 5138, and more in milliseconds since 1973

GROUPING = re.compile(r"(?<=\d)(?:[\s'](?=\d{3}\b)|,(?=(?:\d{3},)*\d{3}\.)|\.(?=(?:\d{3}\.)*\d{3},))")
BLANK = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "#N/A", "-"]

Table = Any  # a pandas.DataFrame, whose index is the line in the file


class Reading(NamedTuple):
    table: Table  # the rows that have a position, in the columns of `COLUMNS` that the file has
    z_is_up: bool  # its title says so
    scene_text: str = ""  # that an NPZ holds


def read_tracks(path: Path) -> Reading:
    try:
        reading = _read_npz(path) if path.suffix.lower() == ".npz" else _read_csv(path)
        return reading._replace(table=_cleaned(reading.table))
    except TrackFault as fault:
        raise Flock3DError(f"{path}: {fault}") from None


def _read_npz(path: Path) -> Reading:
    try:
        with np.load(path) as arrays:
            if sum(member.file_size for member in arrays.zip.infolist()) > 140 * MOST_ROWS:
                raise TrackFault(f"it holds more than the limit of {MOST_ROWS:,} rows")
            found = find_columns(arrays.files)
            table = pd.DataFrame({name: _compact(arrays[arrays.files[place]]) for name, (place, _) in found.items()})
            return Reading(table, z_is_height(arrays.files), str(arrays["scene"]) if "scene" in arrays else "")
    except OSError as error:
        raise Flock3DError(f"cannot read {path}: {error.strerror or error}") from error
    except (ValueError, TypeError, EOFError, zipfile.BadZipFile, zipfile.zlib.error) as error:  # type: ignore[attr-defined]
        raise TrackFault("it is damaged, or not an NPZ of plain arrays of one length, one for each column") from error


def _compact(column: Any) -> Any:
    if column.dtype.kind != "U":
        return column
    names, codes = np.unique(column, return_inverse=True)
    return pd.Categorical.from_codes(codes, names)


def _read_csv(path: Path) -> Reading:
    text = read_text(path, MOST_MEGABYTES, any_code_page=True)
    if (header := find_header(text)) is None:
        raise TrackFault(
            "no line names the columns. Tracks need a header with time, id, x, y and perhaps z, in seconds and metres; "
            "latitude and longitude must be projected first"
        )
    line, start, separator, titles = header
    if text.count("\n") > MOST_ROWS + line + 1:
        raise TrackFault(f"it holds more than the limit of {MOST_ROWS:,} rows")
    found, body = find_columns(titles), io.BytesIO(text[start:].encode())
    del text
    numeric = {place for name, (place, _) in found.items() if name in ("t", *NUMBERS)}
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            cells = pd.read_csv(
                body,
                sep=separator,
                names=range(len(titles)),
                index_col=False,
                dtype=dict.fromkeys(set(range(len(titles))) - numeric, "category"),
                na_values=dict.fromkeys(numeric, BLANK),
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
            )
    except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
        at = re.search(r"in line (\d+)", str(error))
        raise TrackFault(
            f"{f'line {int(at[1]) + line}' if at else 'a row'} has more cells than the header, or an open quote; "
            "decimal commas need semicolons or tabs between the cells"
        ) from error
    table = pd.DataFrame({name: cells[place] for name, (place, _) in found.items()}).set_axis(cells.index + line + 1)
    table = table.dropna(subset=["x", "y"], how="all")
    table = table.assign(**{name: _ungrouped(table[name]) for name in ("t", *NUMBERS) if name in table})
    if separator != ";":
        _refuse_thousands(table)
    for name, (place, scale) in found.items():
        if place in numeric:
            table[name] = _numbers(table[name]) * scale
    return Reading(table, z_is_height(titles))


def _ungrouped(column: Table) -> Table:
    """Without the thousands separators that cannot be anything else: spaces, and those before a decimal mark."""
    if column.dtype.kind != "O":
        return column
    return column.astype("string").str.strip().str.replace("\u2212", "-").str.replace(GROUPING, "", regex=True)


def _refuse_thousands(table: Table) -> None:
    """Where every comma has just three digits after it, nothing shows whether it marks decimals or thousands."""
    texts = [table[name].dropna() for name in ("t", *NUMBERS) if name in table and table[name].dtype.kind == "O"]
    commas = [found for text in texts if len(found := text[text.str.contains(",")])]
    if commas and all(each.str.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+").all() for each in commas):
        _refuse(commas[0], "may have a thousands separator; save the numbers without one, and with a decimal point")


def _numbers(column: Table) -> Table:
    if column.dtype.kind in "fi":
        return column.astype(float)
    text = column.dropna()
    text = text[~text.isin(BLANK)]
    if column.name == "t" and text.str.contains(":").any():
        dated = text.str.replace(r"^(?=\d\d?:)", "2000-01-01 ", regex=True).str.replace(",", ".")
        moments = pd.to_datetime(dated, format="ISO8601", errors="coerce", utc=True)
        _refuse(text[moments.isna()], "is not a time; use seconds, or the form 2024-05-31 14:03:07.2")
        return (moments - moments.min()).dt.total_seconds().reindex(column.index)
    if text.str.contains(",").any():
        _refuse(text[text.str.contains(".", regex=False)], "has a point among decimal commas; use only one of them")
    numbers = pd.to_numeric(text.str.replace(",", "."), errors="coerce")
    _refuse(text[numbers.isna()], "is not a number")
    return numbers.astype(float).reindex(column.index)


def _cleaned(table: Table) -> Table:
    """A row that lacks a coordinate is a gap."""
    numbers = [name for name in ("t", *NUMBERS) if name in table]
    if wrong := [name for name in numbers if table[name].dtype.kind not in "fiu"]:
        raise TrackFault(f"the column {wrong[0]} must hold numbers")
    table = table.drop(columns=[name for name in numbers[3:] if table[name].isna().all()])
    table = table.dropna(subset=[axis for axis in "xyz" if axis in table])
    if table.empty:
        raise TrackFault("no row has a position")
    table["id"] = table["id"].astype("category").map(lambda id: str(id).strip(), na_action="ignore").astype("category")
    _refuse(table["t"][table["t"].isna()], "is missing")
    _refuse(table["id"][table["id"].isna() | (table["id"] == "")], "is missing")
    for name in table.columns.intersection(numbers):
        _refuse(table[name][table[name].abs() > 1e15], "is too large")
    _refuse(table["t"][table["t"] > LATEST], "cannot be seconds; if it is milliseconds, title the column `time (ms)`")
    table["t"] = table["t"].astype(float).round(9)
    if (twice := table.duplicated(["t", "id"])).any():
        table = table.drop_duplicates()
        twice = table.duplicated(["t", "id"])
    _refuse(table["id"][twice], "is in two places at one time; give each bird its own id, and each sample its own time")
    return table


def _refuse(cells: Table, reason: str) -> None:
    if len(cells):
        shown = "" if pd.isna(cells.iloc[0]) or cells.iloc[0] == "" else f" '{str(cells.iloc[0])[:40]}'"
        raise TrackFault(f"line {cells.index[0]}: {cells.name}{shown} {reason}")
