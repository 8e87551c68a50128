"""Crossing the seam of a wrapped world, in formats whose players interpolate between frames."""

from flock3d.geometry.vectors import Rows
from flock3d.scene.world.box import Box

# The share of the way from one frame to the next at which all jumps are made. It is outside a shutter of 180 degrees,
# and is no round number, on which a player at another frame rate could land.
JUMP_AT = 0.4871


def jumps_between(before: Rows, after: Rows, box: Box) -> Rows:
    """The part of each move that is wrapping, (N, 3) m; exactly 0 for one that crosses no seam."""
    moves = (after - before).T
    jumps: Rows = (moves - box.minimum_image(moves)).T
    return jumps
