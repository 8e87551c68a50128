"""Horizon mapping (Max 1988): how high the land and its trees rise around each point, which shadows it from any sun."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from flock3d.graphics.stage.panorama import FIRST_HORIZON_AZIMUTH, HORIZON_AZIMUTHS
from scripts.stages.images import Array

THREADS = 2  # each takes about a gigabyte
SIDE = 5120  # cells
HALF_WIDTH = 27_000.0  # m
FINE_RADIUS = 350.0  # m; the cells are about 0.7 m wide within it, and grow in proportion beyond
STEPS = np.array([*np.arange(3, 24, 4), *np.geomspace(28, 420, 24), *np.geomspace(520, 5000, 9)])  # m along the ground
MAX_WARPED = np.arcsinh(HALF_WIDTH / FINE_RADIUS)


class HeightMap:
    """The top of the ground and of all that grows on it, on a grid that is finest near the origin."""

    def __init__(self, height_at: Callable[[Array, Array], Array]) -> None:
        self._lock = Lock()
        centers = FINE_RADIUS * np.sinh(MAX_WARPED * ((np.arange(SIDE) + 0.5) * 2 / SIDE - 1))
        self._heights = np.concatenate([height_at(np.full(SIDE, x), centers) for x in centers]).astype(np.float32)

    def raise_to(self, points: Array) -> None:
        cells = self._cells(points[:, 0], points[:, 2])
        with self._lock:
            np.maximum.at(self._heights, cells, points[:, 1].astype(np.float32))

    def at(self, x: Array, z: Array) -> Array:
        return self._heights.take(self._cells(x, z))

    @staticmethod
    def _cells(x: Array, z: Array) -> NDArray[np.int32]:
        scale = float(SIDE / 2 / MAX_WARPED)
        rows, columns = ((np.arcsinh(along / FINE_RADIUS) * scale + SIDE / 2).clip(0, SIDE - 1) for along in (x, z))
        cells: NDArray[np.int32] = rows.astype(np.int32) * SIDE + columns.astype(np.int32)
        return cells


def horizon_sines(height_map: HeightMap, positions: Array, is_land: NDArray[np.bool_]) -> Array:
    """The sine of the horizon's elevation, (rows, columns, HORIZON_AZIMUTHS), from positions, (rows, columns, 3)."""
    x, y, z = positions[is_land].T.astype(np.float32)
    # Far cells are wide, and a point must not be shadowed by its own.
    cell_widths = np.hypot(np.hypot(x, z), FINE_RADIUS) * float(2 * MAX_WARPED / SIDE)
    y = y + 0.2 + 0.15 * cell_widths

    def toward(azimuth: float) -> Array:
        toward_x, toward_z = float(np.sin(azimuth)), float(-np.cos(azimuth))
        slopes = np.zeros_like(x)
        for step in STEPS.tolist():
            reach = step + cell_widths
            np.maximum(slopes, (height_map.at(x + reach * toward_x, z + reach * toward_z) - y) / reach, out=slopes)
        sines: Array = slopes / np.hypot(slopes, 1)
        return sines

    sines = np.zeros((*is_land.shape, HORIZON_AZIMUTHS), np.float32)
    azimuths = FIRST_HORIZON_AZIMUTH + np.linspace(0, 2 * np.pi, HORIZON_AZIMUTHS, endpoint=False)
    with ThreadPoolExecutor(THREADS) as pool:
        sines[is_land] = np.column_stack([*pool.map(toward, azimuths)])
    return sines
