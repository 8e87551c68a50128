"""Finding the bundled files, and reading and writing users' files."""

import csv
import itertools
import os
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


def read_text(path: Path, max_megabytes: float) -> str:
    """The text of a user's file. Only Unicode is read, since older code pages cannot be told apart."""
    limit = int(max_megabytes * 1e6)
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Flock3DError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise Flock3DError(f"{path} is larger than the limit of {max_megabytes:g} MB")
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_32"], threshold=1.0).best()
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
def csv_table(path: Path, columns: Iterable[str]) -> Iterator[Callable[[Iterable[Iterable[object]]], None]]:
    """Yield a function that appends rows to a new CSV file."""
    with replacing(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        yield writer.writerows
