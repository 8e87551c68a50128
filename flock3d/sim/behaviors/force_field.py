"""The force field: the simple way to avoid solids. It fails head-on, and deflects birds that would have passed."""

import numpy as np

from flock3d.geometry.vectors import Vectors, length, unit
from flock3d.sim.behaviors.situation import Situation

REACH = 8.0  # wingspans from the surface


def repel_from_solids(now: Situation) -> Vectors | None:
    """Push straight away from each surface, harder the closer it is."""
    if now.scene.avoidance.method != "field" or not len(now.world.solids):
        return None
    request = np.zeros_like(now.flyers.positions)
    for solid in now.world.solids:
        offsets = solid.offsets_from_axes(now.flyers.positions)[:, :, 0]
        closeness = np.clip(1 - (length(offsets) - solid.radii) / (REACH * now.limits.wingspan), 0, 1)
        request += now.limits.max_acceleration * closeness**2 * unit(offsets)
    return request
