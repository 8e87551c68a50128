"""The public `Simulation` and `Frame`, which add what needs the floors above `sim`."""

from typing import TYPE_CHECKING

from flock3d.sim import frame, simulation

if TYPE_CHECKING:
    from flock3d.api.tracks import Tracks


class Frame(frame.Frame):
    """A snapshot of one moment. Jupyter shows it as a picture."""

    def _repr_png_(self) -> bytes | None:
        from flock3d.api.pictures import as_png

        return as_png(self)


class Simulation(simulation.Simulation):
    """A flock in flight. In one release, the same scene and changes give the same bits."""

    _frame_type = Frame

    def record(self, seconds: float, fps: float = 30) -> "Tracks":
        """Fly on, and return the tracks from now to then, at the steps nearest to a steady rate."""
        from flock3d.api.tracks import record

        return record(self, seconds, fps)
