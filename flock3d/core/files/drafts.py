"""Drafts: the hidden temporary files and folders in which outputs are built.

A draft's name identifies the machine and the process that made it, so that a later run can remove the drafts of a
process that was killed.
"""

import os
import platform
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from flock3d.core.errors import Flock3DError
from flock3d.core.files.jobs import current_job
from flock3d.core.files.paths import exists

# A process id follows the prefix. It means something only on its own machine, hence the hash of the host name.
DRAFT_PREFIX = f".draft-{zlib.crc32(platform.node().encode()):08x}-"


@contextmanager
def draft_file(destination: Path) -> Iterator[Path]:
    """Yield an empty draft, and delete it afterwards unless it was renamed. Errors name the destination."""
    # A rename cannot cross file systems, so the draft for a symbolic link goes beside the link's target.
    folder = Path(os.path.realpath(destination)).parent if os.path.lexists(destination) else destination.parent
    draft = folder / f"{DRAFT_PREFIX}{os.getpid()}.{destination.name}"
    _remove_stale_drafts(folder)
    try:
        try:
            draft.touch(0o600 if exists(destination) else 0o666)  # private until it gets the old file's mode
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        reason = error.strerror if exists(folder) else f"there is no folder {folder}"
        raise Flock3DError(f"cannot write {destination}: {reason}") from error
    except UnicodeEncodeError as error:
        raise Flock3DError(f"cannot write {destination}: a name or a text in it is not Unicode") from error


def draft_folder(parent: Path, ignore_cleanup_errors: bool = False) -> TemporaryDirectory[str]:
    """A draft for an output that is built from several files."""
    _remove_stale_drafts(parent)
    prefix = f"{DRAFT_PREFIX}{os.getpid()}."
    return TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=ignore_cleanup_errors)


def _remove_stale_drafts(folder: Path) -> None:
    """Remove the drafts of this machine's dead processes. A job searches each folder only once."""
    job = current_job.get()
    if job:
        if folder in job.cleaned_folders:
            return
        job.cleaned_folders.add(folder)
    with suppress(OSError):
        for draft in folder.glob(f"{DRAFT_PREFIX}*"):
            pid = draft.name.removeprefix(DRAFT_PREFIX).partition(".")[0]
            if not pid.isdecimal() or psutil.pid_exists(int(pid)):
                continue
            if draft.is_dir():
                shutil.rmtree(draft)
            else:
                draft.unlink()
