"""The open scene and its run, with undoable changes to them."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from flock3d.app.editing.changes import changes_for_second_flock, needs_restart
from flock3d.app.editing.history import History, UndoEntry
from flock3d.app.editing.loader import Loader
from flock3d.app.editing.recovery import step_error_notification
from flock3d.app.editing.undo_policy import changes_a_count, changes_to_look_as, is_invertible, only_looks, undo_label
from flock3d.app.notifications import Lifetime, Notifications
from flock3d.app.running.measure_log import MeasureLog
from flock3d.app.running.runner import Runner, RunnerSnapshot
from flock3d.core.errors import EventError, Flock3DError, StepError
from flock3d.graphics.director import Director
from flock3d.scene.events.lessons import settings_at
from flock3d.scene.events.schedule import view_changes
from flock3d.scene.file_checks import FILE_KEY_SUFFIXES, check_files, may_name_a_file
from flock3d.scene.keys import Changes, differences, flatten, with_changes
from flock3d.scene.settings import Scene, second_scene
from flock3d.scene.settings.lesson import LessonStep
from flock3d.sim.frame import Frame, sides

NO_STEP = LessonStep()

Callback = Callable[[], object]


@dataclass(frozen=True, eq=False)
class SessionSnapshot:
    """What undo can go back to. It is cheap, since a run is never changed in place."""

    runner: RunnerSnapshot
    opened_scene: Scene
    name: str
    measure_log: MeasureLog
    lesson_step: int
    edits_second: bool

    @cached_property
    def memory(self) -> dict[int, int]:
        return self.runner.head.sim.memory


class Session:
    """The window's document. `commands.py` builds the user's commands on the operations here."""

    has_gpu = False  # a hardware one, on which the gpu engine can run

    # Set whenever a scene is opened.
    runner: Runner
    opened_scene: Scene  # without live changes
    name: str  # a bundled scene's name, or a path
    director: Director
    measure_log: MeasureLog
    lesson_step: int
    edits_second: bool  # of two flocks side by side, the panel changes only the second
    scripting_ease: float | None  # s; while it is set, panel edits become scripted events that ease for this long

    def __init__(
        self, scene: Scene, name: str, in_background: bool = False, notifications: Notifications | None = None
    ) -> None:
        self.notifications = notifications or Notifications()
        self.history: History[SessionSnapshot] = History()
        self.loader = Loader(in_background)
        self._in_background = in_background
        self._undoable_depth = 0
        check_files(scene)
        self._begin(scene, name)

    @property
    def scene(self) -> Scene:
        return self.runner.scene

    @property
    def edited_scene(self) -> Scene:
        """The settings that the panel shows: the second flock's if it edits that one, and otherwise `scene` itself."""
        second = second_scene(self.scene) if self.edits_second else None
        return second or self.scene

    @property
    def edited_side(self) -> int:
        """The index in `sides(frame)` of the flock that the panel edits."""
        return -1 if self.edits_second else 0

    @property
    def edited_frame(self) -> Frame:
        """The latest frame of the flock that the panel edits."""
        return sides(self.runner.latest)[self.edited_side]

    @property
    def is_replay(self) -> bool:
        return bool(self.opened_scene.tracks.file)

    # Opening and restarting

    def open(self, scene: Scene, name: str, on_opened: Callback = lambda: None) -> None:
        """Replace the open scene, once the new one's files have been read."""

        def finish(_: object) -> None:
            with self.undoable("opening a scene"):
                self._begin(scene, name)
            on_opened()

        self.loader.start(f"Opening {Path(name).name}", partial(check_files, scene), finish)

    def restart_from(self, scene: Scene, opened_scene: Scene) -> None:
        """Start a new run. The camera, the plots and a pause by the user carry over."""
        paused = self.runner.paused and not self.runner.auto_resume
        self.runner = self._new_runner(scene)
        self.runner.paused = paused
        self.opened_scene = opened_scene
        self.lesson_step = min(self.lesson_step, max(len(opened_scene.lesson) - 1, 0))

    def _begin(self, scene: Scene, name: str) -> None:
        self.runner = self._new_runner(scene)
        self.opened_scene = scene
        self.name = name
        self.director = Director()
        self.measure_log = MeasureLog(self._in_background)
        self.lesson_step = 0
        self.edits_second = False
        self.scripting_ease = None
        if scene.lesson:
            self.enter_lesson_step(0)

    def _new_runner(self, scene: Scene) -> Runner:
        self._show_step_error(None)
        return Runner(scene, self._in_background, self.notifications.show_error, self._show_step_error)

    def _show_step_error(self, error: StepError | None) -> None:
        if error:
            self.notifications.current = step_error_notification(error, self.scene, self.change, self._drop_event)
        else:
            self.notifications.expire(Lifetime.UNTIL_STEP_SUCCEEDS)

    def _drop_event(self, error: EventError) -> None:
        with self.undoable("dropping the event"):
            self.runner.edit_timeline(lambda timeline: timeline.drop_event(error))

    # Changing settings

    def change(self, changes: Changes, on_applied: Callback = lambda: None, scriptable: bool = False) -> None:
        """Change settings, undoably, or show why not. A change that names a file waits until that has been read.

        A `scriptable` change becomes a scripted event while `scripting_ease` is set.
        """
        changes = flatten(changes)

        def apply() -> None:
            self._apply(changes, scriptable)
            on_applied()

        with self.notifications.catching_errors():
            if any(key.endswith(FILE_KEY_SUFFIXES) for key in changes):
                self.notifications.dismiss()  # it may be a warning about the previous file
            file_keys = [key for key in changes if may_name_a_file(key)]
            if not file_keys:
                apply()
                return
            check = partial(check_files, with_changes(self.scene, changes), with_events=False)
            # Sliders change these on every frame, so they cannot wait for the loader.
            if all(key.startswith("compare") or key.endswith(".size") for key in file_keys):
                check()
                apply()
            else:
                self.loader.start("Reading the file", check, lambda _: apply())

    def edit(self, changes: Changes, scriptable: bool = False) -> None:
        """Change `edited_scene`."""
        edited = self.edited_scene
        if edited is self.scene or view_changes(changes) == flatten(changes):
            self.change(changes, scriptable=scriptable)
            return
        with self.notifications.catching_errors():
            self.change(changes_for_second_flock(self.scene, edited, changes))

    def _apply(self, changes: Changes, scriptable: bool) -> None:
        with_changes(self.scene, changes)  # reject an unknown key before its declaration is looked up
        ease = self.scripting_ease
        if scriptable and ease is not None and not needs_restart(changes) and not self.is_replay:
            with self.undoable("a timed change"):
                self.runner.edit_timeline(lambda timeline: timeline.add_cue(changes, ease))
        elif only_looks(changes):
            self.runner.set(changes)
        else:
            invertible = is_invertible(changes, self.opened_scene, self.runner.is_rewound)
            with self.undoable(undo_label(changes), invertible):
                self.runner.set(changes)

    # Lessons

    @property
    def current_step(self) -> LessonStep:
        """Of the lesson; an empty one without a lesson."""
        lesson = self.opened_scene.lesson
        return lesson[self.lesson_step] if lesson else NO_STEP

    @property
    def lesson_control(self) -> str:
        """The control that the lesson's current step highlights, or "" for none."""
        return self.current_step.control

    def lesson_changes(self, index: int) -> dict[str, Any]:
        """What entering a lesson's step would change."""
        return differences(self.scene, with_changes(self.scene, settings_at(self.opened_scene, index)))

    def enter_lesson_step(self, index: int) -> None:
        step = self.opened_scene.lesson[index]
        changes = self.lesson_changes(index)
        if step.trial and not self.current_step.trial:  # the last run's curves could give the answer away
            self.measure_log = MeasureLog(self._in_background)
        self.lesson_step = index
        self.edits_second = False
        self.runner.set(changes)
        if "playback.paused" in changes | flatten(step.set):
            self.runner.paused = self.scene.playback.paused
        if step.restart:
            self.runner.paused |= step.trial is not None  # or the flock would give away what pupils are to predict
            self.runner.reset()

    # Undo

    @contextmanager
    def undoable(self, label: str, invertible: bool = False) -> Iterator[None]:
        """Make the block one undo entry. When blocks nest, only the outermost makes one.

        An `invertible` block only changes settings, so the inverse change undoes it while the flock flies on.
        Any other block is undone by going back to a snapshot.
        """
        scene_before = self.scene
        history = self.history
        before = history.undo_stack[-1].before if history.is_merging else self.snapshot()
        self._undoable_depth += 1
        try:
            yield
        finally:
            self._undoable_depth -= 1
        if self._undoable_depth:
            return
        if not invertible:
            history.push(UndoEntry(label, before, None))
            return
        inverse = differences(self.scene, scene_before)
        if inverse:
            history.push(UndoEntry(label, before, None if changes_a_count(inverse) else inverse))

    def undo(self) -> None:
        self._announce(self.history.undo(self._revert), "Undone", "There is nothing to undo.")

    def redo(self) -> None:
        self._announce(self.history.redo(self._revert), "Redone", "There is nothing to redo.")

    def clear_history(self) -> None:
        self.history = History()

    def snapshot(self) -> SessionSnapshot:
        return SessionSnapshot(
            self.runner.snapshot(),
            self.opened_scene,
            self.name,
            copy.copy(self.measure_log),
            self.lesson_step,
            self.edits_second,
        )

    def restore(self, snapshot: SessionSnapshot) -> None:
        before = self.scene
        self.runner.restore(snapshot.runner)
        if (snapshot.name, snapshot.lesson_step) == (self.name, self.lesson_step):
            self.runner.set(changes_to_look_as(self.scene, before))
        # The user's pause stays, unless the setting differs, as it can across scenes and a lesson's steps.
        if self.scene.playback.paused != before.playback.paused:
            self.runner.paused = self.scene.playback.paused
        if snapshot.name != self.name:
            self.director = Director()  # cut to the other scene's camera, without a glide
        self.opened_scene = snapshot.opened_scene
        self.name = snapshot.name
        self.measure_log = copy.copy(snapshot.measure_log)
        self.lesson_step = snapshot.lesson_step
        self.edits_second = snapshot.edits_second

    def _revert(self, entry: UndoEntry[SessionSnapshot]) -> UndoEntry[SessionSnapshot]:
        self.loader.cancel()
        now = self.snapshot()
        if entry.inverse is not None:
            discards_later_steps = self.runner.is_rewound and view_changes(entry.inverse) != entry.inverse
            if not discards_later_steps:
                with suppress(Flock3DError):  # the inverse no longer fits the other settings
                    self.runner.set(entry.inverse)
                    return UndoEntry(entry.label, now, differences(self.scene, now.runner.scene))
        self.restore(entry.before)
        return UndoEntry(entry.label, now, None)

    def _announce(self, entry: UndoEntry[SessionSnapshot] | None, verb: str, if_empty: str) -> None:
        text = f"{verb}: {entry.label}" if entry else if_empty
        if entry and entry.inverse is None:
            text += f". The run is back as it was at {self.runner.latest.time:.1f} s."
        self.notifications.show(text, Lifetime.TIMED)
