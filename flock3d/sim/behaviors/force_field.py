"""The force field: the simple way to avoid solids. It fails head-on, and deflects birds that would have passed."""

import numpy as np

from flock3d.geometry.vectors import length, unit
from flock3d.sim.behaviors.situation import NOBODY_ASKS, Few, Situation

REACH = 8.0  # wingspans from the surface


def repel_from_solids(now: Situation) -> Few | None:
    """Push straight away from each surface, harder the closer it is."""
    if now.scene.avoidance.method != "field" or not len(now.world.solids):
        return None
    reach = REACH * now.limits.wingspan
    flyers, near = now.world.solids.pairs_within(now.flyers.positions, reach)
    if not len(flyers):
        return NOBODY_ASKS
    solids = now.world.solids.take(near)
    offsets = solids.offsets_from_axes(now.flyers.positions.take(flyers, 1))
    pushes = now.limits.max_acceleration * (1 - (length(offsets) - solids.radii) / reach) ** 2 * unit(offsets)
    which, begins = np.unique(flyers, return_index=True)
    return Few(which, np.add.reduceat(pushes, begins, axis=1))
