"""Noticing that the open scene file, or a plugin, has been saved."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from flock3d.core.errors import Flock3DError
from flock3d.core.files import version_of
from flock3d.scene.files.storage import locate, read_scene
from flock3d.scene.keys import differences
from flock3d.scene.settings import Scene

LOOKS_EVERY = 0.2  # s


class FileWatcher:
    def __init__(self, path: Path) -> None:
        self.path, self._waited = path, 0.0
        self.catch_up()

    def catch_up(self) -> None:
        """Take the file as it is now, with no changes to report."""
        self._read = self._seen = version_of(self.path)

    def was_saved(self, seconds: float) -> bool:
        """True once for each save. An editor may empty or remove the file on the way, so it takes two looks."""
        self._waited += seconds
        if self._waited < LOOKS_EVERY:
            return False
        self._waited, before, self._seen = 0.0, self._seen, version_of(self.path)
        if self._seen in (None, self._read) or self._seen != before:
            return False
        self._read = self._seen
        return True


class SceneWatcher(FileWatcher):
    def __init__(self, source: str) -> None:
        self._on_disk = Scene()
        super().__init__(locate(source).absolute())

    def catch_up(self) -> None:
        super().catch_up()
        with suppress(Flock3DError):
            self._on_disk = read_scene(self.path).scene

    def poll(self, seconds: float) -> tuple[Scene, dict[str, Any]] | None:
        """The saved scene and its changes since the last that was accepted, or a Flock3DError, once for each save."""
        if not self.was_saved(seconds):
            return None
        scene = read_scene(self.path).scene
        return scene, differences(self._on_disk, scene)

    def accept(self, scene: Scene) -> None:
        self._on_disk = scene
