"""Which files a user means, and the reader for each."""

from collections.abc import Mapping
from pathlib import Path

from flock3d.errors import Flock3DError
from flock3d.files import exists, read_text
from flock3d.tracks.columns import layout_of
from flock3d.tracks.headers import find_table
from flock3d.tracks.limits import ENDINGS, MOST_FILES, MOST_MEGABYTES, PLAIN_TEXTS, TABLES, TrackFault

# In a folder of idtracker.ai's, these hold the same tracks.
IDTRACKER = ("trajectories.h5", "trajectories_csv/trajectories.csv", "trajectories.csv", "trajectories.npy")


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
        made = [each for name in IDTRACKER for each in (path / "trajectories" / name, path / name) if exists(each)]
        try:
            inside = made[:1] or sorted(each for each in path.iterdir() if each.name[0] != "." and each.is_file())
        except OSError as error:
            raise Flock3DError(f"cannot read {path}: {error.strerror}") from error
        found = [each for each in inside[: MOST_FILES + 1] if holds_tracks(each)]
        found = [each for each in found if _has_positions(each, chosen)] or found
        if not found:
            raise Flock3DError(
                f"the folder {path} has no tracks: no file in it ends in {', '.join(ENDINGS[:7])} or .txt"
            )
        files, passed = files + found, passed + [each.name for each in inside if each not in found]
    if len(files) > MOST_FILES:
        raise Flock3DError(f"{paths[0]}: tracks may come in up to {MOST_FILES:,} files")
    return list(dict.fromkeys(files)), passed


def _has_positions(path: Path, chosen: Mapping[str, str]) -> bool:
    """Beside tracks there are often other tables, such as notes on the animals. Their titles tell."""
    if path.suffix.lower() not in TABLES:
        return True
    try:
        with path.open(encoding="latin_1") as file:
            head = file.read(100_000).replace("\0", "").lstrip("\xef\xbb\xbf\xff\xfe")
        start = find_table(head, chosen)
        is_untitled = bool(start and not any(start.titles))
        return "scorer" in head[:8] or is_untitled or bool(start and layout_of(start.titles, chosen).has_positions)
    except (OSError, TrackFault):  # reading it will say what is wrong
        return True
