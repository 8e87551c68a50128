"""Saving the settings, a take, or the measures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from flock3d.analysis.curves import curves_writer
from flock3d.app.editing.files.formats import SCENE_SUFFIX
from flock3d.app.editing.session import Session
from flock3d.app.notifications import Lifetime
from flock3d.core.files.paths import exists, timestamped_path, user_path
from flock3d.scene.events.lessons import before_lesson
from flock3d.scene.files.descriptions import true_description
from flock3d.scene.files.storage import save_scene
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.sim.timeline import Fork


class SaveOptions(NamedTuple):
    as_take: bool = False  # otherwise only the settings
    with_camera_moves: bool = True
    description: str | None = None  # in place of the scene's


SETTINGS_ONLY = SaveOptions()


class _LastSave(NamedTuple):
    path: Path
    options: SaveOptions
    opened_scene: Scene
    fork: Fork  # identifies the run


class Saver:
    def __init__(self, session: Session, on_saved: Callable[[Path], None]) -> None:
        self._session = session
        self._on_saved = on_saved
        self._last_save: _LastSave | None = None

    @property
    def saved_path(self) -> Path | None:
        """Where the open scene was last saved."""
        last = self._last_save
        return last.path if last and last.opened_scene is self._session.opened_scene else None

    @property
    def description(self) -> str:
        """What a save would now write, unless it is given another."""
        last = self._last_save
        typed = last.options.description if last and self.saved_path else None
        scene = self._session.scene.model_copy(update={"lesson": self._session.opened_scene.lesson})
        return true_description(scene if typed is None else with_changes(scene, {"description": typed}))

    def save(self, destination: str, options: SaveOptions = SETTINGS_ONLY) -> None:
        """Save as a scene file. If that exists, ask before replacing it."""
        has_suffix = destination.lower().endswith(SCENE_SUFFIX)
        path = user_path(destination if has_suffix else destination + SCENE_SUFFIX)
        with self._session.notifications.catching_errors():
            if exists(path):
                actions = {"Replace it": partial(self._write, path, options)}
                self._session.notifications.show(f"{path.absolute()} already exists.", actions=actions)
            else:
                self._write(path, options)

    def save_again(self) -> bool:
        """Repeat the last save. Returns False if that was of another scene, or a take of another run."""
        session = self._session
        last = self._last_save
        if not last or last.opened_scene is not session.opened_scene:
            return False
        if last.options.as_take and last.fork is not session.runner.timeline.fork:
            return False
        with session.notifications.catching_errors():
            self._write(last.path, last.options)
        return True

    def save_measures(self, suffix: str) -> None:
        """Save the measures in the working folder: as a table for ".csv", and otherwise as a plot."""
        session = self._session
        with session.notifications.catching_errors():
            path = timestamped_path(suffix).absolute()
            table, plot = (path, None) if suffix == ".csv" else (None, path)
            with curves_writer(session.scene, table, plot, session.runner.latest.units) as samples:
                samples += session.measure_log.samples
            session.notifications.show(f"Saved {path}")

    def _write(self, path: Path, options: SaveOptions) -> None:
        session = self._session
        runner = session.runner
        if options.as_take:
            scene = runner.take(options.with_camera_moves)
        else:
            scene = before_lesson(runner.settings(), session.opened_scene)
        if options.description is not None:
            scene = with_changes(scene, {"description": options.description})
        save_scene(with_changes(scene, {"description": true_description(scene)}), path)
        self._last_save = _LastSave(path.absolute(), options, session.opened_scene, runner.timeline.fork)
        session.notifications.show(f"Saved {path.absolute()}", Lifetime.TIMED)
        self._on_saved(path)
