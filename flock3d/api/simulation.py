"""The public `Simulation`, which can also record its tracks."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from numpy.typing import ArrayLike

from flock3d.api.frame import Frame
from flock3d.api.tracks import Tracks
from flock3d.scene.hidden import check_hidden
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame as BaseFrame
from flock3d.sim.simulation import Simulation as BaseSimulation

if TYPE_CHECKING:
    pass


class Simulation(BaseSimulation):
    """A flock in flight. In one release, the same scene and changes give the same bits."""

    _frame_type = Frame

    def __init__(self, scene: Scene, positions: ArrayLike | None = None, velocities: ArrayLike | None = None) -> None:
        """`positions` (m) and `velocities` (m/s), each (N, 3), place the birds and set their count."""
        super().__init__(scene, positions, velocities)
        check_hidden(self._state.initial_scene)

    @property
    def frame(self) -> Frame:
        """A snapshot of this moment, which later steps do not change."""
        return cast(Frame, super().frame)

    def record(self, seconds: float, fps: float | None = None) -> Tracks:
        """Advance by `seconds`, and return the tracks from now to then, sampled at the steps nearest to `fps`.

        The default is the scene's `shot.fps`, or else 30.
        """
        from flock3d.io.exports.base import DEFAULT_FPS
        from flock3d.io.tracks.from_simulation import record_tracks

        if fps is None:
            fps = self.scene.shot.fps or DEFAULT_FPS
        return Tracks(*record_tracks(self, seconds, fps))

    def _open_recording(self, scene: Scene) -> Callable[[BaseFrame], BaseFrame]:
        from flock3d.io.tracks.beside import RecordedSide

        return RecordedSide(scene)
