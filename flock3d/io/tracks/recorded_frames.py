"""Frames of tracks for measuring. Those of a `Replay` are for drawing: they bridge gaps, and are moved to the stage."""

from dataclasses import replace
from typing import NoReturn

import numpy as np

from flock3d.behaviors.observables import AbsentError
from flock3d.io.tracks.history import SceneHistory
from flock3d.io.tracks.playback.interpolation import interpolate_birds
from flock3d.scene.settings import Scene
from flock3d.scene.world.building import build_world
from flock3d.scene.world.world import World
from flock3d.sim.attack import Attack
from flock3d.sim.frame import Frame
from flock3d.sim.recording.arrays import TrackArrays


class RecordedFrames:
    def __init__(self, scene: Scene, tracks: TrackArrays, frame_type: type[Frame] = Frame) -> None:
        self._history = SceneHistory(scene)
        self._tracks = tracks
        self._frame_type = frame_type
        self._world: World | None = None  # the latest, which the next one reuses as far as it can

    def at(self, time: float) -> Frame:
        """`time` is in s since the first sample. The frame has the file's clock and coordinates, with y up."""
        tracks = self._tracks
        scene = self._history.at(time)
        world = self._world = build_world(scene, self._world)
        _, before, after, fractions = tracks.bracket(np.array([time]), 0)
        species_names = np.array(tracks.species)[tracks.species_indices[tracks.track_indices[before]]]
        birds = {}
        for name, species in scene.all_species.items():
            rows = species_names == name
            drawn = interpolate_birds(tracks, before[rows], after[rows], fractions[rows], time, species, world.box)
            positions, velocities = tracks.interpolate(before[rows], after[rows], fractions[rows], world.box)
            velocities = np.where(tracks.has_velocity[before[rows]], velocities, np.nan)
            birds[name] = replace(drawn, positions=(positions + tracks.origin).T, velocities=velocities.T)
        file_time = float(tracks.file_times(np.array(time)))
        return self._frame_type(
            file_time, birds, scene, world, _UnknownAttacks(), units=tracks.units, ids_by_name=tracks.ids_by_name
        )


class _UnknownAttacks(tuple[Attack, ...]):
    """Tracks hold no strikes, and a count of 0 would be false."""

    def __len__(self) -> NoReturn:
        raise AbsentError("attacks", "record of strikes, as in tracks")

    __iter__ = __len__
