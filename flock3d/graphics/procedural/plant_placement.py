"""Where the distant plants stand."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.graphics.procedural.plant_atlas import Plant

Plants = NDArray[np.float64]  # (N, 4): x, z and height in m, and the Plant
GroundPoints = NDArray[np.complex128]  # (N,): x + iz, m

CLEAR_RADIUS = 58  # m; only reeds stand nearer to the origin
FIELD_ANGLE = 0.45  # radians; hedges run along the edges of the fields


def place_plants(stage: str) -> NDArray[np.float32]:
    """Rows of x, z, height and Plant, (N, 4), with the farthest from the origin first."""
    rng = np.random.default_rng(8)
    plants = _marsh(rng) if stage == "marsh" else _meadow(rng)
    x, z, _, kinds = plants.T
    radii = np.hypot(x, z)
    is_kept = (radii > CLEAR_RADIUS) | (kinds == Plant.REEDS)
    return np.ascontiguousarray(plants[is_kept][np.argsort(-radii[is_kept])], np.float32)


def _marsh(rng: np.random.Generator) -> Plants:
    woods = _groves(rng, annulus=(520, 1100), count=34, mean_trees=9, spread=38)
    woods[:, 2] *= 1.25
    points = _scatter(rng, annulus=(4, 560), count=2600, power=0.62)
    reeds = _plants(points, rng.uniform(1.9, 2.9, len(points)), Plant.REEDS)
    return np.vstack([woods, reeds])


def _meadow(rng: np.random.Generator) -> Plants:
    hedges = [_hedge(rng, start) for start in _scatter(rng, annulus=(95, 520), count=20)]
    points = _scatter(rng, annulus=(62, 150), count=26)
    bushes = _plants(points, rng.uniform(2.5, 5, len(points)), Plant.BUSH)
    woods = _groves(rng, annulus=(170, 1100), count=60, mean_trees=7, spread=22)
    return np.vstack([woods, *hedges, bushes])


def _groves(
    rng: np.random.Generator, annulus: tuple[float, float], count: int, mean_trees: int, spread: float
) -> Plants:
    centers = _scatter(rng, annulus, count).repeat(rng.integers(1, 2 * mean_trees, count))
    points = centers + spread * rng.normal(size=(len(centers), 2)) @ (1, 1j)
    heights = rng.uniform(9, 17, len(points))
    is_poplar = rng.random(len(points)) < 0.14
    return _plants(points, heights, np.where(is_poplar, Plant.POPLAR, Plant.OAK))


def _hedge(rng: np.random.Generator, start: complex) -> Plants:
    """A straight row of bushes, with a tree here and there."""
    count = int(rng.integers(14, 34))
    direction = np.exp(1j * (FIELD_ANGLE + np.pi / 2 * rng.integers(4)))
    points = start + 3.4 * np.arange(count) * direction
    is_tree = rng.random(count) < 0.09
    heights = rng.uniform(4.5, 6.5, count) * np.where(is_tree, 2, 1)
    return _plants(points, heights, np.where(is_tree, Plant.OAK, Plant.BUSH))


def _scatter(rng: np.random.Generator, annulus: tuple[float, float], count: int, power: float = 1.0) -> GroundPoints:
    """Random points between two radii. A power below 1 moves them outward."""
    inner, outer = annulus
    radii = inner + (outer - inner) * rng.random(count) ** power
    points: GroundPoints = radii * np.exp(2j * np.pi * rng.random(count))
    return points


def _plants(points: GroundPoints, heights: ArrayLike, kinds: ArrayLike) -> Plants:
    return np.column_stack(np.broadcast_arrays(points.real, points.imag, heights, kinds))
