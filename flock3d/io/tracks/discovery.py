"""Finding the files of tracks among the files and folders that a user names."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from flock3d.core.errors import Flock3DError
from flock3d.core.files.jobs import job_scope
from flock3d.core.files.paths import exists
from flock3d.core.files.reading import read_text
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.formats import (
    DELIMITED_SUFFIXES,
    FOLDER_SUFFIXES,
    PLAIN_TEXT_SUFFIXES,
    READABLE_SUFFIXES,
    RECOGNIZED_SUFFIXES,
)
from flock3d.io.tracks.limits import MAX_FILES, MAX_MEGABYTES
from flock3d.io.tracks.parsing.headers import find_header
from flock3d.io.tracks.parsing.roles import ColumnMapping, map_columns

# In a tracker's output folder, the first of these that exists holds all the tracks, and the other files repeat them.
MAIN_FILES = (
    "trajectories.h5",
    "trajectories_csv/trajectories.csv",
    "trajectories.csv",
    "trajectories_tidy.csv",
    "trajectories.npy",
    "tracking.db",
)


class FoundFiles(NamedTuple):
    files: list[Path]
    skipped: list[str]  # the names of a folder's other files


def holds_tracks(path: Path) -> bool:
    """Any folder may. A file is judged by its suffix, except for plain text, which is searched for a table."""
    suffix = path.suffix.lower()
    if not exists(path):
        return suffix in RECOGNIZED_SUFFIXES
    if path.is_dir():
        return True
    if suffix in (*PLAIN_TEXT_SUFFIXES, ".md"):
        return find_header(read_text(path, MAX_MEGABYTES, any_code_page=True), {}) is not None
    return suffix in RECOGNIZED_SUFFIXES


def find_files(paths: list[Path], overrides: Mapping[str, str]) -> FoundFiles:
    """Replace each folder by the files of tracks in it. `overrides` are the columns that the user has named."""
    files: list[Path] = []
    skipped: list[str] = []
    for path in paths:
        if exists(path) and path.is_dir():
            found = _search_folder(path, overrides)
            files += found.files
            skipped += found.skipped
        else:
            files.append(path)
    if len(files) > MAX_FILES:
        raise Flock3DError(f"{paths[0]}: tracks may come in up to {MAX_FILES:,} files")
    return FoundFiles(list(dict.fromkeys(files)), skipped)


def _search_folder(folder: Path, overrides: Mapping[str, str]) -> FoundFiles:
    for name in MAIN_FILES:
        for path in (folder / "trajectories" / name, folder / name):
            if exists(path):
                return FoundFiles([path], [])
    try:
        contents = sorted(path for path in folder.iterdir() if not path.name.startswith(".") and path.is_file())
    except OSError as error:
        raise Flock3DError(f"cannot read {folder}: {error.strerror}") from error
    files = _select_tracks(contents[: MAX_FILES + 1], overrides)
    if not files:
        suffixes = ", ".join(READABLE_SUFFIXES)
        raise Flock3DError(f"the folder {folder} has no tracks: no file in it ends in {suffixes} or .txt")
    return FoundFiles(files, [path.name for path in contents if path not in files])


def _select_tracks(paths: list[Path], overrides: Mapping[str, str]) -> list[Path]:
    """Tracks often lie beside other tables, such as notes on the animals. The column titles tell them apart."""
    suffixes = (*FOLDER_SUFFIXES, *PLAIN_TEXT_SUFFIXES)
    with job_scope():  # a skipped file must not count as an input, or no output could replace it
        candidates = [path for path in paths if path.suffix.lower() in suffixes and holds_tracks(path)]
        tables = [path for path in candidates if path.suffix.lower() in DELIMITED_SUFFIXES]
        mappings = {path: _peek_at_columns(path, overrides) for path in tables}
    track_widths = {len(mapping.columns) for mapping in mappings.values() if mapping and mapping.has_positions}

    def may_be_tracks(mapping: ColumnMapping | None) -> bool:
        if mapping is None or mapping.has_positions:
            return True
        # A table with times that is as wide as the tracks may be one animal's, with a mistyped title.
        return mapping.has_times and len(mapping.columns) in track_widths

    return [path for path in candidates if may_be_tracks(mappings.get(path))] or candidates


def _peek_at_columns(path: Path, overrides: Mapping[str, str]) -> ColumnMapping | None:
    """The roles that a table's titles suggest; None if only a reader can tell."""
    text = read_text(path, MAX_MEGABYTES, any_code_page=True)
    header = find_header(text, overrides)
    if header is None:
        return map_columns([], {})
    is_deeplabcut = "scorer" in text[:8]
    is_trex = "X#" in "".join(header.titles)
    if is_deeplabcut or is_trex or not any(header.titles):
        return None
    try:
        return map_columns(header.titles, overrides)
    except TrackDataError:  # the table lacks a column that the user named
        return None
