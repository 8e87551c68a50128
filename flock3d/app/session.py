"""The open scene, and all that keys and buttons can do to it."""

import secrets

import numpy as np

from flock3d.app.director import Director
from flock3d.app.notices import Notice, Notices
from flock3d.app.recorder import Recording
from flock3d.app.runner import Runner
from flock3d.files import exists, new_file, user_path
from flock3d.formats.models import check_models
from flock3d.geometry.camera import Camera
from flock3d.render.trails import Trails
from flock3d.scene.declaration import Section
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.place import Tree
from flock3d.scene.storage import load_scene
from flock3d.sim.frame import Frame

GOLDEN_ANGLE = 2.39996  # radians; things placed this far apart round a circle never line up


class Session:
    def __init__(self, scene: Scene, name: str, in_background: bool = False) -> None:
        check_models(scene)
        self.notices, self._in_background = Notices(), in_background
        self.runner = self._run(scene)
        self.opened, self.name = scene, name
        self.trails, self._director = Trails(), Director()
        self.recording: Recording | None = None

    @property
    def scene(self) -> Scene:
        return self.runner.scene

    def change(self, changes: Changes) -> None:
        with self.notices.catching():
            if any(".model." in key for key in flatten(changes)):
                check_models(with_changes(self.scene, changes))
            self.runner.set(changes)

    def watch(self, frame: Frame, aspect: float, seconds: float) -> Camera:
        """Let the camera and the trails keep up with a frame, so many seconds after the last."""
        self.trails.observe(frame)
        return self._director.camera(frame, aspect, seconds)

    def restore_settings(self, keys: tuple[str, ...], but: tuple[str, ...] = ()) -> None:
        """Put some settings and tables back as the scene was opened."""
        opened = flatten(self.opened.model_dump(mode="json"))
        self.change(
            {
                key: opened[key]
                for key in opened
                if f"{key}.".startswith(tuple(f"{each}." for each in keys)) and key not in but
            }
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
        items: tuple[Section, ...] = self.scene.get(table)
        size, turn = np.array(self.scene.world.size), GOLDEN_ANGLE * len(items)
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
        self.change({table: [*plain(items), new[table]]})

    def remove(self, table: str, index: int) -> None:
        items = self.scene.get(table)
        self.change({table: items[:index] + items[index + 1 :]})

    def restart_with_seed(self, seed: object = None) -> None:
        with self.notices.catching():
            self.runner.set({"seed": secrets.randbelow(1_000_000) if seed is None else seed})
            self.runner.reset()

    def open(self, source: str) -> None:
        with self.notices.catching():
            scene = load_scene(source)
            check_models(scene)
            self.notices.current = None
            self.runner, self.opened, self.name, self._director = self._run(scene), scene, source, Director()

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

    def _run(self, scene: Scene) -> Runner:
        return Runner(scene, self._in_background, self.notices.show_error)
