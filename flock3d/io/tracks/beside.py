"""Playing a recording beside a simulation, as the second side of its frames."""

from dataclasses import replace

from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import column
from flock3d.io.tracks.loading import load_arrays, period_of
from flock3d.io.tracks.playback.interpolation import birds_at
from flock3d.io.tracks.playback.track_scenes import add_late_species
from flock3d.scene.settings import Compare, Scene
from flock3d.sim.frame import Frame
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.simulation import Simulation


class RecordedSide:
    """The tracks that `compare.tracks` names. They take the flock's world, model and view, and repeat."""

    def __init__(self, scene: Scene) -> None:
        tracks = load_arrays(scene.compare.tracks, period_of(scene.world))
        if tracks.units.time != "s":
            raise Flock3DError("tracks that count frames cannot keep time with a flock; set compare.tracks.frame_rate")
        self._tracks = _at_flocks_height(tracks, scene)

    def __call__(self, frame: Frame) -> Frame:
        """The recording at the time of a simulated frame."""
        tracks = self._tracks
        scene = frame.scene.model_copy(update={"tracks": frame.scene.compare.tracks, "compare": Compare()})
        if not scene.all_species.keys() >= set(tracks.species):
            scene = add_late_species(scene, tracks.species)
        time = frame.time % (tracks.duration or 1)
        birds = birds_at(tracks, time, scene.all_species, frame.world.box, scene.playback.speed)
        return type(frame)(time, birds, scene, frame.world)


class SimulationWithRecording(Simulation):
    def _open_recording(self, scene: Scene) -> RecordedSide:
        return RecordedSide(scene)


def _at_flocks_height(tracks: TrackArrays, scene: Scene) -> TrackArrays:
    """So that one camera suits both. flock3d's own tracks of a closed world are already in their place."""
    if tracks.is_native and scene.world.boundary != "open":
        return tracks
    heights = tracks.positions[1]
    rise = max(scene.world.size[1] / 2 - heights.mean(), -heights.min())
    return replace(tracks, positions=tracks.positions + column((0, rise, 0)))
