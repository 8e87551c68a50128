"""Contact shade: how much of the sky the scenery hides from the ground beneath it, as a map."""

from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.geometry.vectors import Rows, Scalars

MAP_SIZE = 96  # texels a side
MARGIN = 1.0  # of the scenery's height, on each side
MAX_TRIANGLES = 6000  # of a mesh; of more, an even sample is taken
CLOSED_OPACITY = 0.5  # of a closed surface, whose back hides nothing that its front does not
BLUR_PER_HEIGHT = 0.55  # a thing's shade is about so wide, as a standard deviation


class Occluders(NamedTuple):
    centers: Rows  # (N, 3) m
    areas: Scalars  # (N,) m²


class ContactShade(NamedTuple):
    visibility: NDArray[np.float32]  # (MAP_SIZE, MAP_SIZE), with rows along z
    corner: Scalars  # (2,) the least x and z, m
    size: float  # m a side


def occluders_of(positions: Rows, faces: NDArray[np.int64], opacity: float) -> Occluders:
    """The area that the triangles show on average, which is half their own."""
    stride = len(faces) // MAX_TRIANGLES | 1
    first, second, third = np.moveaxis(positions[faces[::stride]], 1, 0)
    areas = np.linalg.norm(np.cross(second - first, third - first), axis=1) / 2
    return Occluders((first + second + third) / 3, opacity * stride * areas / 2)


def contact_shade(parts: list[Occluders]) -> ContactShade:
    """Each octave of height is summed into a layer of optical depth, and blurred in proportion to that height."""
    centers, areas = (np.concatenate(columns) for columns in zip(*parts, strict=True))
    x, heights, z = centers.T
    low, high = centers[:, ::2].min(axis=0), centers[:, ::2].max(axis=0)
    size = float((high - low).max() + 2 * MARGIN * max(heights.max(), 0.1))
    corner = (low + high - size) / 2
    texel = size / MAP_SIZE

    octaves = np.log2((BLUR_PER_HEIGHT * heights / texel).clip(1)).round()
    extent = np.column_stack([corner, corner + size])[::-1]
    optical_depth = np.zeros((MAP_SIZE, MAP_SIZE))
    for octave in np.unique(octaves):
        layer, *_ = np.histogram2d(z, x, MAP_SIZE, extent, weights=areas * (octaves == octave) * (heights > 0))
        optical_depth += scipy.ndimage.gaussian_filter(layer / texel**2, 2**octave, mode="constant", truncate=3)
    to_border = np.minimum(np.arange(MAP_SIZE), np.arange(MAP_SIZE)[::-1])
    fade = (to_border / (0.1 * MAP_SIZE)).clip(0, 1)
    return ContactShade(np.exp(-optical_depth * np.outer(fade, fade)).astype(np.float32), corner, size)
