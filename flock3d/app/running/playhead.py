"""The simulated time that is on screen, and the frames buffered around it."""

from flock3d.scene.settings import VIEW_TABLES, Scene
from flock3d.sim.frame import Frame, interpolate_frames, with_view_of


class Playhead:
    def __init__(self, first: Frame) -> None:
        self.time = 0.0  # simulated s
        self._frames = [first]  # in order of time; the playhead lies between the first two
        self._cache_key: tuple[object, ...] = ()
        self._cached_frame = first

    def frame(self, scene: Scene) -> Frame:
        """The interpolated frame, under the scene's view settings. It is the same object until either changes."""
        ends = self._frames[:2]
        key = (*ends, self.time, *(getattr(scene, table) for table in VIEW_TABLES))
        if key != self._cache_key:
            before, after = ends[0], ends[-1]
            fraction = (self.time - before.time) / max(after.time - before.time, 1e-12)
            self._cached_frame = with_view_of(interpolate_frames(before, after, fraction), scene)
            self._cache_key = key
        return self._cached_frame

    def advance(self, seconds: float) -> None:
        self.time += seconds
        while len(self._frames) > 2 and self._frames[1].time < self.time:
            del self._frames[0]

    def jump_to(self, frame: Frame) -> None:
        self._frames = [frame]
        self.time = frame.time

    def append(self, frame: Frame) -> None:
        self._frames.append(frame)

    def replace_last(self, frame: Frame) -> None:
        self._frames[-1] = frame
