"""The open scene, and all that keys and buttons can do to it."""

import secrets

import numpy as np

from flock3d.analysis.curves import curves_written
from flock3d.app.director import Director
from flock3d.app.monitor import Monitor
from flock3d.app.notices import Notice, Notices
from flock3d.app.recorder import Recording
from flock3d.app.runner import Runner
from flock3d.files import exists, new_file, user_path
from flock3d.formats.models import check_models
from flock3d.replay.opening import open_scene
from flock3d.replay.player import Replay
from flock3d.replay.tracks import Z_SEEMS_UP
from flock3d.scene.declaration import Section
from flock3d.scene.events import only_view
from flock3d.scene.keys import Changes, differences, flatten, plain, with_changes
from flock3d.scene.settings import Scene, second_scene
from flock3d.scene.settings.place import Tree

GOLDEN_ANGLE = 2.39996  # radians; things placed this far apart round a circle never line up


class Session:
    def __init__(self, scene: Scene, name: str, in_background: bool = False) -> None:
        check_models(scene)
        self.notices, self._in_background = Notices(), in_background
        self.runner = self._run(scene)
        self.opened, self.name = scene, name
        self.director, self.monitor = Director(), Monitor(in_background)
        self.tunes_second = False  # the panel changes only the second flock
        self.recording: Recording | None = None
        self._offer_z_up()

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
            if any(".model." in key or key.startswith("compare") for key in flatten(changes)):
                check_models(with_changes(self.scene, changes))
            self.runner.set(changes)

    def tune(self, changes: Changes) -> None:
        """A change from the panel, which may be meant for the second flock alone."""
        if (tuned := self.tuned) is self.scene or only_view(changes):
            self.change(changes)
            return
        with self.notices.catching():
            apart = differences(self.scene, with_changes(tuned, changes))
            self.change(
                {"compare.set": {key: apart[key] for key in apart if not key.startswith(("compare", "events"))}}
            )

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

    def save_measures(self, ending: str) -> None:
        path = new_file(ending).absolute()
        with self.notices.catching():
            with curves_written(self.scene, *((path, None) if ending == ".csv" else (None, path))) as samples:
                samples += self.monitor.samples
            self.notices.current = Notice(f"Saved {path}")

    def restore_settings(self, keys: tuple[str, ...], but: tuple[str, ...] = ()) -> None:
        """Put some settings and tables back as the scene was opened."""
        opened = flatten(self.opened.model_dump(mode="json"))
        wanted, unwanted = (tuple(f"{key}." for key in each) for each in (keys, but))
        self.tune(
            {key: opened[key] for key in opened if f"{key}.".startswith(wanted) and not f"{key}.".startswith(unwanted)}
        )

    def step(self, back: bool = False) -> None:
        self.runner.paused = True
        (self.runner.step_back if back else self.runner.step)()

    def record(self) -> None:
        """Film the take from its start to the end of the timeline. Its scene file is left beside the film."""
        if self.recording:
            return
        with self.notices.catching():
            film = new_file(".mp4").absolute()
            self.runner.save_take(take := film.with_name(f"{film.name}.toml"))
            self.recording = Recording(take, self.runner.timeline.end, film)
            self.notices.current = Notice(f"Filming {self.runner.timeline.end:.1f} s into {film}. Carry on meanwhile.")

    def check_recording(self) -> None:
        if self.recording and (outcome := self.recording.outcome()):
            self.notices.current, self.recording = outcome, None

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
                "There is nowhere to perch in this scene.", False, "Add a tree", plant_and_land
            )

    def add(self, table: str) -> None:
        """Add an item to a list of tables, sized for the box and away from those already there."""
        items: tuple[Section, ...] = self.tuned.get(table)
        size, turn = np.array(self.tuned.world.size), GOLDEN_ANGLE * len(items)
        spot = (0.25 * size * (np.cos(turn), 0, np.sin(turn)) * bool(items)).round(1)
        half_pole, height = size * (0.2, 0, 0), np.array([0, round(0.3 * size[1], 1), 0])
        new: dict[str, Changes] = {
            "trees": {"position": spot, "height": min(max(size[1] / 2, 0.5), Tree().height), "seed": len(items) + 1},
            "poles": {"start": spot + height - half_pole, "end": spot + height + half_pole},
            "obstacles": {
                "center": spot + size * (0, 0.5, 0),
                "radius": max(round(size[0] / 18, 1), 0.01),
                "height": size[1],
            },
        }
        self.tune({table: [*plain(items), new[table]]})

    def remove(self, table: str, index: int) -> None:
        items = self.tuned.get(table)
        self.tune({table: items[:index] + items[index + 1 :]})

    def restart_with_seed(self, seed: object = None) -> None:
        with self.notices.catching():
            changes = {"seed": secrets.randbelow(1_000_000) if seed is None else seed}
            with_changes(self.scene, changes)
            self.tune(changes)
            self.runner.reset()

    def open(self, source: str, up: str | None = None) -> None:
        with self.notices.catching():
            self.notices.current = None
            check_models(scene := open_scene(source, up))
            self.runner, self.opened, self.name, self.director = self._run(scene), scene, source, Director()
            self._offer_z_up()

    def restore(self) -> None:
        """Go back to the scene as it was opened."""
        with self.notices.catching():
            self.notices.current, paused, self.runner = None, self.runner.paused, self._run(self.opened)
            self.runner.paused |= paused

    def save(self, destination: str, as_take: bool = False) -> None:
        path = user_path(destination if destination.lower().endswith(".toml") else destination + ".toml")

        def write() -> None:
            (self.runner.save_take if as_take else self.runner.save_scene)(path)
            self.notices.current = Notice(f"Saved {path.absolute()}")

        with self.notices.catching():
            if exists(path):
                self.notices.current = Notice(f"{path.absolute()} already exists.", False, "Replace it", write)
            else:
                write()

    def _offer_z_up(self) -> None:
        if isinstance(replay := self.runner.timeline, Replay) and replay.tracks.seems_z_up:
            self.notices.current = Notice(Z_SEEMS_UP, False, "Make z up", lambda: self.open(self.name, "z"))

    def _run(self, scene: Scene) -> Runner:
        return Runner(scene, self._in_background, self.notices.show_error)
