"""A cache key for a file together with its dependencies, such as a model's buffers and textures."""

from pathlib import Path

from flock3d.core.files.jobs import mark_as_input
from flock3d.core.files.paths import file_version


class Revision:
    """Compared by identity. A file gets a new revision when it or a dependency changes, appears or disappears."""

    def __init__(self, path: Path) -> None:
        self.versions = {path: file_version(path)}

    def depend_on(self, *paths: Path) -> None:
        # A new dict, since another thread may be reading.
        self.versions = {path: file_version(path) for path in paths} | self.versions

    def is_current(self) -> bool:
        return all(file_version(path) == version for path, version in self.versions.items())


_latest: dict[Path, Revision] = {}


def revision_of(path: Path) -> Revision:
    """The current revision. Its files are marked as inputs here, since a cache hit will not read them again."""
    path = path.absolute()
    if path not in _latest or not _latest[path].is_current():
        _latest[path] = Revision(path)
    for file, version in _latest[path].versions.items():
        if version:
            mark_as_input(file)
    return _latest[path]
