"""Crossing the seam of a wrapped world, in formats whose players interpolate between frames."""

from flock3d.geometry.vectors import Rows
from flock3d.scene.world.box import Box

# Every jump happens at this fraction of the interval between two frames. It lies outside a 180-degree shutter, and is
# not a round number, which a player at another frame rate could land on.
JUMP_FRACTION = 0.4871


def seam_jumps(before: Rows, after: Rows, box: Box) -> Rows:
    """The part of each displacement that is due to wrapping, (N, 3) m; exactly 0 where no seam is crossed."""
    displacements = (after - before).T
    jumps: Rows = (displacements - box.minimum_image(displacements)).T
    return jumps
