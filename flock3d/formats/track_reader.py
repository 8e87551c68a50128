"""Reading tracks, flock3d's own or a field study's, into one clean table in metres and seconds."""

import io
import itertools
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from flock3d.errors import Flock3DError
from flock3d.files import read_text
from flock3d.formats.tracks import COLUMNS, NUMBERS

MOST_MEGABYTES = 500
MOST_ROWS = 10_000_000
HEADER_WITHIN = 100  # lines

# Other names that field data gives the columns. Where a file has several, the earlier wins.
ALIASES = {name: [name] for name in COLUMNS} | {
    "t": ["t", "time", "seconds", "timestamp", "datetime"],
    "id": ["id", "birdid", "bird", "trackid", "track", "individual", "animal", "tagid", "tag", "name"],
    **{axis: [axis, f"pos{axis}", f"{axis}pos", f"position{axis}"] for axis in "xyz"},
    **{f"v{axis}": [f"v{axis}", f"vel{axis}", f"velocity{axis}"] for axis in "xyz"},
}
LENGTHS = {"m": 1, "metres": 1, "meters": 1, "cm": 0.01, "mm": 0.001, "km": 1000}
UNITS: dict[str, dict[str, Any]] = {
    "t": {"s": 1, "sec": 1, "seconds": 1, "utc": 1, "ms": 0.001, "min": 60},
    **dict.fromkeys("xyz", LENGTHS),
    **dict.fromkeys(NUMBERS[3:6], {f"{name}/s": size for name, size in LENGTHS.items()} | {"km/h": 1 / 3.6}),
}
TITLE = re.compile(r"\W*(.*?)(?:\s*[(\[](.*)[)\]]|[ _](s|sec|ms|min|m|cm|mm|km))?\W*")
GROUPING = re.compile(r"(?<=\d)(?:[\s'](?=\d{3}\b)|,(?=(?:\d{3},)*\d{3}\.)|\.(?=(?:\d{3}\.)*\d{3},))")
BLANK = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "#N/A", "-"]

Table = Any  # a pandas.DataFrame, whose index is the line in the file


def read_tracks(path: Path) -> tuple[Table, str]:
    """The rows that have a position, in the columns of `COLUMNS` that the file has; and an NPZ's scene text."""
    try:
        table, scene = _read_npz(path) if path.suffix.lower() == ".npz" else (_read_csv(path), "")
        return _cleaned(table), scene
    except _Fault as fault:
        raise Flock3DError(f"{path}: {fault}") from None


def has_header(text: str) -> bool:
    return _find_header(text) is not None


class _Fault(Exception):
    pass


def _read_npz(path: Path) -> tuple[Table, str]:
    try:
        with np.load(path) as arrays:
            if sum(member.file_size for member in arrays.zip.infolist()) > 140 * MOST_ROWS:
                raise _Fault(f"it holds more than the limit of {MOST_ROWS:,} rows")
            found = _find_columns(arrays.files)
            table = pd.DataFrame({name: _compact(arrays[arrays.files[place]]) for name, (place, _) in found.items()})
            return table, str(arrays["scene"]) if "scene" in arrays else ""
    except OSError as error:
        raise Flock3DError(f"cannot read {path}: {error.strerror or error}") from error
    except (ValueError, TypeError, EOFError, zipfile.BadZipFile, zipfile.zlib.error) as error:  # type: ignore[attr-defined]
        raise _Fault("it is damaged, or not an NPZ of plain arrays of one length, one for each column") from error


def _compact(column: Any) -> Any:
    if column.dtype.kind != "U":
        return column
    names, codes = np.unique(column, return_inverse=True)
    return pd.Categorical.from_codes(codes, names)


def _read_csv(path: Path) -> Table:
    text = read_text(path, MOST_MEGABYTES, any_code_page=True)
    if (header := _find_header(text)) is None:
        raise _Fault(
            "no line names the columns. Tracks need a header with time, id, x, y and perhaps z, in seconds and metres; "
            "latitude and longitude must be projected first"
        )
    line, start, separator, titles = header
    if text.count("\n") > MOST_ROWS + line + 1:
        raise _Fault(f"it holds more than the limit of {MOST_ROWS:,} rows")
    found, body = _find_columns(titles), io.BytesIO(text[start:].encode())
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
        raise _Fault(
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
    return table


def _find_header(text: str) -> tuple[int, int, str, list[str]] | None:
    """The header's line number, where the rows begin, the separator, and the columns' titles."""
    lines = re.finditer(r"[^\r\n]*(?:\r\n?|\n|$)", text[:1_000_000])
    for number, line in enumerate(itertools.islice(lines, HEADER_WITHIN), 1):
        for separator in ("\t", ";", ",", "|", r"\s+"):
            titles = line[0].split() if separator == r"\s+" else line[0].split(separator)
            names = {_parsed(title)[0] for title in titles}
            if all(names.intersection(ALIASES[axis]) for axis in "xy") and names & {*ALIASES["t"], *ALIASES["id"]}:
                return number, line.end(), separator, titles
    return None


def _parsed(title: str) -> tuple[str, str]:
    """A column's name and unit, from a title such as `Time (s)` or `pos_x_mm`."""
    match = TITLE.fullmatch(" ".join(title.lower().split())[:80])
    return (re.sub(r"[ _.-]", "", match[1]), match[2] or match[3] or "") if match else ("", "")


def _find_columns(titles: list[str]) -> dict[str, tuple[int, float]]:
    """The place of each column that is there, and what turns it into metres or seconds."""
    names, units = zip(*map(_parsed, titles or [""]), strict=True)
    found = {}
    for name, aliases in ALIASES.items():
        if alias := next((each for each in aliases if each in names), None):
            if names.count(alias) > 1:
                raise _Fault(f"two columns are named {alias}; rename one")
            unit = units[place := names.index(alias)].strip()
            if unit and name in UNITS and unit not in UNITS[name]:
                raise _Fault(f"the column {titles[place].strip()} must be in one of {', '.join(UNITS[name])}")
            found[name] = (place, UNITS.get(name, {}).get(unit, 1))
        elif name in ("t", "id", "x", "y"):
            raise _Fault(f"it needs a column named {' or '.join(aliases[:3])}{', in seconds' * (name == 't')}")
    return found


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
        raise _Fault(f"the column {wrong[0]} must hold numbers")
    table = table.drop(columns=[name for name in numbers[3:] if table[name].isna().all()])
    table = table.dropna(subset=[axis for axis in "xyz" if axis in table])
    if table.empty:
        raise _Fault("no row has a position")
    table["id"] = table["id"].astype("category").map(lambda id: str(id).strip(), na_action="ignore").astype("category")
    _refuse(table["t"][table["t"].isna()], "is missing")
    _refuse(table["id"][table["id"].isna() | (table["id"] == "")], "is missing")
    for name in table.columns.intersection(numbers):
        _refuse(table[name][table[name].abs() > 1e15], "is too large")
    table["t"] = table["t"].astype(float).round(9)
    if (twice := table.duplicated(["t", "id"])).any():
        table = table.drop_duplicates()
        twice = table.duplicated(["t", "id"])
    _refuse(table["id"][twice], "is in two places at one time; give each bird its own id, and each sample its own time")
    return table


def _refuse(cells: Table, reason: str) -> None:
    if len(cells):
        shown = "" if pd.isna(cells.iloc[0]) or cells.iloc[0] == "" else f" '{str(cells.iloc[0])[:40]}'"
        raise _Fault(f"line {cells.index[0]}: {cells.name}{shown} {reason}")
