"""Opening files in a session, and the owner of its saver, film exporter and reloaders."""

from functools import partial
from pathlib import Path

from flock3d.app.editing.files.film_export import FilmExporter
from flock3d.app.editing.files.formats import (
    FILE_SETTINGS,
    MODEL_SUFFIXES,
    OPENABLE_SUFFIXES,
    RULES_SUFFIX,
    TRACK_SUFFIXES,
)
from flock3d.app.editing.files.opener import Opener, Read
from flock3d.app.editing.files.reloading import PluginReloader, SceneReloader
from flock3d.app.editing.files.rule_files import RuleFiles
from flock3d.app.editing.files.saving import Saver
from flock3d.app.editing.new_items import changes_to_replace_model, new_mesh
from flock3d.app.editing.session import Session
from flock3d.app.notifications import Lifetime
from flock3d.app.preferences import Preferences
from flock3d.core.files.paths import exists, user_path
from flock3d.io.foreign_files import explain_unknown
from flock3d.scene.files.storage import bundled_scenes
from flock3d.scene.keys import Changes, plain
from flock3d.scene.settings.place import MeshSettings
from flock3d.scene.world.distance_fields import prepare_mesh


class FileActions:
    def __init__(self, session: Session, preferences: Preferences) -> None:
        self._session = session
        self._notifications = session.notifications
        self._preferences = preferences
        self.saver = Saver(session, self._on_saved)
        self.exporter = FilmExporter(session)
        self.models_are_scenery = False  # set by the panel: an opened model becomes a mesh, and not the birds
        self.reveal_model_settings = False  # a request to the panel, which clears it
        self._plugin_reloader = PluginReloader(session)
        self._scene_reloader = SceneReloader(session)
        self.rule_files = RuleFiles(session, self._plugin_reloader)
        self.opener = Opener(session, self.rule_files, self._on_scene_opened)
        self._on_scene_opened()
        self.opener.mention_doubts()

    @property
    def current_file(self) -> Path | None:
        """Where the open scene was last saved, or else the user's scene file that it came from."""
        return self.saver.saved_path or self._scene_reloader.user_file

    def poll(self, seconds: float) -> None:
        """Finish background work and reload saved files. Call this once a frame."""
        self.exporter.poll()
        with self._notifications.catching_errors():
            self._session.loader.poll()
            self.opener.loader.poll()
            if self._session.name != self._scene_reloader.source:  # an undo has changed the scene
                self._on_scene_opened()
            self._scene_reloader.poll(seconds)
        self._plugin_reloader.poll(seconds)

    def open(self, source: str, track_options: Changes | None = None, read: Read | None = None) -> None:
        """Open a bundled scene or any file. Scenes, tracks and texts replace the open scene; other files change it.

        `read` takes the place of `open_scene`, for a source that has options from the command line.
        """
        with self._notifications.catching_errors():
            self._notifications.dismiss()
            path = user_path(source)
            suffix = path.suffix.lower()
            if suffix in MODEL_SUFFIXES:
                use_model = self._add_scenery if self.models_are_scenery else self._use_for_birds
                use_model(str(path.absolute()))
                self._add_recent(source)
            elif suffix in FILE_SETTINGS:
                setting = FILE_SETTINGS[suffix]
                self._session.change({setting.key: str(path.absolute()), **setting.activation})
            elif suffix == RULES_SUFFIX:
                self.rule_files.offer_to_load(path)
            else:
                self.opener.open(source, track_options or {}, read)

    def open_dropped(self, paths: list[str]) -> None:
        """Open the most important of the dropped files, such as a model among its textures. Tracks open together."""
        openable = [path for suffix in OPENABLE_SUFFIXES for path in paths if path.lower().endswith(suffix)]
        openable += [path for path in paths if Path(path).is_dir()]
        if openable:
            first, *others = openable
            suffix = Path(first).suffix
            more_tracks = [path for path in others if suffix in TRACK_SUFFIXES and Path(path).suffix == suffix]
            self.open(first, {"more_files": more_tracks} if more_tracks else None)
        elif paths:
            self._notifications.show_error(explain_unknown(Path(paths[0])))

    def _use_for_birds(self, path: str) -> None:
        session = self._session
        previous_model = plain(session.scene.flock.model)

        def make_scenery_instead() -> None:
            session.change({"flock.model": previous_model})
            self._add_scenery(path)

        def announce() -> None:
            text = f"{Path(path).name} is now the birds' model."
            if self._notifications.current:  # a warning from reading it
                text += f"\n{self._notifications.current.text}"
            self._notifications.show(text, actions={"Make it scenery instead": make_scenery_instead})

        session.change(changes_to_replace_model("flock.model", path), announce)
        self.reveal_model_settings = True

    def _add_scenery(self, path: str) -> None:
        session = self._session

        def add_mesh(_: object) -> None:
            scene = session.edited_scene
            session.edit({"meshes": [*scene.meshes, new_mesh(scene, path)]})
            if not self._notifications.current:
                self._notifications.show("Click the mesh to move, turn or resize it.", Lifetime.TIMED)

        with self._notifications.catching_errors():
            session.loader.start(f"Reading {Path(path).name}", partial(prepare_mesh, MeshSettings(path=path)), add_mesh)

    def _on_scene_opened(self) -> None:
        source = self._session.name
        self._scene_reloader.watch(source)
        self._add_recent(source)

    def _on_saved(self, path: Path) -> None:
        self._preferences.add_recent(path)
        self._scene_reloader.ignore_own_save()

    def _add_recent(self, source: str) -> None:
        if source not in bundled_scenes() and exists(user_path(source)):
            self._preferences.add_recent(user_path(source))
