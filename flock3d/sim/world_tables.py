"""The world's solids and perches as tables for kernels. Each is made again only when its own part has changed."""

from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from flock3d.engine.protocol import Engine
from flock3d.engine.table import TILE, Table
from flock3d.scene.world.perches import Perches
from flock3d.scene.world.solids import Solids
from flock3d.scene.world.world import World

MAX_UNSORTED_SOLIDS = 8 * TILE  # a search visits so few about as fast in any order


class SolidTable(NamedTuple):
    table: Table
    max_extent: float  # m, from a capsule's centre to its farthest point


@lru_cache(maxsize=8)
def solid_table(solids: Solids, engine: Engine) -> SolidTable:
    if len(solids) > MAX_UNSORTED_SOLIDS:
        solids = solids.take(engine.spatial_order(solids.midpoints))
    centers = solids.midpoints
    table = Table.of(position=centers, bottom=solids.bottoms, top=solids.tops, radius=solids.radii)
    return SolidTable(table, 1.001 * float((solids.tops - centers[1] + solids.radii).max(initial=0)))


_perch_tables: WeakKeyDictionary[Perches, tuple[Table, Table]] = WeakKeyDictionary()


def perch_tables(world: World) -> tuple[Table, Table]:
    """The perches, and the perch sites."""
    if world.perches not in _perch_tables:
        _perch_tables[world.perches] = (
            Table.of(position=world.perches.positions, facing=world.perches.facings),
            Table.of(position=world.site_centers, radius=world.site_radii, perches=np.bincount(world.site_of_perch)),
        )
    return _perch_tables[world.perches]
