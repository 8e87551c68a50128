"""From the sheets of one or more files to one clean table, with a row for each animal and time."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from flock3d.core.errors import Flock3DError
from flock3d.io.tracks.assembly import conflicts as rivals
from flock3d.io.tracks.assembly import identities
from flock3d.io.tracks.assembly import unused_columns as unused
from flock3d.io.tracks.assembly import wide_tables as wide
from flock3d.io.tracks.assembly.positions import in_metres
from flock3d.io.tracks.assembly.rounded_times import steady_times
from flock3d.io.tracks.assembly.times import Clock, clock_of
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.cells import is_blank, numbers, numbers_or_nan
from flock3d.io.tracks.parsing.raw_table import Sheet, Table, check_size, refuse
from flock3d.io.tracks.parsing.roles import EXCLUDES, NONE, Column, Layout, layout_of
from flock3d.io.tracks.readers import read_sheet
from flock3d.scene.settings.place import TrackFile
from flock3d.sim.frame import Units
from flock3d.sim.recording.columns import COLUMNS, NUMBERS
from flock3d.sim.recording.report import Report

# A row's label holds its file, its line, and which of a wide line's animals it is.
LINES, ANIMALS = 10**8, 10**5
VELOCITIES = ["vx", "vy", "vz"]
OF_SETS = Column(-1, "each set of columns", "", "")


class Reading(NamedTuple):
    table: Table  # in the columns of `COLUMNS` that the files have
    units: Units
    report: Report
    z_is_up: bool = False
    from_video: bool = False
    is_on_the_globe: bool = False
    by_convention: tuple[str, ...] = ()  # of "time" and "length": those whose unit nothing names
    scene_text: str = ""


class _Part(NamedTuple):
    sheet: Sheet
    layout: Layout
    rows: Table  # a column for each role, with the positions as numbers; and each column that could be the id


def line_of(label: int) -> int:
    return label // ANIMALS % LINES


def read_files(files: list[Path], settings: TrackFile, progress: Callable[[float], object]) -> Reading:
    """`progress` is told the share of the files that has been read."""
    parts: list[_Part] = []
    for number, path in enumerate(files):
        try:
            parts.append(_part(Source(path, settings, is_one_of_several=len(files) > 1), number))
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
    try:
        return _joined([_part(Source.of_data_frame(data, settings), 0)], ["1"], settings)
    except TrackFault as fault:
        raise Flock3DError(f"the DataFrame: {fault}") from None


def _error(path: Path, line: int | None, fault: TrackFault) -> Flock3DError:
    return Flock3DError(f"{path}: {f'line {line}: ' if line else ''}{fault}")


def _names(files: list[Path]) -> list[str]:
    stems = [path.stem for path in files]
    return stems if len(set(stems)) == len(stems) else [f"{path.parent.name}/{path.name}" for path in files]


def _layout(sheet: Sheet, settings: TrackFile) -> Layout:
    """What the user names comes first, then what the format declares, and last the titles."""
    overruled = {role for each, title in settings.chosen.items() if title != NONE for role in EXCLUDES.get(each, ())}
    declared = {role: title for role, title in sheet.roles.items() if role not in overruled}
    layout = layout_of(sheet.titles, declared | settings.chosen)
    if sheet.cells.empty:
        raise TrackFault("no row has a position")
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
    return rivals.settled(layout, sheet)


def _part(source: Source, number: int) -> _Part:
    sheet, settings = read_sheet(source), source.settings
    layout = _layout(sheet, settings)
    columns = {{"lon": "x", "lat": "y"}.get(role, role): sheet[column] for role, column in layout.roles.items()}
    if not layout.has_times:
        columns["frame"] = unused.frames_by_row(sheet, layout)
    columns |= {_key(column): sheet[column] for column in unused.possible_ids(sheet, layout)}
    rows = pd.DataFrame(columns, sheet.cells.index)
    if layout.several:
        animals = wide.animals_in(sheet, layout, settings.point, source.is_one_of_several)
        rows, layout = _melted(rows, animals, layout)
        sheet.notes += animals.notes
        sheet.has_points |= animals.has_points
    else:
        names = [name for name in NUMBERS if name in rows]
        rows[names] = pd.concat(numbers([rows[name] for name in names], sheet.commas_are_decimal), axis=1)
        rows = rows.set_axis(rows.index * ANIMALS)
    if settings.point and not sheet.has_points:
        raise TrackFault("it has one point for each animal, so there is none to name with --point")
    return _Part(sheet, layout, rows.set_axis(rows.index + number * LINES * ANIMALS))


def _key(column: Column) -> str:
    """A name for an unused column that is no role's."""
    return f"unused {column}"


def _melted(rows: Table, animals: wide.Animals, layout: Layout) -> tuple[Table, Layout]:
    """With a row for each animal of each line."""
    count, roles = animals.positions.shape[1], layout.roles | animals.axes
    owners = np.tile(np.arange(count), len(rows))
    rows = rows.loc[rows.index.repeat(count)]
    coordinates = dict(zip(animals.axes, animals.positions.reshape(len(rows), -1).T, strict=True))
    rows = rows.set_axis(rows.index * ANIMALS + owners).assign(**coordinates)
    if not animals.names:
        return rows, layout._replace(roles=roles)
    rows["id"] = pd.Categorical.from_codes(owners, animals.names)
    return rows, layout._replace(roles=roles | {"id": OF_SETS}, named=layout.named | {"id"})


