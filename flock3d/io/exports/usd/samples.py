"""Time samples of USD attributes."""

from pxr import Sdf, Usd, UsdGeom

from flock3d.geometry.vectors import Rows
from flock3d.io.exports.seams import JUMP_FRACTION

JUMP_DURATION = 1e-6  # frames


def jump_samples(before: Rows, after: Rows, jumps: Rows, time_code: float) -> dict[float, Rows]:
    """Positions by time code, just before and just after the seam jumps that precede the frame at `time_code`."""
    jump_time = time_code - 1 + JUMP_FRACTION
    at_seam = before + JUMP_FRACTION * (after - before - jumps)
    return {jump_time: at_seam, jump_time + JUMP_DURATION: at_seam + jumps}


class SparseWriter:
    """Takes a value for an attribute at every frame, but stores time samples only where the value changes."""

    def __init__(self) -> None:
        self._last_changes: dict[Sdf.Path, tuple[object, float]] = {}  # each attribute's value, and since when

    def set(self, attribute: Usd.Attribute, value: object, time_code: float) -> None:
        previous, since = self._last_changes.get(attribute.GetPath(), (None, time_code))
        if previous is None:
            attribute.Set(value)
        elif value != previous:
            # Hold the old value until the frame before, or USD would interpolate over the whole interval.
            if since < time_code - 1 or not attribute.GetNumTimeSamples():
                attribute.Set(previous, time_code - 1)
            attribute.Set(value, time_code)
        else:
            return
        self._last_changes[attribute.GetPath()] = (value, time_code)

    def set_visible(self, prim: UsdGeom.Imageable, is_visible: bool, time_code: float) -> None:
        self.set(prim.GetVisibilityAttr(), "inherited" if is_visible else "invisible", time_code)

    def hide_until(self, prim: UsdGeom.Imageable, time_code: float) -> None:
        """A prim exists throughout a shot, so one that appears after the first frame has to start invisible."""
        self.set_visible(prim, time_code == 1, 1)
