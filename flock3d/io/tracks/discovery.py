"""Which files a user means."""

from collections.abc import Mapping
from pathlib import Path

from flock3d.core.errors import Flock3DError
from flock3d.core.files import exists, one_job, read_text
from flock3d.io.tracks.limits import (
    ENDINGS,
    IN_FOLDERS,
    MOST_FILES,
    MOST_MEGABYTES,
    PLAIN_TEXTS,
    READABLE,
    TABLES,
    TrackFault,
)
from flock3d.io.tracks.parsing.headers import find_table
from flock3d.io.tracks.parsing.roles import Layout, layout_of

# In a tracker's folder, the first of these that is there holds all its tracks, and the others repeat them.
MAIN_FILES = (
    *("trajectories.h5", "trajectories_csv/trajectories.csv", "trajectories.csv", "trajectories_tidy.csv"),
    *("trajectories.npy", "tracking.db"),
)


def holds_tracks(path: Path) -> bool:
    """A text is looked into, since it may as well be prose."""
    if not exists(path) or path.is_dir():
        return exists(path) or path.suffix.lower() in ENDINGS
    if path.suffix.lower() in (*PLAIN_TEXTS, ".md"):
        return find_table(read_text(path, MOST_MEGABYTES, any_code_page=True), {}) is not None
    return path.suffix.lower() in ENDINGS


def files_of(paths: list[Path], chosen: Mapping[str, str]) -> tuple[list[Path], list[str]]:
    """With each folder's files in its place, and the names of those in it that are passed over."""
    files, passed = list[Path](), list[str]()
    for path in paths:
        if not (exists(path) and path.is_dir()):
            files.append(path)
            continue
        made = [each for name in MAIN_FILES for each in (path / "trajectories" / name, path / name) if exists(each)]
        try:
            inside = made[:1] or sorted(each for each in path.iterdir() if each.name[0] != "." and each.is_file())
        except OSError as error:
            raise Flock3DError(f"cannot read {path}: {error.strerror}") from error
        found = made[:1] or _tracks_among(inside[: MOST_FILES + 1], chosen)
        if not found:
            raise Flock3DError(f"the folder {path} has no tracks: no file in it ends in {', '.join(READABLE)} or .txt")
        files, passed = files + found, passed + [each.name for each in inside if each not in found]
    if len(files) > MOST_FILES:
        raise Flock3DError(f"{paths[0]}: tracks may come in up to {MOST_FILES:,} files")
    return list(dict.fromkeys(files)), passed


def _tracks_among(paths: list[Path], chosen: Mapping[str, str]) -> list[Path]:
    """Beside tracks there are often other tables, such as notes on the animals. Their titles tell."""
    with one_job():  # a file that is passed over is no input, so an output may replace it
        found = [each for each in paths if each.suffix.lower() in (*IN_FOLDERS, *PLAIN_TEXTS) and holds_tracks(each)]
        layouts = {each: _layout_of(each, chosen) for each in found if each.suffix.lower() in TABLES}
    widths = {len(layout.columns) for layout in layouts.values() if layout and layout.has_positions}

    def is_about_something_else(layout: Layout | None) -> bool:
        if layout is None or layout.has_positions:
            return False
        # One that has times and is as wide as the tracks may be an animal's, with a wrong title.
        return not (layout.has_times and len(layout.columns) in widths)

    return [each for each in found if not is_about_something_else(layouts.get(each))] or found


def _layout_of(path: Path, chosen: Mapping[str, str]) -> Layout | None:
    """None where only reading it can tell."""
    text = read_text(path, MOST_MEGABYTES, any_code_page=True)
    start = find_table(text, chosen)
    if start is None:
        return layout_of([], {})
    if "scorer" in text[:8] or "X#" in "".join(start.titles) or not any(start.titles):  # DeepLabCut's, or TRex's
        return None
    try:
        return layout_of(start.titles, chosen)
    except TrackFault:  # it lacks a named column
        return None
