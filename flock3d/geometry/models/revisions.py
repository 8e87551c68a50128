"""A cache key for a file together with those that it names, such as a model's buffers and textures."""

from pathlib import Path

from flock3d.core.files import mark_as_input, version_of


class Revision:
    """The same object stands for a file until it, or one that was read for it, changes, comes or goes."""

    def __init__(self, path: Path) -> None:
        self.versions = {path: version_of(path)}

    def depend_on(self, path: Path) -> None:
        self.versions = {path: version_of(path)} | self.versions  # a new dict, since another thread may be reading

    def is_current(self) -> bool:
        return all(version_of(path) == version for path, version in self.versions.items())


_latest: dict[Path, Revision] = {}


def revision_of(path: Path) -> Revision:
    """Its files are marked as inputs, which they are even if a cache spares reading them again."""
    path = path.absolute()
    if path not in _latest or not _latest[path].is_current():
        _latest[path] = Revision(path)
    for each, version in _latest[path].versions.items():
        if version:
            mark_as_input(each)
    return _latest[path]
