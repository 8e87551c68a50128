"""From the sheets of one or more files to one clean table, with a row for each animal and time."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from flock3d.errors import Flock3DError
from flock3d.formats.tracks import NUMBERS
from flock3d.scene.settings.place import TrackFile
from flock3d.sim.frame import Units
from flock3d.tracks import identities, times
from flock3d.tracks.cells import numbers
from flock3d.tracks.columns import Column, Layout, layout_of
from flock3d.tracks.limits import TrackFault
from flock3d.tracks.positions import in_metres
from flock3d.tracks.readers import read_sheet
from flock3d.tracks.report import Report
from flock3d.tracks.sheet import Sheet, Table, body_centers, check_size, refuse

# A row's label holds its file, its line, and which of a wide line's animals it is.
LINES, ANIMALS = 10**8, 10**5
LIKE_A_HEIGHT = re.compile(r"(?i)\balt|_alt|elev|depth")
FRAMES = ("frame", "frames")


class Reading(NamedTuple):
    table: Table  # in the columns of `COLUMNS` that the files have
    units: Units
    report: Report
    z_is_up: bool = False
    from_video: bool = False
    unsure_time: str = ""  # the title of a column of numbers that was taken as seconds, though it names no unit
    scene_text: str = ""


class _Part(NamedTuple):
    sheet: Sheet
    layout: Layout
    rows: Table  # a column for each role, with the positions as numbers


def line_of(label: int) -> int:
    return label // ANIMALS % LINES


def read_files(files: list[Path], settings: TrackFile, progress: Callable[[float], object]) -> Reading:
    """`progress` is told the share of the files that has been read."""
    parts: list[_Part] = []
    for number, path in enumerate(files):
        try:
            parts.append(_part(read_sheet(path, settings), settings, number, len(files)))
            check_size(sum(len(part.rows) for part in parts))
            _check_alike(parts[0], parts[-1], files[0])
        except TrackFault as fault:
            raise _error(path, fault.row, fault) from None
        progress((number + 1) / len(files))
    try:
        return _joined(parts, _names(files), settings)
    except TrackFault as fault:
        path = files[(fault.row or 0) // ANIMALS // LINES]
        raise _error(path, fault.row and line_of(fault.row), fault) from None


def read_data_frame(data: Table, settings: TrackFile) -> Reading:
    if data.empty:
        raise Flock3DError("the DataFrame is empty")
    data = data.reset_index(drop=not any(data.index.names), allow_duplicates=True)
    sheet = Sheet.of("a DataFrame", {str(place): data.iloc[:, place].array for place in range(data.shape[1])})
    sheet.titles = list(map(str, data.columns))
    for place, cells in sheet.cells.items():
        if cells.dtype.kind in "mM":
            sheet.cells[place] = cells.dt.total_seconds() if cells.dtype.kind == "m" else cells.astype("string")
    try:
        return _joined([_part(sheet, settings, 0, 1)], ["1"], settings)
    except TrackFault as fault:
        raise Flock3DError(f"the DataFrame: {fault}") from None


def _error(path: Path, line: int | None, fault: TrackFault) -> Flock3DError:
    return Flock3DError(f"{path}: {f'line {line}: ' if line else ''}{fault}")


def _names(files: list[Path]) -> list[str]:
    stems = [path.stem for path in files]
    return stems if len(set(stems)) == len(stems) else [f"{path.parent.name}/{path.name}" for path in files]


def _part(sheet: Sheet, settings: TrackFile, number: int, files: int) -> _Part:
    layout = layout_of(sheet.titles, settings.chosen)
    if not any(sheet.titles) and not settings.chosen:
        first = ", ".join(f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in sheet.cells.iloc[0][:12])
        raise TrackFault(
            f"its {len(sheet.titles)} columns have no titles, and begin {first}. Say which is which, counting "
            "from 1, as in --column t=1 --column id=2 --column x=3 --column y=4"
        )
    if not layout.has_positions:
        titles = ", ".join(filter(None, sheet.titles[:20])) or "numbered"
        raise TrackFault(
            f"it needs x and y, or lon and lat; its columns are {titles}. Name them, as in --column x=NAME"
        )
    roles = {{"lon": "x", "lat": "y"}.get(role, role): column.place for role, column in layout.roles.items()}
    roles |= {f"other {column.title}": column.place for column in layout.other_ids}
    rows = pd.DataFrame({role: sheet.cells[place] for role, place in roles.items()}, sheet.cells.index)
    if layout.several:
        rows, layout = _of_wide(rows, sheet, layout, settings.point, files)
    else:
        rows = rows.dropna(subset=["x", "y"], how="all") if "t" not in rows and "frame" not in rows else rows
        names = [name for name in NUMBERS if name in rows]
        rows[names] = pd.concat(numbers([rows[name] for name in names], sheet.commas_are_decimal), axis=1)
        rows = rows.assign(row=rows.index - rows.index.min()).set_axis(rows.index * ANIMALS)
    if settings.point and not any(note.startswith("An animal is its") for note in sheet.notes):
        raise TrackFault("it has one point for each animal, so there is none to name with --point")
    return _Part(sheet, layout, rows.set_axis(rows.index + number * LINES * ANIMALS))


def _of_wide(rows: Table, sheet: Sheet, layout: Layout, point: str, files: int) -> tuple[Table, Layout]:
    """Several sets of axes are the body points of a row's or a file's animal, or else they are animals."""
    names, axes = list(layout.several), "xyz" if all("z" in each for each in layout.several.values()) else "xy"
    columns = [each[axis] for each in layout.several.values() for axis in axes]
    if any(
        each[axis].unit != columns[place].unit for each in layout.several.values() for place, axis in enumerate(axes)
    ):
        raise TrackFault("its sets of columns are in different units")
    values = numbers([sheet.cells[column.place].rename(column.title) for column in columns], sheet.commas_are_decimal)
    points = np.column_stack(values).reshape(len(rows), len(names), len(axes))
    rows = rows.assign(row=rows.index - rows.index.min()).set_axis(rows.index * ANIMALS)
    roles = layout.roles | dict(zip(axes, columns, strict=False))
    if "id" in rows or point or (files > 1 and not names[0][-1].isdecimal()):
        centers = body_centers(points, names, point, sheet)
        return rows.assign(**dict(zip(axes, centers.T, strict=True))), layout._replace(roles=roles)
    check_size(points.size / len(axes))
    owners = np.tile(np.arange(len(names)), len(rows))
    rows = rows.loc[rows.index.repeat(len(names))]
    rows = rows.set_axis(rows.index + owners).assign(**dict(zip(axes, points.reshape(-1, len(axes)).T, strict=True)))
    roles["id"] = Column(-1, f"each of {len(names)} sets of columns, as {columns[0].title}", "", "")
    return rows.assign(id=pd.Categorical.from_codes(owners, names)), layout._replace(roles=roles)


def _check_alike(first: _Part, part: _Part, first_path: Path) -> None:
    def terms(each: _Part) -> tuple[object, ...]:
        return {role: column.unit for role, column in each.layout.roles.items()}, each.sheet.frame_rate

    if terms(first) != terms(part):
        raise TrackFault(
            f"its columns, units or frame rate are not those of {first_path.name}; name only files that are alike"
        )


def _joined(parts: list[_Part], names: list[str], settings: TrackFile) -> Reading:
    (sheet, layout, _), report = parts[0], Report()
    report.take("format", sheet.format + f", in {len(parts)} files" * (len(parts) > 1))
    report.notes += [note for part in parts for note in part.sheet.notes]
    report.doubts += dict.fromkeys(doubt for part in parts for doubt in part.sheet.doubts)
    table = _with_positions(pd.concat([part.rows for part in parts]), report)
    table["t"], clock, unsure = _times(table, sheet, layout, settings.frame_rate, report)
    table["id"] = _ids(table, layout, names, report)
    others = {name.removeprefix("other "): table[name] for name in table if name.startswith("other ")}
    counts_frames = report.taken["time"].count("frames") > 0
    velocities = [] if counts_frames else ["vx", "vy", "vz"]  # they may be for a frame or for a second
    kept = ["t", "id", "kind", "state", "x", "y", "z", *velocities, "ux", "uy", "uz"]
    table = identities.with_one_spelling(table[table.columns.intersection(kept)], report)
    advice = identities.doubt_the_column(table, {} if "id" in settings.chosen else others, report)
    table = identities.once_at_a_time(table, "lon" in layout.roles, advice, report)
    table, length = in_metres(table, layout.roles, sheet, settings.scale, counts_frames, report)
    used = {column.place for column in layout.roles.values()} | {
        column.place for axes in layout.several.values() for column in axes.values()
    }
    if unused := [title.strip() for place, title in enumerate(sheet.titles) if place not in used and title.strip()]:
        report.take("not used", ", ".join(unused[:12]) + ", …" * (len(unused) > 12))
    if "z" not in table and (heights := [title for title in unused if LIKE_A_HEIGHT.search(title)]):
        report.doubts.append(f"They are taken as flat. If '{heights[0]}' is a height, give --column z=NAME and --up z.")
    from_video = sheet.from_video or length == "px"
    return Reading(table, Units(length, clock), report, layout.z_is_height, from_video, unsure, sheet.scene_text)


def _with_positions(table: Table, report: Report) -> Table:
    """A row that lacks a coordinate is a gap."""
    table = table.drop(columns=[name for name in NUMBERS[2:] if name in table and table[name].isna().all()])
    if "visible" in table:
        hidden = table["visible"].astype(str).str.strip().str.lower() == "false"
        report.leave_out(hidden.sum(), "rows that are marked as not visible, which Movebank does for outliers")
        table = table[~hidden]
    is_gap = table[[axis for axis in "xyz" if axis in table]].isna().any(axis=1)
    is_a_sample = table[table.columns.intersection(["t", "frame", "x"])].notna().any(axis=1)
    report.leave_out((is_gap & is_a_sample).sum(), "rows with no whole position, which are gaps")
    if is_gap.all():
        raise TrackFault("no row has a position")
    lost = set(table["id"][is_gap & is_a_sample].dropna()) - set(table["id"][~is_gap].unique()) if "id" in table else ()
    if lost:
        report.doubts.append(
            f"These never have a whole position, and are left out: {', '.join(sorted(map(str, lost))[:8])}."
        )
    return table[~is_gap].copy()


def _times(table: Table, sheet: Sheet, layout: Layout, frame_rate: float, report: Report) -> tuple[Table, str, str]:
    """Returns them, their unit, and the column's title if it is only assumed to be in seconds."""
    roles = layout.roles
    role = next((each for each in ("frame" * bool(frame_rate), "t", "date", "frame") if each in roles), "row")
    cells, column = table[role].rename("t"), roles.get(role, Column(-1, "each row's number", "", ""))
    refuse(cells[cells.isna() | (cells == "")], "is missing")
    if role in ("t", "date") and times.is_clock_or_date(cells):
        if frame_rate:
            raise TrackFault(f"{column} holds times and not frames, so it takes no --frame-rate")
        source = str(column)
        if role == "t" and "date" in roles and len(str(cells.iloc[0]).strip().partition(":")[0]) <= 2:
            cells, source = (
                (table["date"].astype("string") + " " + cells.astype("string")).rename("t"),
                f"{roles['date']} and {column}",
            )
            refuse(table["date"][cells.isna() | (table["date"] == "")], "is missing")
        return times.from_text(cells, column, source, report).round(9), "s", ""
    (values,) = numbers([cells], sheet.commas_are_decimal)
    refuse(values[values.isna()], "is missing")
    if role in ("t", "date") and column.unit not in FRAMES and (column.unit or not frame_rate):
        if frame_rate:
            raise TrackFault(f"{column} is in {column.unit} and not in frames, so it takes no --frame-rate")
        if role == "t" and "date" in roles and table["date"].nunique() > 1:
            report.doubts.append(f"{roles['date']} changes, but is not used, since {column} is no time of day.")
        is_unsure = not column.unit and column.name != "seconds"
        return (
            times.from_numbers(values, table.get("id", _files_of(table)), column, report).round(9),
            "s",
            column.title * is_unsure,
        )
    rate = frame_rate or sheet.frame_rate
    how = f"at {rate:g} a second" if rate else "with no rate; --frame-rate gives one"
    report.take("time", f"{column.title if role == 'row' else column}, as frames {how}")
    return (values / (rate or 1)).round(9), "s" if rate else "frame", ""


def _files_of(table: Table) -> Table:
    return pd.Series(table.index // ANIMALS // LINES, table.index)


def _ids(table: Table, layout: Layout, names: list[str], report: Report) -> Table:
    """Where each file has one animal and their ids do not tell them apart, their names do."""
    files = _files_of(table)
    ids = identities.as_names(table["id"]).rename("id") if "id" in table else None
    if ids is not None and not (ids.isna() | (ids == "")).all():
        spans = table["t"].groupby([ids, files], observed=True).agg(["min", "max"]).sort_values("min")
        overlap = (spans["min"] < spans["max"].groupby(level=0, observed=True).shift()).any()
        if not (overlap and len(spans) == files.nunique()):
            refuse(ids[ids.isna() | (ids == "")], "is missing")
            column = layout.roles["id"]
            report.take("identity", column.title if column.place < 0 else str(column))
            return ids.cat.remove_unused_categories()
    if len(names) == 1 and table["t"].duplicated().mean() > identities.RARE:
        raise TrackFault("it has several rows at one time, and needs a column named id; or give --column id=NAME")
    report.take("identity", "each file's name" if len(names) > 1 else "none, so it is one animal")
    return pd.Series(pd.Categorical.from_codes(files, names), table.index).cat.remove_unused_categories()
