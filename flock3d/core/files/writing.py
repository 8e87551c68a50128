"""Atomic writes, which never leave a partial file or overwrite an input."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from flock3d.core.errors import Flock3DError
from flock3d.core.files.drafts import draft_file
from flock3d.core.files.jobs import defer_error, is_input
from flock3d.core.files.paths import exists, sidecar_path, unused_path
from flock3d.core.sidecars import may_replace, sidecar_text


def check_writable(path: Path) -> None:
    """Refuse to replace anything but a regular file, or a file that the current job reads."""
    if not exists(path):
        return
    if not path.is_file():
        raise Flock3DError(f"cannot write {path}: it is {'a folder' if path.is_dir() else 'not a plain file'}")
    if is_input(path):
        raise Flock3DError(f"writing {path} would replace a file that this command reads; give the output another name")


@contextmanager
def atomic_write(path: Path, scene: str | None = None) -> Iterator[Path]:
    """Yield a draft to write to. It replaces `path` only once it is complete, so a failure damages nothing.

    `scene` is the text for the file's sidecar. A symbolic link is followed, and an existing file's mode is kept. If the
    file cannot be replaced, the result is kept under another name and the job fails when it ends.
    """
    if scene is not None:
        _check_sidecar_writable(path, scene)
    check_writable(path)
    with draft_file(path) as draft:
        yield draft
        check_writable(path)  # again, since some inputs, such as a model's textures, are first read while drawing
        failure = _try_replace(path, draft)
        written = draft.rename(unused_path(path)) if failure else path
    if scene is not None:
        with atomic_write(sidecar_path(written)) as draft:
            draft.write_text(sidecar_text(scene, written), encoding="utf-8")
    if failure:
        defer_error(f"cannot replace {path} ({failure}), so the result is kept as {written}")


def _check_sidecar_writable(export: Path, scene: str) -> None:
    sidecar = sidecar_path(export)
    check_writable(sidecar)
    if exists(sidecar) and not may_replace(_text_or_empty(sidecar), scene, export):
        raise Flock3DError(
            f"writing {export} would replace {sidecar}, which is another scene or a sweep's record; "
            "give the output another name, or move that file"
        )


def _text_or_empty(path: Path) -> str:
    try:
        return path.read_text("utf-8")
    except (OSError, ValueError):
        return ""


def _try_replace(path: Path, draft: Path) -> str | None:
    """Move the draft into place, or return why that failed. On Windows, a spreadsheet locks the file that it shows."""
    with suppress(OSError):  # there is no old file, or the file system has no modes
        shutil.copymode(path, draft)
    try:
        draft.replace(os.path.realpath(path))
    except OSError as error:
        return error.strerror or str(error)
    return None
