"""The window and the user's files: opening, dropping, reloading, saving and filming."""

from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from flock3d.analysis.curves import curves_written
from flock3d.app.editing.files.film_export import Recording, Shot
from flock3d.app.editing.files.watcher import FileWatcher, SceneWatcher
from flock3d.app.editing.new_items import another_model, new_mesh
from flock3d.app.editing.session import Session
from flock3d.app.notices import Notice
from flock3d.app.preferences import Preferences
from flock3d.behaviors.plugins import imports_of, load_plugin, loaded_plugins
from flock3d.behaviors.registry import known, lost_since
from flock3d.core.errors import Flock3DError
from flock3d.core.files import beside, exists, new_file, user_path
from flock3d.geometry.models import FORMATS
from flock3d.io.tracks.limits import ENDINGS as TRACKS
from flock3d.io.tracks.limits import PLAIN_TEXTS
from flock3d.io.tracks.loading import Z_SEEMS_UP
from flock3d.io.tracks.opening import TEXTS, is_tracks, open_scene
from flock3d.io.tracks.player import Replay
from flock3d.scene.camera.files import USD
from flock3d.scene.events.lessons import before_lesson
from flock3d.scene.files.storage import bundled_scenes, save_scene
from flock3d.scene.keys import Changes, plain
from flock3d.scene.settings import Scene
from flock3d.scene.world.distance_fields import prepare_mesh
from flock3d.sim.timeline import Fork

# The setting that each of these files goes into, and what else it takes for the birds or the camera to follow it.
DIRECTIONS: dict[tuple[str, ...], tuple[str, Changes]] = {
    (".svg",): ("curve.file", {"curve.weight": 1}),
    (".png", ".jpg", ".jpeg"): ("formation.image", {"formation": {"weight": 1, "text": "", "mesh": ""}}),
    USD: ("camera.file", {"camera": {"mode": "free", "scripted": True}}),
}
OPENED = (".toml", *FORMATS, *TRACKS, *dict.fromkeys(PLAIN_TEXTS + TEXTS), *chain(*DIRECTIONS))


class Saving(NamedTuple):
    as_take: bool = False
    with_camera_moves: bool = True


SETTINGS = Saving()


class _Saved(NamedTuple):
    opened: Scene
    fork: Fork
    path: Path
    saving: Saving


