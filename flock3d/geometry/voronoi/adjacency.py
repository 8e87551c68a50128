"""From points, which may coincide, to the adjacency matrix of their Voronoi cells."""

from contextlib import suppress
from typing import Any

import numpy as np
import scipy

from flock3d.geometry.vectors import Indices, Scalars, Vectors
from flock3d.geometry.voronoi.diagram import diagram_of
from flock3d.geometry.voronoi.periodic import periodic_diagram, with_seams_in_gaps

MAX_PAIRS = 50_000_000  # ordered; N coincident points make N² of them
# Qhull can fail on a cluster whose size is near its precision. A coarser grid then makes those points coincide.
GRID_BITS = (40, 32, 28, 24, 20)  # the extent of the points is about 2 to this power of steps


class VoronoiError(Exception):
    """The message says why there is no answer."""


def voronoi_adjacency(points: Vectors, period: Scalars) -> Any:
    """A symmetric sparse matrix, (N, N), of booleans, with none on its diagonal. It is the same in any order of points.

    `points` is (D, N), in single precision. `period` is (D,), and all 0 if space does not wrap.
    """
    if not points.size:
        return scipy.sparse.csr_array((0, 0), dtype=bool)
    for bits in GRID_BITS:
        with suppress(scipy.spatial.QhullError, FloatingPointError), np.errstate(divide="raise", invalid="raise"):
            return _between_points(*_cells(points, period.astype(float), bits))
    raise VoronoiError("their positions are too nearly degenerate for Qhull")


def _cells(points: Vectors, period: Scalars, grid_bits: int) -> tuple[Indices, Indices]:
    """The pairs of cells that share a face, (2, E), and the cell of each point, (N,)."""
    snapped, rounding = _snapped(points, period, grid_bits)
    sites, site_of = _distinct(with_seams_in_gaps(snapped, period) if period.any() else snapped)
    site_rounding = np.zeros(sites.shape[1])
    np.maximum.at(site_rounding, site_of, rounding)

    # Along an axis on which no two sites differ, every cell is a prism.
    varies = np.ptp(sites, axis=1) > 0
    sites, period = sites[varies], period[varies]
    diagram = periodic_diagram(sites, site_rounding, period) if period.any() else diagram_of(sites, site_rounding)
    return diagram.edges(), diagram.cell_of[site_of]


def _snapped(points: Vectors, period: Scalars, grid_bits: int) -> tuple[Vectors, Scalars]:
    """The points in double precision, and a bound on the error of each, (N,).

    The first grid moves only points near 0, where single precision tells apart what Qhull could not.
    """
    exact = points.astype(float)
    _, exponent = np.frexp(max(np.ptp(exact, axis=1).max(), period.max()))
    grid = np.ldexp(1.0, exponent - grid_bits)
    steps = np.maximum(np.spacing(abs(points)).astype(float), grid)
    return np.rint(exact / grid) * grid, np.linalg.norm(steps, axis=0) / 2


def _distinct(points: Vectors) -> tuple[Vectors, Indices]:
    """The distinct points in lexicographic order, (D, S), and the index among them of each point, (N,)."""
    order = np.lexsort(points)
    ordered = points[:, order]
    is_new = np.append(True, (ordered[:, 1:] != ordered[:, :-1]).any(axis=0))
    site_of = np.empty_like(order)
    site_of[order] = is_new.cumsum() - 1
    return ordered[:, is_new], site_of


def _between_points(edges: Indices, cell_of: Indices) -> Any:
    """Points are adjacent if their cells are, or if they share one. `edges` is (2, E), and may repeat a pair."""
    count = len(cell_of)
    cells = np.arange(count)  # some are empty
    pairs = np.hstack([edges, edges[::-1], [cells, cells]])
    touching = _boolean_matrix(pairs, count)
    occupancy = np.bincount(cell_of, minlength=count)
    pair_count = int(occupancy @ (touching @ occupancy)) - count
    if pair_count > MAX_PAIRS:
        raise VoronoiError(
            f"so many are in the same place that they have {pair_count:,} in all, and the limit is {MAX_PAIRS:,}"
        )
    membership = _boolean_matrix(np.array([np.arange(count), cell_of]), count)
    adjacency = membership @ touching @ membership.T
    adjacency.setdiag(False)
    adjacency.eliminate_zeros()
    return adjacency


def _boolean_matrix(entries: Indices, size: int) -> Any:
    return scipy.sparse.csr_array((np.ones(entries.shape[1], bool), tuple(entries.astype(np.int32))), (size, size))
