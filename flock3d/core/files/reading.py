"""Reading users' files, with a limit on their size."""

import stat
from pathlib import Path

import charset_normalizer

from flock3d.core.errors import Flock3DError
from flock3d.core.files.jobs import mark_as_input


def check_readable(path: Path, max_megabytes: float) -> None:
    """Require a regular file within the limit, and mark it as an input. Reading a pipe or a device might never end."""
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
    """Read a Unicode text file, normalizing its line endings.

    Legacy code pages cannot be told apart. `any_code_page` reads them all as Latin-1, for files in which a wrong accent
    does no harm.
    """
    check_readable(path, max_megabytes)
    encodings = ["utf_8", "utf_16", "utf_32"]
    if any_code_page:
        encodings.append("latin_1")
    try:
        text = charset_normalizer.from_path(path, cp_isolation=encodings, threshold=1.0).best()
    except OSError as error:
        raise Flock3DError(f"cannot read {path}: {error.strerror}") from error
    if text is None:
        raise Flock3DError(f"{path} is not Unicode text; save it with the encoding UTF-8")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
