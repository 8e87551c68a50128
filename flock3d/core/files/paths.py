"""Paths: those of bundled files, those that users type, and names for new files."""

import itertools
import os
import re
import time
from pathlib import Path

from flock3d.core.errors import Flock3DError

FilePath = str | os.PathLike[str]


def bundled_folder(name: str) -> Path:
    """A data folder such as `shaders` or `scenes`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parents[2]
    installed = package / name
    return installed if installed.is_dir() else package.parent / name


def is_path(value: object) -> bool:
    name = os.fspath(value) if isinstance(value, os.PathLike) else value
    return isinstance(name, str) and "\0" not in name


def user_path(typed: FilePath) -> Path:
    """Validate a user's path and expand `~`. Unlike `Path.expanduser`, this does not raise on an unknown `~name`."""
    if not is_path(typed):
        raise Flock3DError(f"{typed!r} is not a file's name")
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, this does not raise on a name that is too long."""
    return os.path.exists(path)  # noqa: PTH110


def file_version(path: Path) -> tuple[int, int] | None:
    """The modification time and size, for detecting an edit; None if the file does not exist."""
    if not exists(path):
        return None
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def sidecar_path(export: Path) -> Path:
    """The scene file that accompanies an export whose format cannot embed the scene."""
    return export.with_name(f"{export.name}.toml")


def unused_path(path: Path) -> Path:
    """The first of `name.ext`, `name-2.ext`, `name-3.ext`… for which neither the file nor its sidecar exists."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    candidates = itertools.chain([path], numbered)
    return next(each for each in candidates if not os.path.lexists(each) and not os.path.lexists(sidecar_path(each)))


def timestamped_path(suffix: str) -> Path:
    """An unused path in the working folder, named after the current date and time."""
    return unused_path(Path(time.strftime("flock3d-%Y-%m-%d-%H%M%S") + suffix))


def split_node_path(value: str) -> tuple[str, str]:
    """The file and the node of "file.glb#Node". A folder's name and a node's may each have a # of their own."""
    match = re.fullmatch(r"(\w+|.*?\.(?:glb|gltf))#(.*)", value, re.IGNORECASE | re.DOTALL)
    return (match[1], match[2]) if match else (value, "")
