"""The plants of the live ground: their shapes, as ribbons, and where each kind grows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.graphics.gl.buffers import interleave

VERTEX_COLUMNS = {"in_point": 3, "in_tangent": 3, "in_half_width": 1, "in_ripeness": 1}


class Ribbon(NamedTuple):
    """For a plant of height 1. It tapers to its last point."""

    points: ArrayLike  # (K, 3)
    half_widths: ArrayLike  # (K - 1,)
    ripeness: ArrayLike  # (K,) or one for all: the most that it turns from the ground's colour to straw


class Plant(NamedTuple):
    """All but the ribbons are uniforms of `shaders/stage/plants.vert`, which describes them."""

    ribbons: tuple[Ribbon, ...]
    tile_size: float
    plant_count: int
    height: float
    distances: tuple[float, float]
    growth_range: tuple[float, float]
    sway: float
    straw_color: tuple[float, float, float]


def _reed(seed: int, has_plume: bool) -> tuple[Ribbon, ...]:
    """A stem, and leaves that stream to one side. A plume is many fine branches, which nod."""
    rng = np.random.default_rng(seed)
    stem = Ribbon([(0, 0, 0), (0.005, 0.5, 0), (0.02, 0.86, 0), (0.05, 0.99, 0)], [0.0022, 0.0018, 0.001], 0.7)
    leaves = []
    for height in np.linspace(0.34, 0.72 if has_plume else 0.9, 4) + rng.normal(0, 0.02, 4):
        base = np.array([0.03 * height**3, height, 0])
        span = np.array([rng.uniform(-0.06, 0.17), rng.uniform(0.03, 0.13), rng.uniform(-0.1, 0.1)])
        leaves.append(Ribbon([base, base + span * (0.4, 0.75, 0.4), base + span], [0.001, 0.0046], 0.8))
    plume = []
    for share in np.linspace(0, 1, 16 * has_plume):
        base = np.array([0.018 + 0.028 * share, 0.85 + 0.125 * share, 0])
        reach = rng.normal((0.034, 0.04 - 0.02 * share, 0), 0.017)
        plume.append(Ribbon([base, base + reach], [0.0019], 3.0))
    return stem, *leaves, *plume


def _umbel() -> tuple[Ribbon, ...]:
    """A stem with a flat head of small flowers, as yarrow has."""
    stem = Ribbon([(0, 0, 0), (0.04, 0.55, 0), (0.06, 1, 0)], [0.003, 0.0025], 0)
    florets = np.random.default_rng(2).normal((0.06, 0.97, 0), (0.03, 0.012, 0.03), (7, 3))
    return stem, *(Ribbon([floret, np.add(floret, (0, 0.014, 0))], [0.008], 6) for floret in florets)


def _dock() -> tuple[Ribbon, ...]:
    """Two stems, with whorls of rusty seeds."""
    rng = np.random.default_rng(3)
    ribbons = []
    for fork, tip in np.array([[(0.02, 0.5, 0), (0.05, 1, 0)], [(-0.02, 0.42, 0.02), (-0.1, 0.8, 0.05)]]):
        ribbons.append(Ribbon([(0, 0, 0), fork, tip], [0.003, 0.0022], 5))
        whorls = np.linspace(fork, tip, 16)[3:] + rng.normal(0, 0.006, (13, 3))
        ribbons += [Ribbon([whorl, whorl + rng.normal((0, 0.035, 0), 0.01)], [0.008], 5) for whorl in whorls]
    return tuple(ribbons)


BLADE = (Ribbon([(0, 0, 0), (0.07, 0.58, 0), (0.38, 1, 0)], [0.0056, 0.0046], [0, 0.1, 0.4]),)
SEED_STALK = (
    Ribbon([(0, 0, 0), (0.03, 0.55, 0), (0.1, 0.9, 0)], [0.001, 0.0008], [0.2, 0.8, 1]),
    Ribbon([(0.085, 0.83, 0), (0.105, 0.9, 0), (0.16, 1, 0)], [0.0003, 0.0022], 1.3),
)
RUSH = (Ribbon([(0, 0, 0), (0.08, 0.6, 0), (0.26, 1, 0)], [0.0034, 0.0028], 3),)
# A far one stands for a tuft, which is solid below and ragged above. Upright lines would look like a barcode.
FAR_REED = (
    Ribbon([(0, 0, 0), (0.03, 0.5, 0), (0.16, 1, 0)], [0.008, 0.003], 0.7),
    Ribbon([(0, 0.1, 0), (-0.3, 0.68, 0.1)], [0.007], 0.7),
    Ribbon([(0, 0, 0), (0.2, 0.45, -0.4)], [0.009], 0.5),
)
FROND = (Ribbon([(0, 0, 0), (0.06, 0.3, 0), (-0.03, 0.6, 0), (0.1, 1, 0)], [0.008, 0.02, 0.018], 4),)
STRAW = (0.28, 0.25, 0.16)  # linear RGB
REED_STRAW = (0.13, 0.10, 0.06)

PLANTS = {
    "meadow": (
        Plant(BLADE, 3.0, 17_500, 0.27, (1e-3, 125.0), (0.08, 0.5), 0.16, STRAW),
        Plant(SEED_STALK, 4.5, 1300, 0.62, (1e-3, 80.0), (0.4, 0.6), 0.07, (0.27, 0.24, 0.16)),
        Plant(RUSH, 4.5, 9000, 0.42, (1e-3, 125.0), (0.7, 0.8), 0.12, (0.035, 0.065, 0.028)),
        Plant(_dock(), 12.0, 200, 0.68, (1e-3, 90.0), (0.6, 0.72), 0.04, (0.06, 0.036, 0.024)),
        Plant(_umbel(), 7.0, 500, 0.42, (1e-3, 70.0), (0.52, 0.66), 0.06, (0.34, 0.36, 0.33)),
    ),
    "marsh": (
        Plant(_reed(1, has_plume=True), 14.0, 1100, 1.85, (8.0, 80.0), (0.44, 0.62), 0.11, (0.2, 0.15, 0.11)),
        Plant(_reed(2, has_plume=False), 14.0, 1500, 1.6, (8.0, 80.0), (0.44, 0.62), 0.1, REED_STRAW),
        Plant(FAR_REED, 30.0, 11_000, 1.5, (30.0, 420.0), (0.46, 0.68), 0.09, REED_STRAW),
    ),
    "sea": (Plant(FROND, 6.0, 1500, 1.1, (1e-3, 60.0), (0.6, 0.68), 0.22, (0.04, 0.11, 0.04)),),
}


def ribbon_mesh(ribbons: tuple[Ribbon, ...]) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """One plant's vertices, with VERTEX_COLUMNS, and the indices of its triangles."""
    vertices: list[NDArray[np.float32]] = []
    indices = []
    for ribbon in ribbons:
        points = np.array(ribbon.points, float)
        rows = interleave(
            points,
            np.gradient(points, axis=0),
            np.append(ribbon.half_widths, 0),
            np.broadcast_to(ribbon.ripeness, len(points)),
        )
        strip = rows.repeat(2, axis=0)[:-1]
        strip[::2, 6] *= -1
        indices.append(sum(map(len, vertices)) + np.add.outer(np.arange(len(strip) - 2), np.arange(3)).ravel())
        vertices.append(strip)
    return np.vstack(vertices), np.concatenate(indices)
