"""From one or more files, or a DataFrame, to one clean table with a row for each animal and time."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from flock3d.core.errors import Flock3DError
from flock3d.io.tracks.assembly.clean_table import CleanTable, channel_keys, file_of, files_of_rows, line_of
from flock3d.io.tracks.assembly.file_rows import FileRows, candidate_key, read_file_rows
from flock3d.io.tracks.assembly.gaps import drop_gaps
from flock3d.io.tracks.assembly.identities import (
    assign_ids,
    check_id_column,
    drop_duplicate_samples,
    merge_id_spellings,
)
from flock3d.io.tracks.assembly.positions import scale_positions
from flock3d.io.tracks.assembly.rounded_times import restore_rounded_times
from flock3d.io.tracks.assembly.times import parse_times
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError, TrackQuestion
from flock3d.io.tracks.limits import check_row_count
from flock3d.io.tracks.parsing.roles import NO_COLUMN, VELOCITY_ROLES, ColumnMapping
from flock3d.io.tracks.parsing.titles import Column
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.frame import Units
from flock3d.sim.recording.columns import COLUMNS
from flock3d.sim.recording.report import Report

MAX_LISTED_TITLES = 12


def read_files(paths: list[Path], settings: TrackFile, progress: Callable[[float], object]) -> CleanTable:
    """`progress` is called with the fraction of the files that has been read."""
    files: list[FileRows] = []
    for index, path in enumerate(paths):
        try:
            files.append(read_file_rows(Source(path, settings, is_one_of_several=len(paths) > 1), index))
            check_row_count(sum(len(file.rows) for file in files))
            _check_compatible(files[-1], files[0], paths[0].name)
        except TrackDataError as error:
            raise _located(error, path, error.row) from None  # so far, rows are labelled by their line alone
        progress((index + 1) / len(paths))
    try:
        return _clean(files, _file_names(paths), settings)
    except TrackDataError as error:
        label = error.row or 0
        raise _located(error, paths[file_of(label)], line_of(label)) from None


def read_data_frame(data: pd.DataFrame, settings: TrackFile) -> CleanTable:
    if data.empty:
        raise Flock3DError("the DataFrame is empty")
    try:
        return _clean([read_file_rows(Source.from_data_frame(data, settings), 0)], ["1"], settings)
    except TrackDataError as error:
        raise Flock3DError(f"the DataFrame: {error}") from None


def _clean(files: list[FileRows], file_names: list[str], settings: TrackFile) -> CleanTable:
    """Join the files and run each stage. They are compatible, so the first one's columns speak for all."""
    raw, mapping, _ = files[0]
    report = Report()
    report.interpretations["format"] = f"{raw.format_name}, in {len(files)} files" if files[1:] else raw.format_name
    report.notes += [note for file in files for note in file.raw.notes]

    rows = drop_gaps(pd.concat([file.rows for file in files]), mapping, report)
    times = parse_times(rows, rows.get("id", files_of_rows(rows)), raw, mapping, settings, report)
    rows["t"] = times.values
    rows["id"], id_column = assign_ids(rows, mapping, file_names, report)
    if "id" not in mapping.explicit:
        check_id_column(rows, id_column, _id_candidates(files, rows))
    if not times.counts_frames and "vx" not in rows:  # velocities will be derived from times that may be rounded
        rows["t"] = restore_rounded_times(rows, raw.frame_rate, report)

    rows = rows[rows.columns.intersection([*COLUMNS, *channel_keys(rows)])]
    # Beside frame numbers, a velocity could be per frame or per second.
    if times.counts_frames or settings.columns.vx.lower() == NO_COLUMN:
        rows = rows.drop(columns=list(VELOCITY_ROLES), errors="ignore")
    rows = merge_id_spellings(rows, report)
    rows = drop_duplicate_samples(rows, report, is_gps="lon" in mapping.roles, has_id_column=bool(id_column))
    scaled = scale_positions(rows, mapping.roles, raw.length_unit, settings.scale, times.counts_frames, report)
    _report_unused_columns(mapping, report)
    return CleanTable(
        scaled.rows,
        Units(scaled.unit, times.unit),
        report,
        z_is_up=raw.z_is_up or mapping.z_is_up,
        y_is_down=raw.y_is_down or scaled.unit == "px",
        is_topocentric=scaled.is_topocentric,
        assumes_seconds=times.is_unit_assumed,
        assumes_metres=scaled.is_unit_assumed,
        scene_text=raw.scene_text,
    )


def _located(error: TrackDataError, path: Path, line: int | None) -> Flock3DError:
    where = f"line {line}: " if line else ""
    message = f"{path}: {where}{error}"
    return TrackQuestion(message, where + error.reason) if error.has_options else Flock3DError(message)


def _file_names(paths: list[Path]) -> list[str]:
    """Short, distinct names, for animals that are named after their files."""
    stems = [path.stem for path in paths]
    return stems if len(set(stems)) == len(stems) else [f"{path.parent.name}/{path.name}" for path in paths]


def _check_compatible(file: FileRows, first: FileRows, first_name: str) -> None:
    def conventions(each: FileRows) -> tuple[object, ...]:
        units = {role: column.unit for role, column in each.mapping.roles.items()}
        return units, each.raw.length_unit, each.raw.frame_rate

    if conventions(first) != conventions(file):
        raise TrackDataError(
            f"its columns, units or frame rate are not those of {first_name}; name only files that are alike"
        )
    mappings = (first.mapping, file.mapping)
    heights = {mapping.roles["z"] for mapping in mappings if mapping.roles.get("z") in mapping.heights}
    if len({column.name for column in heights}) > 1:
        raise TrackDataError(
            f"it and {first_name} have the different heights {' and '.join(sorted(map(str, heights)))}",
            "; give --column z=none to measure them as flat",
        )


def _id_candidates(files: list[FileRows], rows: pd.DataFrame) -> dict[Column, pd.Series]:
    unused = [column for file in files for column in file.mapping.unused]
    return {column: rows[candidate_key(column)] for column in unused if candidate_key(column) in rows}


def _report_unused_columns(mapping: ColumnMapping, report: Report) -> None:
    titles = [column.title for column in mapping.unused if column.title]
    if len(titles) > MAX_LISTED_TITLES:
        titles[MAX_LISTED_TITLES:] = ["…"]
    if titles:
        report.interpretations["not used"] = ", ".join(titles)
