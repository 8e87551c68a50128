"""Where the sun stands."""

import numpy as np

from flock3d.scene.settings import Scene

HOURS = ([12, 16, 18, 19.2, 20], [62, 38, 18, 6, 0.8])  # and its elevation at each, in degrees
TURNS = 17.0  # degrees an hour, from +z at noon toward -x


def sun_of(scene: Scene) -> tuple[float, float]:
    """Its azimuth and elevation. On the plain stage it is always noon."""
    look, is_plain = scene.look, scene.look.stage == "plain" and not scene.text.file
    hour = HOURS[0][0] if is_plain else look.time_of_day
    return (not is_plain and look.sun) or (180 + TURNS * (hour - 12), float(np.interp(hour, *HOURS)))