class FileActions:
    def __init__(self, session: Session, preferences: Preferences) -> None:
        self._session, self._notices, self._preferences = session, session.notices, preferences
        self._saved: _Saved | None = None
        self.recording: Recording | None = None
        self.reveals_models = False  # the panel should unfold that section
        self.drops_scenery = False  # a model stands in the world, and does not become the birds
        self._plugin_files: dict[tuple[Path, Path], FileWatcher] = {}  # by plugin, and its own file or an import
        self._watch_plugins()
        self._watch()

    def open(self, source: str, reading: Changes | None = None) -> None:
        """A scene, tracks or a text replaces what is open. A model replaces the birds, or stands in the world."""
        with self._notices.catching():
            self._notices.current = None
            if (path := user_path(source)).suffix.lower() in FORMATS:
                (self._stand if self.drops_scenery else self._fly)(str(path.absolute()))
                self._note(source)
            elif endings := next((each for each in DIRECTIONS if path.suffix.lower() in each), None):
                key, besides = DIRECTIONS[endings]
                self._session.change({key: str(path.absolute()), **besides})
            else:
                with self._notices.gathering():
                    self._session.open(open_scene(source, reading), source, then=self._watch)

    def read_again(self, up: str) -> None:
        """The open tracks, with another axis up."""
        reading = plain(self._session.scene.tracks) | {"up": up}
        self.open(self._session.name, {key: reading[key] for key in reading if key != "file"})

    def drop(self, paths: list[str]) -> None:
        """Of a model and its textures, or the like, the first in `OPENED`. Files of tracks open together."""
        readable = [path for ending in OPENED for path in paths if path.lower().endswith(ending)]
        readable += [path for path in paths if Path(path).is_dir()]
        if readable:
            first, *others = readable
            alike = [path for path in others if Path(path).suffix == Path(first).suffix in (*TRACKS, *PLAIN_TEXTS)]
            self.open(first, {"more_files": alike} if alike else None)
        elif paths:
            self._notices.show_error(Flock3DError(f"{Path(paths[0]).name} is not one of {', '.join(OPENED)}"))

    def poll(self, seconds: float) -> None:
        if self.recording and (outcome := self.recording.outcome()):
            self._notices.current, self.recording = outcome, None
        with self._notices.catching():
            self._session.loading.poll()
            if self._session.name != self._watched:  # by an undo
                self._watch()
            if self._watcher and (saved := self._watcher.poll(seconds)):
                self._notices.current = Notice(f"Reloaded {Path(self._session.name).name}", brief=True)
                self._session.revise(saved[1], saved[0])
                self._watcher.accept(saved[0])
        for (plugin, _), watcher in list(self._plugin_files.items()):
            if watcher.was_saved(seconds):
                with self._notices.catching():
                    self._reload(plugin)

    @property
    def own_file(self) -> Path | None:
        """Where what is open has been saved, or else the user's scene file that it came from."""
        if self._saved and self._saved.opened is self._session.opened:
            return self._saved.path
        return self._watcher.path if self._watcher and self._watched not in bundled_scenes() else None

    def save(self, destination: str, saving: Saving = SETTINGS) -> None:
        path = user_path(destination if destination.lower().endswith(".toml") else destination + ".toml")
        with self._notices.catching():
            if exists(path):
                replace_it = partial(self._write, path, saving)
                self._notices.current = Notice(f"{path.absolute()} already exists.", offers={"Replace it": replace_it})
            else:
                self._write(path, saving)

    def save_again(self) -> bool:
        """Returns whether it could. A take is not saved over one of another run, which would be lost."""
        saved, session = self._saved, self._session
        if not saved or saved.opened is not session.opened:
            return False
        if saved.saving.as_take and saved.fork is not session.runner.timeline.fork:
            return False
        with self._notices.catching():
            self._write(saved.path, saved.saving)
        return True

    def save_measures(self, ending: str) -> None:
        with self._notices.catching():
            path = new_file(ending).absolute()
            table, plot = (path, None) if ending == ".csv" else (None, path)
            with curves_written(self._session.scene, table, plot, self._session.runner.latest.units) as samples:
                samples += self._session.monitor.samples
            self._notices.current = Notice(f"Saved {path}")

    def record(self, shot: Shot) -> None:
        """The take's scene file is left beside the film."""
        if self.recording:
            return
        with self._notices.catching():
            film = new_file(shot.ending).absolute()
            save_scene(self._session.runner.take(shot.with_camera_moves), take := beside(film))
            self.recording = Recording(take, shot, film)

    def _fly(self, path: str) -> None:
        session, before = self._session, plain(self._session.scene.flock.model)

        def stand_it_instead() -> None:
            session.change({"flock.model": before})
            self._stand(path)

        def offer() -> None:
            said = f"\n{self._notices.current.text}" if self._notices.current else ""
            text = f"{Path(path).name} is now the birds.{said}"
            self._notices.current = Notice(text, offers={"Make it scenery instead": stand_it_instead})

        session.change(another_model("flock.model", path), then=offer)
        self.reveals_models = True

    def _stand(self, path: str) -> None:
        session = self._session

        def add() -> None:
            session.tune({"meshes": [*session.tuned.meshes, new_mesh(session.tuned, path)]})
            self._notices.current = self._notices.current or Notice("Click it to move, turn or resize it.", brief=True)

        with self._notices.catching():
            session.loading.start(partial(prepare_mesh, path), add)

    def _write(self, path: Path, saving: Saving) -> None:
        runner, opened = self._session.runner, self._session.opened
        scene = runner.take(saving.with_camera_moves) if saving.as_take else before_lesson(runner.settings(), opened)
        save_scene(scene, path)
        self._saved = _Saved(opened, runner.timeline.fork, path.absolute(), saving)
        self._notices.current = Notice(f"Saved {path.absolute()}", brief=True)
        self._preferences.note_file(path)
        if self._watcher:
            self._watcher.catch_up()

    def _note(self, source: str) -> None:
        if source not in bundled_scenes() and exists(path := user_path(source)):
            self._preferences.note_file(path)

    def _reload(self, plugin: Path) -> None:
        before = known()
        load_plugin(plugin)
        self._watch_plugins()
        if lost := lost_since(before):
            self._notices.current = Notice(f"Reloaded {plugin.name}, and restarted without the old {', '.join(lost)}")
            self._session.restart_without_lost_rules()
        else:
            self._notices.current = Notice(f"Reloaded {plugin.name}", brief=True)
            self._session.runner.set({})  # while paused, the selected bird's arrows answer it

    def _watch_plugins(self) -> None:
        for plugin in loaded_plugins():
            for path in (plugin.path, *imports_of(plugin)):
                self._plugin_files.setdefault((plugin.path, path), FileWatcher(path))

    def _watch(self) -> None:
        self._watched = source = self._session.name
        self._watcher: SceneWatcher | None = None  # it stays so if the file has gone
        self._note(source)
        self._watcher = None if Path(source).suffix.lower() in OPENED[1:] or is_tracks(source) else SceneWatcher(source)
        if isinstance(replay := self._session.runner.timeline, Replay) and replay.tracks.seems_z_up:
            self._notices.current = Notice(Z_SEEMS_UP, offers={"Make z up": lambda: self.read_again("z")})
