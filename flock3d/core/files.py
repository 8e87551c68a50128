"""Finding the bundled files, and reading and writing users' files."""

import csv
import itertools
import os
import platform
import shutil
import stat
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import charset_normalizer
import psutil

from flock3d.core import sidecars
from flock3d.core.errors import Flock3DError

# How a draft's name begins. The id of a process follows, which means something only on its own machine.
DRAFT = f".draft-{zlib.crc32(platform.node().encode()):08x}-"


@dataclass
class _Job:
    inputs: set[Path]
    failures: list[str] = field(default_factory=list)
    swept: set[Path] = field(default_factory=set)  # folders that have been cleared of stale drafts


_job: ContextVar[_Job | None] = ContextVar("job", default=None)


@contextmanager
def one_job() -> Iterator[set[Path]]:
    """Yields the files that have been read, which cannot be written. An inner job's are forgotten when it ends."""
    outer = _job.get()
    job = _Job(set(outer.inputs) if outer else set())
    token = _job.set(job)
    try:
        yield job.inputs
    finally:
        _job.reset(token)
    if job.failures:
        raise Flock3DError("; ".join(job.failures))


def mark_as_input(path: Path) -> None:
    if job := _job.get():
        job.inputs.add(path)


def bundled(folder: str) -> Path:
    """The bundled `shaders`, `models` or `scenes`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


def is_path(typed: object) -> bool:
    name = os.fspath(typed) if isinstance(typed, os.PathLike) else typed
    return isinstance(name, str) and "\0" not in name


def user_path(typed: str | os.PathLike[str]) -> Path:
    """With `~` for a home folder. Unlike `Path.expanduser`, it does not raise on an unknown `~name`."""
    if not is_path(typed):
        raise Flock3DError(f"{typed!r} is not a file's name")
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
    mark_as_input(path)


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
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def new_file(ending: str) -> Path:
    """A name in the working folder, with the date and time, that is not yet taken."""
    return _free_name(Path(time.strftime("flock3d-%Y-%m-%d-%H%M%S") + ending))


def beside(export: Path) -> Path:
    """Where the scene goes of an export that has no room for it."""
    return export.with_name(f"{export.name}.toml")


def check_writable(path: Path) -> None:
    if not exists(path):
        return
    if not path.is_file():
        raise Flock3DError(f"cannot write {path}: it is {'a folder' if path.is_dir() else 'not a plain file'}")
    job = _job.get()
    if job and any(exists(read) and path.samefile(read) for read in job.inputs):
        raise Flock3DError(f"writing {path} would replace a file that this command reads; give the output another name")


@contextmanager
def replacing(path: Path, scene: str | None = None) -> Iterator[Path]:
    """Yield a draft to write to. It replaces `path` only once complete, so a failure damages nothing.

    The text of a `scene` goes beside it. A link is followed, and a file's mode is kept.
    """
    if scene is not None:
        _check_sidecar(path, scene)
    with _draft_of(path) as draft:
        yield draft
        check_writable(path)  # a model's textures, for one, are not read until they are drawn
        obstacle = _move_into_place(draft, path)
        kept = draft.rename(_free_name(path)) if obstacle else path
    if scene is not None:
        with replacing(beside(kept)) as draft:
            draft.write_text(sidecars.signed(scene, kept), encoding="utf-8")
    if obstacle:
        _fail_at_the_end(f"cannot replace {path} ({obstacle}), so the result is kept as {kept}")


@contextmanager
def csv_table(path: Path, scene: str) -> Iterator[Callable[[Iterable[Iterable[object]]], None]]:
    """Yield a function that appends rows to a new CSV file, which has its scene's text beside it."""
    with replacing(path, scene) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        yield csv.writer(file, lineterminator="\n").writerows


def as_text(cell: str) -> str:
    """Users' text for a CSV cell, marked where a spreadsheet would take it for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def draft_folder(parent: Path, ignore_cleanup_errors: bool = False) -> TemporaryDirectory[str]:
    """A hidden folder for the parts of an output. It is named as a draft is, so that it is cleared as one."""
    _remove_stale_drafts(parent)
    return TemporaryDirectory(prefix=f"{DRAFT}{os.getpid()}.", dir=parent, ignore_cleanup_errors=ignore_cleanup_errors)


def _check_sidecar(export: Path, scene: str) -> None:
    sidecar = beside(export)
    check_writable(sidecar)
    if exists(sidecar) and not sidecars.may_replace(_text_or_nothing(sidecar), scene, export):
        raise Flock3DError(
            f"writing {export} would replace {sidecar}, which is another scene or a sweep's record; "
            "give the output another name, or move that file"
        )


def _text_or_nothing(path: Path) -> str:
    try:
        return path.read_text("utf-8")
    except (OSError, ValueError):
        return ""


def _remove_stale_drafts(folder: Path) -> None:
    """Those of processes of this machine that were killed outright."""
    swept = job.swept if (job := _job.get()) else set()
    if folder in swept:
        return
    swept.add(folder)
    with suppress(OSError):
        for draft in folder.glob(f"{DRAFT}*"):
            pid = draft.name.removeprefix(DRAFT).partition(".")[0]
            if pid.isdecimal() and not psutil.pid_exists(int(pid)):
                shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    check_writable(path)
    # A rename cannot leave its disk, so the draft lies where a link leads.
    folder = Path(os.path.realpath(path)).parent if os.path.lexists(path) else path.parent
    draft = folder / f"{DRAFT}{os.getpid()}.{path.name}"
    _remove_stale_drafts(folder)
    try:
        try:
            draft.touch(0o600 if exists(path) else 0o666)  # private, until it gets the old file's mode
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        reason = error.strerror if exists(folder) else f"there is no folder {folder}"
        raise Flock3DError(f"cannot write {path}: {reason}") from error
    except UnicodeEncodeError as error:
        raise Flock3DError(f"cannot write {path}: a name or a text in it is not Unicode") from error


def _move_into_place(draft: Path, path: Path) -> str | None:
    """Returns what prevented it, such as the lock that a spreadsheet on Windows holds on an open file."""
    with suppress(OSError):  # there is no old file, or the disk has no modes
        shutil.copymode(path, draft)
    try:
        draft.replace(os.path.realpath(path))
    except OSError as error:
        return error.strerror or str(error)
    return None


def _free_name(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    names = itertools.chain([path], numbered)
    return next(name for name in names if not os.path.lexists(name) and not os.path.lexists(beside(name)))


def _fail_at_the_end(message: str) -> None:
    """A job still writes its other files."""
    job = _job.get()
    if job is None:
        raise Flock3DError(message)
    job.failures.append(message)
