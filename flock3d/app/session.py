"""The open scene, and all that keys and buttons can do to it."""

import secrets
from collections.abc import Callable
from functools import partial

from flock3d.app import crowding
from flock3d.app.director import Director
from flock3d.app.monitor import Monitor
from flock3d.app.notices import Notice, Notices
from flock3d.app.placing import new_item
from flock3d.app.runner import Runner
from flock3d.declare import change_of
from flock3d.errors import Flock3DError
from flock3d.formats.models import check_models, may_change_a_model
from flock3d.scene.events import only_view
from flock3d.scene.keys import Changes, differences, flatten, with_changes
from flock3d.scene.pruning import without_lost_rules
from flock3d.scene.settings import Scene, second_scene, with_view
from flock3d.scene.storage import overridden
from flock3d.world.world import build_world

SLOW_FOR = 1.0  # s


class Session:
    def __init__(self, scene: Scene, name: str, in_background: bool = False, notices: Notices | None = None) -> None:
        self.notices = notices or Notices()
        self.monitor, self._in_background = Monitor(in_background), in_background
        self.begin(scene, name)

    def begin(self, scene: Scene, name: str) -> None:
        check_models(scene)
        self.runner, self.opened, self.name, self.director = self._run(scene), scene, name, Director()
        self.tunes_second = False  # the panel changes only the second flock
        self._slow_for, self._crowded_count = 0.0, 0  # s, and the flock size for which ways out were last offered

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

    def change(self, changes: Changes) -> None:
        with self.notices.catching():
            if any(key.endswith(".model.path") for key in flatten(changes)):
                self.notices.current = None  # it may be about the model before
            if any(map(may_change_a_model, flatten(changes))):
                check_models(with_changes(self.scene, changes), with_events=False)
            self.runner.set(changes)

    def tune(self, changes: Changes) -> None:
        """A change from the panel, which may be meant for the second flock alone."""
        if (tuned := self.tuned) is self.scene or only_view(changes) == flatten(changes):
            self.change(changes)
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
        self.tunes_second = not changes
        self.change({"compare": {"enabled": True, "set": changes}, "measures.plots": True})
        self.runner.reset()

    def restore_settings(self, keys: tuple[str, ...], but: tuple[str, ...] = ()) -> None:
        """Put some settings and tables back as the scene was opened."""
        opened = flatten(self.opened.model_dump(mode="json"))
        wanted, unwanted = (tuple(f"{key}." for key in each) for each in (keys, but))
        # What has been added to a named table since is taken out.
        opened |= {key: None for key, value in differences(self.tuned, self.opened).items() if value is None}
        self.tune(
            {key: opened[key] for key in opened if f"{key}.".startswith(wanted) and not f"{key}.".startswith(unwanted)}
        )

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

    def watch_for_crowding(self, seconds: float) -> None:
        """Once for each flock size, offer a way out when too many neighbours have slowed the flock for a while."""
        runner, frame = self.runner, self.runner.latest
        is_slow = not runner.paused and runner.pace < crowding.SLOW * self.scene.playback.speed
        self._slow_for = self._slow_for + seconds if is_slow else 0.0
        count = sum(map(len, frame.species.values()))
        if self._slow_for < SLOW_FOR or count == self._crowded_count or self.notices.current:
            return
        self._slow_for, neighbors = 0.0, crowding.neighbors_each(frame)
        if neighbors < crowding.CROWDED:
            return

        def grow() -> None:
            self.change(crowding.grown_box(frame))
            self.runner.reset()

        offers: dict[str, Callable[[], object]] = {"Grow the box": grow}
        if changes := crowding.nearest_few(self.scene):
            offers[f"Nearest {self.scene.perception.nearest}"] = partial(self.change, changes)
        text = f"Each bird has about {round(neighbors, -2):,} neighbours, which is what makes the flock slow."
        self.notices.current, self._crowded_count = Notice(text, offers=offers), count

    def add(self, table: str) -> None:
        self.tune({table: [*self.tuned.get(table), new_item(self.tuned, table)]})

    def remove(self, table: str, index: int) -> None:
        items = self.tuned.get(table)
        self.tune({table: items[:index] + items[index + 1 :]})

    def restart_with_seed(self, seed: object = None) -> None:
        with self.notices.catching():
            changes = {"seed": secrets.randbelow(1_000_000) if seed is None else seed}
            with_changes(self.scene, changes)
            self.tune(changes)
            self.runner.reset()

    def revise(self, changes: Changes, whole: Scene) -> None:
        """Follow an edit of the scene's file. The flock flies on, unless the edit needs a restart or does not fit."""
        try:
            opened, current = (overridden(scene, changes) for scene in (self.opened, self.scene))
        except Flock3DError:
            opened, current = whole, None
        check_models(opened)
        if current and not any(change_of(Scene, key) in ("restart", "never") for key in changes):
            build_world(current, self.runner.latest.world)  # to refuse it now, and not beside the window
            self.runner.set(changes)
        else:
            self.runner = self._run(
                with_changes(with_view(opened, current or opened), {"playback.paused": self.runner.paused})
            )
        self.opened = opened

    def restart_without_lost_rules(self) -> None:
        """The run's past may name them too, so it cannot fly on. Live changes are kept, as in a reset."""
        opened, current = without_lost_rules(self.opened), without_lost_rules(self.scene)
        scripted = {key for event in opened.events for key in flatten(event.set)}
        live = {key: value for key, value in differences(opened, current).items() if key not in scripted}
        try:
            fresh = with_changes(opened, live)
        except Flock3DError:  # a live change rests on a scripted one
            fresh = current
        self.opened, self.runner = opened, self._run(with_changes(fresh, {"playback.paused": self.runner.paused}))

    def restore(self) -> None:
        """Go back to the scene as it was opened."""
        with self.notices.catching():
            self.notices.current, paused, self.runner = None, self.runner.paused, self._run(self.opened)
            self.runner.paused |= paused

    def _run(self, scene: Scene) -> Runner:
        return Runner(scene, self._in_background, self.notices.show_error)
