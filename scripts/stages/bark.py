"""Bark, as a map that goes once round a limb. Its rows go along the limb."""

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.spatial import KDTree

from flock3d.engine.vectors import smoothstep
from flock3d.graphics.noise import fractal
from scripts.stages.images import Array, Images

SIDE = 1024  # texels


def bark_maps() -> Images:
    """Red is the height of old bark, and green that of young bark. Blue is where lichen grows first."""
    rng = np.random.default_rng(4)
    return {"bark_shape": np.dstack([_furrowed(rng), _young(rng), _lichen(rng)])}


def _furrowed(rng: np.random.Generator) -> Array:
    """Long ridges that fork and rejoin, cracked across into blocks, and flaking."""
    nearest, second, _ = _cells(rng, 150, stretch=6, warp=0.0045)
    ridges = smoothstep(-0.004, 0.03, second - nearest) ** 0.7
    nearest, second, blocks = _cells(rng, 1500, stretch=1.3, warp=0.003)
    cracks = smoothstep(0.005, 0, second - nearest) * smoothstep(-0.6, 0.6, _noise(rng, 1.5, 30))
    nearest, second, flakes = _cells(rng, 5000, stretch=3.5, warp=0.002)
    surface = 0.7 + 0.16 * blocks + 0.14 * flakes - 0.3 * cracks - 0.1 * smoothstep(0.003, 0, second - nearest)
    height: Array = 0.08 + ridges * surface + 0.035 * _noise(rng, 0.9, 40, stretch=2)
    return height


def _young(rng: np.random.Generator) -> Array:
    """Shallow fissures, wrinkles that run round the limb, and raised lenticels."""
    nearest, second, plates = _cells(rng, 170, stretch=5, warp=0.009)
    fissures = smoothstep(0.017, 0, second - nearest) * smoothstep(-0.9, 0.9, _noise(rng, 2, 4))
    wrinkles = _noise(rng, 1.5, 26, stretch=0.18) * smoothstep(-0.4, 1.5, _noise(rng, 2.5, 2, stretch=0.5))
    nearest, _, sizes = _cells(rng, 330, stretch=0.55, warp=0.002)
    lenticels = smoothstep(1, 0.4, nearest / (0.002 + 0.008 * sizes**2))
    roughness = 0.06 * _noise(rng, 1.25, 7, stretch=2) + 0.025 * _noise(rng, 0.9, 50)
    height: Array = 0.5 + 0.08 * plates - 0.24 * fissures + 0.07 * wrinkles + 0.2 * lenticels + roughness
    return height


def _lichen(rng: np.random.Generator) -> Array:
    """Rosettes with lobed, crumbling edges. The field falls away from each, so that a threshold sets their size."""
    nearest, _, sizes = _cells(rng, 26, stretch=1.2, warp=0.012)
    lobes, _, _ = _cells(rng, 2600, stretch=1, warp=0.002)
    field: Array = 0.62 + 0.32 * sizes - 2.6 * nearest - 6 * lobes + 0.07 * _noise(rng, 1.1, 10)
    return gaussian_filter(field, 0.7, mode="wrap")  # type: ignore[no-any-return]


def _noise(rng: np.random.Generator, smoothness: float, features: float, stretch: float = 1.0) -> Array:
    """Of unit variance. Its features are `stretch` times as long along the limb as round it."""
    return fractal(rng, (SIDE, SIDE), smoothness, features, (1, stretch))


def _cells(rng: np.random.Generator, count: int, stretch: float, warp: float) -> tuple[Array, Array, Array]:
    """Tiling Worley noise: the distances to the nearest two points, in girths, and a random number for each cell."""
    size = np.array([1 / stretch, 1])
    points = (np.indices((SIDE, SIDE)) / SIDE).transpose(1, 2, 0) * size
    points += warp * np.dstack([_noise(rng, 1.7, 9) for _ in range(2)])
    distances, cells = KDTree(rng.random((count, 2)) * size, boxsize=size).query(points, 2)
    return distances[..., 0], distances[..., 1], rng.random(count)[cells[..., 0]]
