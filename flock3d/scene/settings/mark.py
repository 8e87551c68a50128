"""A mark: where the flock's centre is to be at one moment."""

from flock3d.core.declarations import Vector, setting
from flock3d.core.setting_types import point
from flock3d.scene.settings.shot import Timed

MAX_MARKS = 127  # a formula finds the next in 7 bisections


class Mark(Timed):
    position: Vector = point((0.0, 14.0, 0.0), "Where the flock's centre is then. A flat world ignores its height.")
    radius: float = setting(
        2.0,
        "How far from there the centre may be. If it is further, the run stops with an error.",
        unit="m",
        within=(0.1, 10_000),
        slider=(0.5, 15),
    )
