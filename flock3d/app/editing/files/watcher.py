"""Polling a file to detect when it is saved."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import file_version
from flock3d.scene.files.storage import locate, read_scene
from flock3d.scene.keys import differences
from flock3d.scene.settings import Scene

POLL_SECONDS = 0.2


class FileWatcher:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seconds_since_poll = 0.0
        self.mark_current()

    def mark_current(self) -> None:
        """Treat the file as unchanged in its present state."""
        self._reported_version = self._polled_version = file_version(self.path)

    def was_saved(self, seconds: float) -> bool:
        """Let time pass, and return True once for each save.

        An editor may empty or remove the file while saving, so a new version must be seen by two polls in a row.
        """
        self._seconds_since_poll += seconds
        if self._seconds_since_poll < POLL_SECONDS:
            return False
        self._seconds_since_poll = 0.0
        version = file_version(self.path)
        is_stable = version == self._polled_version
        self._polled_version = version
        if not is_stable or version in (None, self._reported_version):
            return False
        self._reported_version = version
        return True


class SceneRevision(NamedTuple):
    scene: Scene
    changes: dict[str, Any]  # since the last revision that was accepted


class SceneWatcher(FileWatcher):
    def __init__(self, source: str) -> None:
        self._accepted = Scene()
        super().__init__(locate(source).absolute())

    def mark_current(self) -> None:
        super().mark_current()
        with suppress(Flock3DError):
            self._accepted = read_scene(self.path).scene

    def poll(self, seconds: float) -> SceneRevision | None:
        """Once for each save, return the new revision, or raise a Flock3DError if the file is invalid."""
        if not self.was_saved(seconds):
            return None
        scene = read_scene(self.path).scene
        return SceneRevision(scene, differences(self._accepted, scene))

    def accept(self, revision: SceneRevision) -> None:
        self._accepted = revision.scene
