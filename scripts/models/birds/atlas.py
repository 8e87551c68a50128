"""Where each part of a bird lies in its texture, which is twice as wide as it is high."""

from typing import NamedTuple

import numpy as np

from scripts.models.model import Array

GUTTER = 0.002  # of the atlas's height; it keeps neighbouring regions from bleeding in


class Region(NamedTuple):
    """In heights of the atlas, with v up."""

    left: float
    bottom: float
    width: float
    height: float

    def to_atlas(self, uvs: Array) -> Array:
        """From coordinates of 0 to 1 within it, (N, 2)."""
        in_heights: Array = np.add(self[:2], GUTTER) + uvs * np.subtract(self[2:], 2 * GUTTER)
        return in_heights / (2, 1)

    def texels(self, atlas_height: int) -> tuple[tuple[slice, slice], Array]:
        """Its rows, from the bottom, and its columns; and those texels' coordinates, (rows, columns, 2)."""
        low, high = (np.rint(corner * atlas_height).astype(int) for corner in np.cumsum([self[:2], self[2:]], axis=0))
        centers = np.stack(np.meshgrid(*map(np.arange, low, high)), axis=-1) + 0.5
        uvs = (centers / atlas_height - np.add(self[:2], GUTTER)) / np.subtract(self[2:], 2 * GUTTER)
        return (slice(low[1], high[1]), slice(low[0], high[0])), uvs

    def cell(self, index: int, count: int) -> "Region":
        """One of its columns."""
        return self._replace(left=self.left + index * self.width / count, width=self.width / count)


BODY = Region(0, 0, 1, 1)  # u runs from the bill to the rump, and v round it from the belly's midline
# The pairs are by side. A wing or a tail is painted whole, for the coarser meshes, and also feather by feather.
WINGS = (Region(1, 0.75, 0.5, 0.25), Region(1.5, 0.75, 0.5, 0.25))
TAILS = (Region(1, 0.625, 0.125, 0.125), Region(1.125, 0.625, 0.125, 0.125))
WING_FEATHERS = (Region(1, 0.3125, 0.75, 0.3125), Region(1, 0.125, 0.75, 0.1875))
TAIL_FEATHERS = (Region(1.75, 0.3125, 0.25, 0.3125), Region(1.75, 0.125, 0.25, 0.1875))
COVERTS = Region(1, 0, 1, 0.125)
COVERT_VARIANTS = 8  # in each row of them
EYE = Region(1.25, 0.625, 0.125, 0.125)
MANDIBLES = (Region(1.375, 0.6875, 0.25, 0.0625), Region(1.375, 0.625, 0.25, 0.0625))  # u runs toward the tip
LEG = Region(1.625, 0.6875, 0.375, 0.0625)  # u runs from the thigh to the foot
TOE = Region(1.625, 0.625, 0.375, 0.0625)
