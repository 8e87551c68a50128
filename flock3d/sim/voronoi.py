"""Each bird's Voronoi neighbours, as the lists of rows that an engine's search takes for its `adjacency`."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import scipy

from flock3d.behaviors.kin import Kin
from flock3d.core.errors import StepError
from flock3d.engine.dtypes import FLOAT, INT
from flock3d.engine.table import Table
from flock3d.geometry.vectors import Indices, Mask
from flock3d.geometry.voronoi import VoronoiError, voronoi_adjacency
from flock3d.scene.world.box import Box
from flock3d.sim.kin_groups import KinGroup

VoronoiQuery = tuple[tuple[str, ...], int]  # the names of some species or kin, and a bit for each state


def voronoi_lists(table: Table, kin: Mapping[str, KinGroup], box: Box, query: VoronoiQuery) -> Indices:
    """For the rows of one species, whose kin these are. The layout is that of `Search.adjacency`.

    The cells are those of the birds sought. A bird that is not among them needs a cell too, so its neighbours come from
    a second diagram, which also has all of its species.
    """
    names, states = query
    is_own = _are_in(table, kin[Kin.OWN].indices)
    is_sought = _are_in(table, [index for name in names for index in kin[name].indices])
    is_sought[is_sought] = states >> table["state"][is_sought] & 1
    insiders = _adjacency(table, box, is_own & is_sought, is_sought, has_cell=is_sought)
    outsiders = _adjacency(table, box, is_own & ~is_sought, is_sought, has_cell=is_sought | is_own)
    lists = insiders + outsiders
    lists.sort_indices()
    return np.concatenate([len(lists.indptr) + lists.indptr, lists.indices], dtype=INT)


def _are_in(table: Table, species: Iterable[int]) -> Mask:
    """(capacity,)"""
    are_in = np.zeros(table.capacity, bool)
    for index in species:
        group = table.groups[index]
        are_in[group.start : group.stop] = True
    return are_in


def _adjacency(table: Table, box: Box, is_asking: Mask, is_sought: Mask, has_cell: Mask) -> Any:
    """A sparse matrix, (capacity, capacity), from the rows that ask to those that are sought."""
    shape = (table.capacity, table.capacity)
    if not is_asking.any() or not is_sought.any():
        return scipy.sparse.csr_array(shape, dtype=bool)
    rows = np.flatnonzero(has_cell)
    axes = [0, 2] if box.flat else [0, 1, 2]
    positions = table.take("position", rows)[axes]
    askers, others = rows[_adjacent_pairs(positions.tobytes(), tuple(box.period[axes, 0].tolist()))]
    is_kept = is_asking[askers] & is_sought[others]
    return scipy.sparse.csr_array((is_kept[is_kept], (askers[is_kept], others[is_kept])), shape)


@lru_cache(maxsize=2)  # the inspector, and each species that shares the diagram, ask for the same one again
def _adjacent_pairs(positions: bytes, period: tuple[float, ...]) -> Indices:
    """(2, P)"""
    points = np.frombuffer(positions, FLOAT).reshape(len(period), -1)
    try:
        return np.array(voronoi_adjacency(points, np.array(period)).nonzero())
    except VoronoiError as error:
        raise StepError(f"the birds' Voronoi neighbours cannot be found: {error}; move them apart") from None