def _check_alike(first: _Part, part: _Part, first_path: Path) -> None:
    def terms(each: _Part) -> tuple[object, ...]:
        units = {role: column.unit for role, column in each.layout.roles.items()}
        return units, each.sheet.length_unit, each.sheet.frame_rate

    if terms(first) != terms(part):
        raise TrackFault(
            f"its columns, units or frame rate are not those of {first_path.name}; name only files that are alike"
        )
    heights = {each.layout.roles["z"] for each in (first, part) if each.layout.roles.get("z") in each.layout.heights}
    if len({each.name for each in heights}) > 1:
        raise TrackFault(
            f"it and {first_path.name} have the different heights {' and '.join(sorted(map(str, heights)))}; give "
            "--column z=none to measure them as flat"
        )


def _joined(parts: list[_Part], names: list[str], settings: TrackFile) -> Reading:
    (sheet, layout, _), report = parts[0], Report()
    report.take("format", sheet.format + f", in {len(parts)} files" * (len(parts) > 1))
    report.notes += [note for part in parts for note in part.sheet.notes]
    table = _with_positions(pd.concat([part.rows for part in parts]), layout, report)
    clock = clock_of(table, table.get("id", _files_of(table)), sheet, layout, settings, report)
    table["t"] = clock.times
    table["id"], id_column = _ids(table, layout, names, report)
    others = {each: table[_key(each)] for part in parts for each in part.layout.unused if _key(each) in table}
    if "id" not in layout.named:
        identities.check_the_column(table, id_column, others)
    table["t"] = _unrounded(table, clock, sheet, report)
    table = table[table.columns.intersection(list(COLUMNS))]
    if clock.counts_frames or settings.columns.vx.lower() == NONE:  # a velocity may be for a frame or for a second
        table = table.drop(columns=VELOCITIES, errors="ignore")
    table = identities.with_one_spelling(table, report)
    table = identities.once_at_a_time(table, "lon" in layout.roles, bool(id_column), report)
    placed = in_metres(table, layout.roles, sheet, settings.scale, clock.counts_frames, report)
    if titles := [column.title for column in layout.unused if column.title]:
        report.take("not used", ", ".join(titles[:12]) + ", …" * (len(titles) > 12))
    return Reading(
        placed.table,
        Units(placed.unit, clock.unit),
        report,
        z_is_up=sheet.z_is_up or layout.z_is_up,
        from_video=sheet.from_video or placed.unit == "px",
        is_on_the_globe=placed.is_on_the_globe,
        by_convention=("time",) * clock.is_by_convention + ("length",) * placed.is_by_convention,
        scene_text=sheet.scene_text,
    )


def _with_positions(table: Table, layout: Layout, report: Report) -> Table:
    """A row that lacks a coordinate is a gap."""
    table = table.drop(columns=[name for name in NUMBERS[2:] if name in table and table[name].isna().all()])
    if "visible" in table:
        hidden = table["visible"].astype(str).str.strip().str.lower() == "false"
        report.leave_out(hidden.sum(), "rows that are marked as not visible, which Movebank does for outliers")
        table = table[~hidden]
    if "z" in table:
        _check_heights(table.dropna(subset=["x", "y"]), layout)
    is_gap = table[[axis for axis in "xyz" if axis in table]].isna().any(axis=1)
    is_a_sample = table[table.columns.intersection(["t", "frame", "x"])].notna().any(axis=1)
    report.leave_out((is_gap & is_a_sample).sum(), "rows with no whole position, which are gaps")
    if is_gap.all():
        raise TrackFault("no row has a position")
    return table[~is_gap].copy()


def _check_heights(table: Table, layout: Layout) -> None:
    """An animal that has few or none would vanish from the group."""
    owners = [_files_of(table), *([table["id"]] if "id" in table else [])]
    shares = table["z"].notna().groupby(owners, observed=True).transform("mean")
    who = table["id"].rename("animal") if "id" in table else pd.Series("", table.index, name="this animal")
    flat = "give --column z=none to measure all as flat"
    refuse(who[shares == 0], f"never has a height, though others do; {flat}")
    if "z" not in layout.named:
        gaps = f"--column z={layout.roles['z'].option} to take the other rows for gaps"
        refuse(who[shares < 0.5], f"has a height in under half of its rows; {flat}, or {gaps}")


def _unrounded(table: Table, clock: Clock, sheet: Sheet, report: Report) -> Table:
    if clock.counts_frames or "vx" in table:  # nothing is derived from the times, or they are frames already
        return table["t"]
    frames = numbers_or_nan(table["frame"]) if "frame" in table else None
    is_numbered = frames is not None and np.isfinite(frames).all()
    return steady_times(table, frames if is_numbered else None, sheet.frame_rate, report)


def _files_of(table: Table) -> Table:
    return pd.Series(table.index // ANIMALS // LINES, table.index)


def _ids(table: Table, layout: Layout, names: list[str], report: Report) -> tuple[Table, Column | None]:
    """With their column. Where each file has one animal and their ids do not tell them apart, their names do."""
    files = _files_of(table)
    ids = identities.as_names(table["id"]).rename("id") if "id" in table else None
    if ids is not None and not is_blank(ids).all():
        refuse(ids[is_blank(ids)], "is missing")
        spans = identities.spans_by_file(table, ids, files) if len(names) > 1 else None
        if spans is None or not spans["overlaps"].any():
            column = layout.roles["id"]
            report.take("identity", column.title if column == OF_SETS else str(column))
            return ids.cat.remove_unused_categories(), column
        if len(spans) > files.nunique():
            id, file = spans["overlaps"].idxmax()
            reason = "is in another file too, over the same time. Open one recording at a time"
            refuse(ids[(ids == id) & (files == file)], reason)
    report.take("identity", "each file's name" if len(names) > 1 else "none, so it is one animal")
    return pd.Series(pd.Categorical.from_codes(files, names), table.index).cat.remove_unused_categories(), None
