"""The open scene, and the changes that can be made to it and undone."""

import secrets
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

from flock3d.app.editing.history import History, Step
from flock3d.app.editing.loader import Loading
from flock3d.app.editing.new_items import new_item
from flock3d.app.notices import Notice, Notices
from flock3d.app.running.measure_log import Monitor
from flock3d.app.running.runner import Runner
from flock3d.behaviors.registry import named_ones
from flock3d.core.declarations import change_of
from flock3d.core.errors import EventError, Flock3DError, RuleError, StepError
from flock3d.graphics.director import Director
from flock3d.scene.events.lessons import settings_at
from flock3d.scene.events.schedule import only_view
from flock3d.scene.file_checks import NAMING, check_files, may_name_a_file
from flock3d.scene.files.pruning import without_lost_rules
from flock3d.scene.files.storage import overridden
from flock3d.scene.keys import Changes, differences, flatten, with_changes
from flock3d.scene.settings import Scene, second_scene, with_view
from flock3d.scene.world.world import build_world


class Session:
    opened: Scene
    has_gpu = False  # there is a real one, on which the gpu engine can run

    def __init__(self, scene: Scene, name: str, in_background: bool = False, notices: Notices | None = None) -> None:
        self.notices, self._in_background = notices or Notices(), in_background
        self.history, self.loading = History(self), Loading(in_background)
        check_files(scene)
        self._begin(scene, name)

    @property
    def scene(self) -> Scene:
        return self.runner.scene

    @property
    def tuned(self) -> Scene:
        """The settings that the panel shows."""
        return (self.tunes_second and second_scene(self.scene)) or self.scene

    @property
    def is_replay(self) -> bool:
        return bool(self.opened.tracks.file)

    @property
    def lesson_control(self) -> str:
        """The control that the lesson's step asks for."""
        return self.opened.lesson[self.lesson_step].control if self.opened.lesson else ""

    def undo(self) -> None:
        self._tell("undo", "Undone", self.history.undo())

    def redo(self) -> None:
        self._tell("redo", "Redone", self.history.redo())

    def open(self, scene: Scene, name: str, then: Callable[[], object] = lambda: None) -> None:
        """It takes the place of what is open, once its models have been read."""

        def begin() -> None:
            with self.history.step("opening a scene"):
                self._begin(scene, name)
            then()

        self.loading.start(partial(check_files, scene), begin)

    def change(self, changes: Changes, then: Callable[[], object] = lambda: None, may_be_a_cue: bool = False) -> None:
        """One that may bring a file is made once that has been read."""
        changes = flatten(changes)

        def make() -> None:
            self._cue(changes) if may_be_a_cue and self._makes_a_cue(changes) else self._set(changes)
            then()

        with self.notices.catching():
            if any(key.endswith(NAMING) for key in changes):
                self.notices.current = None  # it may be about the file before
            if keys := list(filter(may_name_a_file, changes)):
                check = partial(check_files, with_changes(self.scene, changes), with_events=False)
                if not all(key.startswith("compare") or key.endswith(".size") for key in keys):
                    self.loading.start(check, make)
                    return
                check()
            make()

    def tune(self, changes: Changes, may_be_a_cue: bool = False) -> None:
        """A change from the panel, which may be meant for the second flock alone."""
        if (tuned := self.tuned) is self.scene or only_view(changes) == flatten(changes):
            self.change(changes, may_be_a_cue=may_be_a_cue)
            return
        with self.notices.catching():
            apart, view = differences(self.scene, with_changes(tuned, changes)), only_view(changes)
            own = {key: apart[key] for key in apart if not key.startswith(("compare", "events")) and key not in view}
            self.change({"compare.set": own, **view})

    def toggle_plots(self) -> None:
        self.change({"measures.plots": not self.scene.measures.plots})

    def toggle_comparison(self) -> None:
        if self.scene.compare.enabled:
            self.change({"compare.enabled": False})
        elif not self.is_replay:
            self.compare_with(self.scene.compare.set)

    def compare_with(self, changes: Changes) -> None:
        """Start again, beside a flock with these changes. With none, the panel is ready to make them."""
        with self.history.step("side by side"):
            self.tunes_second = not changes
            self.change({"compare": {"enabled": True, "set": changes}, "measures.plots": True})
            self.runner.reset()

    def step(self, back: bool = False) -> None:
        self.runner.paused = True
        (self.runner.step_back if back else self.runner.step)()

    def toggle_stop_mode(self) -> None:
        if self.is_replay:
            return
        if self.scene.perching.stop_mode or len(self.runner.frame.world.perches):
            self.change({"perching.stop_mode": not self.scene.perching.stop_mode})
            return

        def plant_and_land() -> None:
            self.add("trees")
            self.change({"perching.stop_mode": True})

        if self.scene.world.flat:
            self.notices.current = Notice("There is nowhere to perch in a flat world.")
        else:
            self.notices.current = Notice(
                "There is nowhere to perch in this scene.", offers={"Add a tree": plant_and_land}
            )

    def add(self, table: str) -> None:
        self.tune({table: [*self.tuned.get(table), new_item(self.tuned, table)]})

    def remove(self, table: str, index: int) -> None:
        items = self.tuned.get(table)
        self.tune({table: items[:index] + items[index + 1 :]})

    def edit_cue(self, index: int, changes: Changes | None) -> None:
        with self.history.step("a cue"):
            self.runner.edit_cue(index, changes)

    def restart(self) -> None:
        with self.history.step("the restart"):
            self.runner.reset()

    def restart_with_seed(self, seed: object = None) -> None:
        with self.notices.catching():
            changes = {"seed": secrets.randbelow(1_000_000) if seed is None else seed}
            with_changes(self.scene, changes)
            with self.history.step("the new seed"):
                self.tune(changes)
                self.runner.reset()

    def turn_lesson(self, steps: int) -> None:
        """A step that only has a new text is nothing to undo, so that its text can ask for an undo."""
        if not 0 <= (index := self.lesson_step + steps) < len(self.opened.lesson):
            return
        with self.notices.catching():
            acts = self.opened.lesson[index].restart or self._changes_for_step(index)
            with self.history.step("the lesson's step") if acts else nullcontext():
                self._enter_lesson_step(index)

    def end_lesson(self) -> None:
        """The flock flies on."""
        with self.history.step("leaving the lesson"):
            self.opened, self.lesson_step = self.opened.model_copy(update={"lesson": ()}), 0

    def revise(self, changes: Changes, whole: Scene) -> None:
        """Follow an edit of the scene's file. The flock flies on, unless the edit needs a restart or does not fit."""
        try:
            opened, current = (overridden(scene, changes) for scene in (self.opened, self.scene))
        except Flock3DError:
            opened, current = whole, None
        check_files(opened)
        with self.history.step("the reload"):
            if current and not any(change_of(Scene, key) in ("restart", "never") for key in changes):
                build_world(current, self.runner.latest.world)  # to refuse it now, and not beside the window
                self.runner.set(changes)
                self.opened = opened
            else:
                self._restart_from(with_view(opened, current or opened), opened)

    def restart_without_lost_rules(self) -> None:
        """The run's past may name them too, so it cannot fly on or be undone. Live changes are kept."""
        opened, current = without_lost_rules(self.opened), without_lost_rules(self.scene)
        scripted = {key for event in opened.events for key in flatten(event.set)}
        live = {key: value for key, value in differences(opened, current).items() if key not in scripted}
        try:
            fresh = with_changes(opened, live)
        except Flock3DError:  # a live change rests on a scripted one
            fresh = current
        self._restart_from(fresh, opened)
        self.history = History(self)

    def restore(self) -> None:
        """Go back to the scene as it was opened, or as the lesson's step has it."""
        with self.notices.catching(), self.history.step("restoring the scene"):
            self.notices.current = None
            self._restart_from(self.opened, self.opened)
            self.runner.paused |= self.opened.playback.paused
            if self.opened.lesson:
                self._enter_lesson_step(self.lesson_step)
                self.runner.reset()

    def _tell(self, to_do: str, done: str, step: Step | None) -> None:
        text = f"{done}: {step.words}" if step else f"There is nothing to {to_do}."
        if step and step.back is None:
            text += f". The run is back as it was at {self.runner.latest.time:.1f} s."
        self.notices.current = Notice(text, brief=True)

    def _begin(self, scene: Scene, name: str) -> None:
        self.runner, self.opened, self.name = self._run(scene), scene, name
        self.director, self.monitor = Director(), Monitor(self._in_background)
        self.cues_over: float | None = None  # s; while it is set, changes in the panel become cues that ease so long
        self.tunes_second = False  # the panel changes only the second flock
        self.lesson_step = 0
        if scene.lesson:
            self._enter_lesson_step(0)

    def _restart_from(self, scene: Scene, opened: Scene) -> None:
        paused = self.runner.paused and not self.runner.goes_on
        self.runner, self.opened = self._run(scene), opened
        self.runner.paused = paused
        self.lesson_step = min(self.lesson_step, max(len(opened.lesson) - 1, 0))

    def _enter_lesson_step(self, index: int) -> None:
        step, changes = self.opened.lesson[index], self._changes_for_step(index)
        self.lesson_step, self.tunes_second = index, False
        self.runner.set(changes)
        if "playback.paused" in changes | flatten(step.set):
            self.runner.paused = self.scene.playback.paused
        if step.restart:
            self.runner.reset()

    def _changes_for_step(self, index: int) -> dict[str, Any]:
        return differences(self.scene, with_changes(self.scene, settings_at(self.opened, index)))

    def _set(self, changes: Changes) -> None:
        with_changes(self.scene, changes)  # an unknown key is refused before its declaration is looked for
        with self.history.changing(changes):
            self.runner.set(changes)

    def _makes_a_cue(self, changes: Changes) -> bool:
        is_live = all(change_of(Scene, key) not in ("restart", "never") for key in changes)
        return self.cues_over is not None and is_live and not self.is_replay

    def _cue(self, changes: Changes) -> None:
        with_changes(self.scene, changes)
        with self.history.step("a cue"):
            self.runner.add_cue(changes, self.cues_over or 0)

    def _run(self, scene: Scene) -> Runner:
        self._tell_of_halt(None)
        return Runner(scene, self._in_background, self.notices.show_error, self._tell_of_halt)

    def _tell_of_halt(self, halt: StepError | None) -> None:
        if halt:
            self.notices.current = Notice(f"Paused: {halt}.", is_error=True, offers=self._ways_on(halt), halts=True)
        elif self.notices.current and self.notices.current.halts:
            self.notices.current = None

    def _ways_on(self, halt: StepError) -> dict[str, Callable[[], object]]:
        def drop_event(error: EventError) -> None:
            with self.history.step("dropping the event"):
                self.runner.drop_event(error)

        if isinstance(halt, EventError):
            return {"Drop the event": partial(drop_event, halt)}
        if isinstance(halt, RuleError):
            switch_off = partial(self.change, {f"behaviors.{halt.rule}.enabled": False})
            return {"Switch the rule off": switch_off} if halt.rule in named_ones() else {}
        return {"Use the default engine": partial(self.change, {"engine": Scene().engine})}
