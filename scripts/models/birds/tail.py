"""The left half of the tail: in flight, fanned and closed."""

import numpy as np

from flock3d.geometry.mesh import normalize_last_axis
from scripts.models.birds import atlas, fans
from scripts.models.birds.anatomy import RUMP_END, SIDES, UNDERTAIL, VENT, Species
from scripts.models.birds.body import perched_loft
from scripts.models.birds.vanes import Vane, feather_vane
from scripts.models.model import Part

PIVOT_Z = -0.1  # the feathers turn about it
CLOSED_SCALE = 0.3  # of the tail's width in flight
FANNED_SCALE = 1.9


def feathered_tail(bird: Species, is_fine: bool) -> list[Part]:
    return [
        tail_part(bird, feather_vane(feather, atlas.TAIL_FEATHERS[side].cell(index, bird.tail.feathers), side, is_fine))
        for index, feather in enumerate(fans.flight_feathers(bird.tail))
        for side in SIDES
    ]


def tail_part(bird: Species, vane: Vane) -> Part:
    x, z = vane.points.T
    y = bird.body[RUMP_END][1] + 0.004 - 0.12 * np.abs(x) + vane.heights
    turned = (x + 1j * (z - PIVOT_Z)) * np.exp(1j * (FANNED_SCALE - 1) * np.arctan2(x, np.maximum(PIVOT_Z - z, 0.1)))
    fanned = np.column_stack([turned.real, y, turned.imag + PIVOT_Z])

    # Closed, it is a shallow roof, with the middle feathers on top.
    body = perched_loft(bird)
    aft = normalize_last_axis(body.centers[RUMP_END] - body.centers[VENT])
    closed_x = CLOSED_SCALE * (x - vane.offsets) + 0.8 * vane.offsets
    closed_y = 0.012 - 0.005 * vane.spans - 0.5 * np.abs(closed_x) + vane.heights
    closed = np.column_stack([closed_x, closed_y, bird.body[UNDERTAIL][0] - z])
    perched = body.centers[UNDERTAIL] + closed @ np.array([(1, 0, 0), np.cross((1, 0, 0), aft), aft])
    return Part(np.column_stack([x, y, z]), vane.uvs, vane.faces, {"tail": 1}, {"perched": perched, "fanned": fanned})
