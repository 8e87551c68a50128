"""Playing tracks. A `Replay` has the same interface as a `Timeline`, so the window takes either."""

import math
import reprlib
from dataclasses import replace

import numpy as np

from flock3d.behaviors.registry import channel_names
from flock3d.behaviors.state_names import COLORINGS
from flock3d.core.declarations import Names
from flock3d.core.errors import Flock3DError
from flock3d.core.setting_types import COORDINATE_RANGE
from flock3d.io.tracks.beside import SimulationWithRecording
from flock3d.io.tracks.history import SceneHistory, pin_keys
from flock3d.io.tracks.loading import arrays_for, period_of
from flock3d.io.tracks.playback.hidden import check_hidden_tracks
from flock3d.io.tracks.playback.interpolation import birds_at
from flock3d.scene.hidden import hidden_at_any_time
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import Event, Scene
from flock3d.scene.world.building import build_world
from flock3d.sim.frame import Frame
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.timeline import Fork, Timeline


class Replay:
    # A replay has no events to edit.
    cues: tuple[Event, ...] = ()
    all_cues = cues

    def __init__(self, scene: Scene, tracks: TrackArrays | None = None) -> None:
        self.tracks = tracks or arrays_for(scene)
        _, limit = COORDINATE_RANGE
        if np.abs(self.tracks.positions).max() > limit:
            raise Flock3DError(
                f"{scene.tracks.file}: the tracks reach further than {limit:,} {self.tracks.units.length} from "
                "their middle, which is too far to draw. They can still be analyzed"
            )
        self._check_coloring(scene)
        # The events of a recorded flight may hide a bird that lived only outside the recording.
        check_hidden_tracks(scene.look.hidden if self.tracks.is_native else hidden_at_any_time(scene), self.tracks)
        self.dt = scene.dt
        self.fork = Fork(0.0)
        self.length = self.end = self.tracks.duration  # s
        self._history = SceneHistory(scene)
        self._world = build_world(scene)  # the latest, which the next one reuses as far as it can
        self._steps = 0
        self._frame: Frame | None = None  # of the current step, once it has been asked for
        has_route = self.tracks.is_birdlike and not self.tracks.is_native
        self._route = np.array([each.mean(axis=1) for each in self.tracks.sampled_positions]) if has_route else None

    @property
    def scene(self) -> Scene:
        """The scene with its events applied up to the current time."""
        return self._history.at(self._time)

    @property
    def frame(self) -> Frame:
        self._frame = self._frame or self.frame_at(self._time)
        return self._frame

    @property
    def colorings(self) -> Names:
        """The choices of `look.color_by`."""
        return tuple(dict.fromkeys((*COLORINGS, *self.tracks.channels)))

    @property
    def memory(self) -> dict[int, int]:
        """Roughly the bytes held, by the identity of their owner: four vectors for each sample, and the channels."""
        channel_bytes = sum(values.nbytes for values in self.tracks.channels.values())
        return {id(self.tracks): 4 * self.tracks.positions.nbytes + channel_bytes}

    def frame_at(self, time: float) -> Frame:
        tracks = self.tracks
        scene = self._history.at(time)
        world = self._world = build_world(scene, self._world)
        all_species = self._history.initial_scene.all_species | scene.all_species
        birds = birds_at(tracks, time, all_species, world.box, scene.playback.speed)
        return Frame(time, birds, scene, world, route=self._route, units=tracks.units, ids_by_name=tracks.ids_by_name)

    def name_of(self, bird_id: int) -> str:
        return self.tracks.names[int(np.searchsorted(self.tracks.ids, bird_id))]

    def step(self, count: int = 1) -> None:
        last_step = math.ceil(self.length / self.dt - 1e-6)
        self._steps = min(max(self._steps + count, 0), last_step)
        self._frame = None

    def step_back(self) -> None:
        self.step(-1)

    def seek(self, time: float) -> None:
        self.step(round(time / self.dt) - self._steps)

    def reset(self) -> None:
        self.seek(0)

    def set(self, changes: Changes) -> None:
        """A change holds from start to end, whatever the events say."""
        before = self._history.initial_scene
        scene = with_changes(pin_keys(before, flatten(changes)), changes)
        self._check_coloring(scene)
        check_hidden_tracks(scene.look.hidden, self.tracks)
        world = build_world(scene, self._world)
        if scene.tracks.file and period_of(scene.world) != period_of(before.world):
            self.tracks = arrays_for(scene)
            self._frame = None
        self._history = SceneHistory(scene)
        self._world = world
        if self._frame:  # keep its birds, so that they need not be uploaded again
            self._frame = replace(self._frame, scene=self.scene, world=build_world(self.scene, self._frame.world))

    def take(self, with_camera_moves: bool) -> Scene:
        """The scene to save. A replay records no camera moves."""
        return self._history.initial_scene

    def _check_coloring(self, scene: Scene) -> None:
        """A loaded rule's state is allowed too, as in a flight in which no bird has it."""
        color_by = scene.look.color_by
        if color_by not in (*self.colorings, *channel_names()):
            raise Flock3DError(
                f"look.color_by = {reprlib.repr(color_by)} is not in these tracks: use {', '.join(self.colorings)}"
            )

    @property
    def _time(self) -> float:
        return min(self._steps * self.dt, self.length)


class _TimelineWithRecording(SimulationWithRecording, Timeline):
    pass


Player = Timeline | Replay


def player_of(scene: Scene) -> Player:
    return Replay(scene) if scene.tracks.file else _TimelineWithRecording(scene)
