"""Noise over the ground, for shaping land."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import map_coordinates

from flock3d.graphics.noise import fractal
from scripts.stages.images import Array

SIDE = 1024
FEATURES = 16  # along a side


@cache
def _lattice(smoothness: float) -> Array:
    return fractal(np.random.default_rng(5), (SIDE, SIDE), smoothness, FEATURES / 2).astype(np.float32)


def noise(x: ArrayLike, z: ArrayLike, size: float, smoothness: float = 3.0) -> Array:
    """Of unit variance, with features about `size` metres wide. It repeats after FEATURES of them."""
    texels_per_metre = SIDE / (FEATURES * size)
    # Each size starts elsewhere in the lattice, so that sizes are independent.
    coordinates = [np.multiply(x, texels_per_metre) + 7.3 * size, np.multiply(z, texels_per_metre) + 3.1 * size]
    values: Array = map_coordinates(_lattice(smoothness), coordinates, order=1, mode="grid-wrap")
    return values


def blend(first: ArrayLike, second: ArrayLike, share: Array) -> Array:
    """Of colours, (..., 3), by a share, (...,)."""
    blended: Array = np.add(first, share[..., None] * np.subtract(second, first))
    return blended


def scatter(rng: np.random.Generator, count: int, near: float, far: float) -> tuple[Array, Array]:
    """The x and z of random points between two radii, as many in each doubling of the distance."""
    radii = near * (far / near) ** rng.random(count)
    azimuths = rng.uniform(0, 2 * np.pi, count)
    return radii * np.sin(azimuths), -radii * np.cos(azimuths)


def tile_grid(width: float, texels: int) -> tuple[Array, Array]:
    """The x and z of each texel of a square tile that is centred on the origin. Rows go along z."""
    x, z = np.meshgrid(*[((np.arange(texels) + 0.5) / texels - 0.5) * width] * 2)
    return x, z
