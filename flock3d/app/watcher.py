"""Noticing that the open scene file has been saved."""

from contextlib import suppress
from typing import Any

from flock3d.errors import Flock3DError
from flock3d.files import version_of
from flock3d.scene.keys import differences
from flock3d.scene.settings import Scene
from flock3d.scene.storage import locate, read_scene

LOOKS_EVERY = 0.2  # s


class Watcher:
    def __init__(self, source: str) -> None:
        self._path, self._waited = locate(source).absolute(), 0.0
        self._on_disk = Scene()
        self.catch_up()

    def catch_up(self) -> None:
        """Take the file as it is now, with no changes to report."""
        self._read = self._seen = version_of(self._path)
        with suppress(Flock3DError):
            self._on_disk = read_scene(self._path).scene

    def poll(self, seconds: float) -> tuple[Scene, dict[str, Any]] | None:
        """The saved scene and its changes since the last that was accepted, or a Flock3DError, once for each save.

        An editor may empty or remove the file on its way to saving it, so it has to stay the same for two looks.
        """
        self._waited += seconds
        if self._waited < LOOKS_EVERY:
            return None
        self._waited, before, self._seen = 0.0, self._seen, version_of(self._path)
        if self._seen in (None, self._read) or self._seen != before:
            return None
        self._read, scene = self._seen, read_scene(self._path).scene
        return scene, differences(self._on_disk, scene)

    def accept(self, scene: Scene) -> None:
        self._on_disk = scene
