"""Finding the bundled files, and reading and writing users' files."""

import csv
import itertools
import os
import stat
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import charset_normalizer

from flock3d.errors import Flock3DError


def bundled(folder: str) -> Path:
    """The bundled `shaders`, `models` or `scenes`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def user_path(typed: str | os.PathLike[str]) -> Path:
    """With `~` for a home folder. Unlike `Path.expanduser`, it does not raise on an unknown `~name`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, it does not raise on a name that is too long."""
    return os.path.exists(path)  # noqa: PTH110


def version_of(path: Path) -> tuple[int, int] | None:
    """It changes whenever the file does; None while there is no such file."""
    return (status.st_mtime_ns, status.st_size) if exists(path) and (status := path.stat()) else None


def check_readable(path: Path, max_megabytes: float) -> None:
    """A pipe or a device is refused too, since reading one might never end."""
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise Flock3DError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error
    if not stat.S_ISREG(status.st_mode):
        raise Flock3DError(f"cannot read {path}: it is {'a folder' if path.is_dir() else 'not a plain file'}")
    if status.st_size > max_megabytes * 1e6:
        raise Flock3DError(f"{path} is larger than the limit of {max_megabytes:g} MB")


def read_text(path: Path, max_megabytes: float, any_code_page: bool = False) -> str:
    """The text of a user's file. Old code pages cannot be told apart, so they pass only if accents do not matter."""
    check_readable(path, max_megabytes)
    encodings = ["utf_8", "utf_16", "utf_32"] + ["latin_1"] * any_code_page
    try:
        text = charset_normalizer.from_path(path, cp_isolation=encodings, threshold=1.0).best()
    except OSError as error:
        raise Flock3DError(f"cannot read {path}: {error.strerror}") from error
    if text is None:
        raise Flock3DError(f"{path} is not Unicode text; save it with the encoding UTF-8")
    return str(text)


def new_file(ending: str) -> Path:
    """A name in the working folder, with the date and time, that is not yet taken."""
    stem = time.strftime("flock3d-%Y-%m-%d-%H%M%S")
    names = (Path(f"{stem}{f'-{number}' * (number > 1)}{ending}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write to. It replaces `path` only once complete, so a failure damages nothing."""
    if exists(path) and path.is_dir():
        raise Flock3DError(f"cannot write {path}: it is a folder")
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        draft.touch()
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        reason = error.strerror if exists(path.parent) else f"there is no folder {path.parent}"
        raise Flock3DError(f"cannot write {path}: {reason}") from error


@contextmanager
def csv_table(path: Path) -> Iterator[Callable[[Iterable[Iterable[object]]], None]]:
    """Yield a function that appends rows to a new CSV file."""
    with replacing(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        yield csv.writer(file, lineterminator="\n").writerows


def as_text(cell: str) -> str:
    """Users' text for a CSV cell, marked where a spreadsheet would take it for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
