"""The paths in a scene: absolute once it is loaded, and relative or bare when it is saved."""

import itertools
import re
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import exists, split_node_path, user_path
from flock3d.core.lookup import find_setting
from flock3d.scene.keys import plain
from flock3d.scene.settings import Scene

PathMap = Callable[[str], str]


def map_paths(value: Any, convert: PathMap, key: str = "") -> Any:
    """Copy a scene's plain data with every user's path converted, in events too, and with [] for None."""
    if isinstance(value, dict):
        prefix = f"{key}." if key and not key.endswith(".set") else ""  # the keys in a `set` start from the root
        return {name: map_paths(item, convert, prefix + name) for name, item in value.items()}
    declared = find_setting(Scene, key) if isinstance(value, list | str) else None
    if isinstance(value, list) and declared and (declared.section or declared.meta.is_path):
        return [map_paths(item, convert, key) for item in value]
    if isinstance(value, str) and declared and declared.meta.is_path:
        file = split_node_path(value)[0] if declared.meta.has_node else value
        if _is_users_file(key, file):
            return convert(str(user_path(file.replace("\\", "/")))) + value.removeprefix(file)
    return [] if value is None else value


def _is_users_file(key: str, value: str) -> bool:
    """A bare word names a bundled file, except in the keys that take a folder."""
    takes_folder = key.startswith(("tracks.", "compare.tracks.", "look.plate"))
    return bool(value) and (takes_folder or not re.fullmatch(r"\w+", value))


def named_files(scene: Scene) -> list[str]:
    """The paths of all the user's files that a scene and its events name."""
    files: list[str] = []

    def collect(file: str) -> str:
        files.append(file)
        return file

    map_paths(plain(scene), collect)
    return files


def resolved_from(folder: Path) -> PathMap:
    """For loading: resolve each path against the scene file's folder."""

    def resolve(file: str) -> str:
        # On Windows, merely looking at //host/share would connect to that host.
        drive = PureWindowsPath(file).drive
        if drive.startswith("\\\\") and drive != PureWindowsPath(folder).drive:
            raise Flock3DError(f"{file} is on another machine; copy it beside the scene file")
        return str(folder / file)

    return resolve


def relative_to(folder: Path) -> PathMap:
    """For saving: make the paths inside a folder relative to it, and the others absolute."""

    def shorten(file: str) -> str:
        path = Path(file).absolute()
        return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()

    return shorten


def without_folders() -> PathMap:
    """For publishing: keep only each file's name, with a number if another file has the same one."""
    names: dict[Path, str] = {}

    def bare_name(file: str) -> str:
        path = Path(file).absolute()
        if path not in names:
            name = Path("folder" if exists(path) and path.is_dir() else path.name)
            numbered = (f"{name.stem}-{number}{name.suffix}" for number in itertools.count(2))
            candidates = itertools.chain([name.name], numbered)
            names[path] = next(each for each in candidates if each not in names.values())
        return names[path]

    return bare_name
