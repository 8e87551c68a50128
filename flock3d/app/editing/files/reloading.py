"""Hot reloading of the open scene file and of plugins."""

from pathlib import Path

from flock3d.app.editing.changes import needs_restart
from flock3d.app.editing.files.formats import OPENABLE_SUFFIXES, SCENE_SUFFIX
from flock3d.app.editing.files.watcher import FileWatcher, SceneRevision, SceneWatcher
from flock3d.app.editing.session import Session
from flock3d.app.notifications import Lifetime
from flock3d.behaviors.plugins import imports_of, load_plugin, loaded_plugins
from flock3d.behaviors.registry import registered, removed_since
from flock3d.core.errors import Flock3DError
from flock3d.io.tracks.opening import is_tracks
from flock3d.scene.file_checks import check_files
from flock3d.scene.files.pruning import without_missing_rules
from flock3d.scene.files.storage import bundled_scenes, with_overrides
from flock3d.scene.keys import differences, flatten, with_changes
from flock3d.scene.settings import with_view
from flock3d.scene.world.building import build_world


class SceneReloader:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.source: str | None = None  # the session's name when watching began
        self._watcher: SceneWatcher | None = None

    @property
    def user_file(self) -> Path | None:
        """The watched file, unless it is a bundled scene."""
        return self._watcher.path if self._watcher and self.source not in bundled_scenes() else None

    def watch(self, source: str) -> None:
        """Watch a newly opened source, if it is a scene file. Raises if that file has gone."""
        self.source = source
        self._watcher = None
        suffix = Path(source).suffix.lower()
        is_other_format = suffix != SCENE_SUFFIX and suffix in OPENABLE_SUFFIXES
        if not (is_other_format or is_tracks(source)):
            self._watcher = SceneWatcher(source)

    def ignore_own_save(self) -> None:
        if self._watcher:
            self._watcher.mark_current()

    def poll(self, seconds: float) -> None:
        if not self._watcher:
            return
        revision = self._watcher.poll(seconds)
        if revision:
            self._session.notifications.show(f"Reloaded {Path(self._session.name).name}", Lifetime.TIMED)
            self._apply(revision)
            self._watcher.accept(revision)

    def _apply(self, revision: SceneRevision) -> None:
        """Apply the changed keys to the running flock. Restart if they need that, or conflict with live changes."""
        session = self._session
        try:
            opened = with_overrides(session.opened_scene, revision.changes)
            current = with_overrides(session.scene, revision.changes)
        except Flock3DError:
            opened = revision.scene
            current = None
        check_files(opened)
        with session.undoable("the reload"):
            if current and not needs_restart(revision.changes):
                build_world(current, session.runner.latest.world)  # fail here, rather than later in the worker
                session.runner.set(revision.changes)
                session.opened_scene = opened
            else:
                session.restart_from(with_view(opened, current or opened), opened)


class PluginReloader:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._watchers: dict[tuple[Path, Path], FileWatcher] = {}  # by plugin, and its own file or one it imports
        self._watch_plugins()

    def poll(self, seconds: float) -> None:
        for (plugin, _), watcher in list(self._watchers.items()):
            if watcher.was_saved(seconds):
                with self._session.notifications.catching_errors():
                    self.load(plugin)

    def _watch_plugins(self) -> None:
        for plugin in loaded_plugins():
            for path in (plugin.path, *imports_of(plugin)):
                self._watchers.setdefault((plugin.path, path), FileWatcher(path))

    def load(self, plugin: Path) -> None:
        """Run a plugin, or run it again, and watch it from now on."""
        session = self._session
        verb = "Reloaded" if any(each.path == plugin for each in loaded_plugins()) else "Loaded"
        registry_before = registered()
        load_plugin(plugin)
        self._watch_plugins()
        removed = removed_since(registry_before)
        if removed:
            session.notifications.show(f"{verb} {plugin.name}, and restarted without the old {', '.join(removed)}")
            self._restart_without_removed_rules()
        else:
            session.notifications.show(f"{verb} {plugin.name}", Lifetime.TIMED)
            session.runner.refresh()

    def _restart_without_removed_rules(self) -> None:
        """Restart, keeping live changes. The run's past and the undo history may name those rules, so both go."""
        session = self._session
        opened = without_missing_rules(session.opened_scene)
        current = without_missing_rules(session.scene)
        scripted_keys = {key for event in opened.events for key in flatten(event.set)}
        live_changes = {key: value for key, value in differences(opened, current).items() if key not in scripted_keys}
        try:
            start = with_changes(opened, live_changes)
        except Flock3DError:  # a live change is valid only after a scripted one
            start = current
        session.restart_from(start, opened)
        session.clear_history()
