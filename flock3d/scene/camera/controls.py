"""How fast a user's input moves the camera, in the window and in the page."""

ORBIT_DEGREES = 200.0  # for a drag as long as the picture is high
FLY_RATE = 0.55  # distances to the target per second
MIN_FLY_SPEED = 3.0  # m/s
