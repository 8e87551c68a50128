"""The sun's position at a scene's time of day."""

import numpy as np

from flock3d.scene.settings import Scene

NOON = 12
ELEVATION_BY_HOUR = {NOON: 62, 16: 38, 18: 18, 19.2: 6, 20: 0.8}  # degrees, interpolated linearly
DEGREES_PER_HOUR = 17.0  # of azimuth, from +z at noon toward -x


def sun_angles(scene: Scene) -> tuple[float, float]:
    """The azimuth and elevation, in degrees. On the plain stage it is always noon."""
    look = scene.look
    is_plain = look.stage == "plain" and not scene.text.file
    if look.sun and not is_plain:
        return look.sun
    hour = NOON if is_plain else look.time_of_day
    elevation = np.interp(hour, list(ELEVATION_BY_HOUR), list(ELEVATION_BY_HOUR.values()))
    return 180 + DEGREES_PER_HOUR * (hour - NOON), float(elevation)
