"""Gathering the distance fields of a world's props and boughs into tables for the engine.

`geometry/distance_field.py` bakes each field, and `behaviors/distance_fields.py` samples the tables.
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.distance_fields import DISTANCE_STEPS, MAX_DISTANCE, NORMAL_BITS
from flock3d.engine.cache import cached
from flock3d.engine.table import Table
from flock3d.engine.vectors import length
from flock3d.geometry.distance_field import DistanceField, PlaneEncoding, bake_distance_field
from flock3d.geometry.vectors import apply_matrix
from flock3d.scene.world.props import MeshAsset, Prop, load_mesh_asset
from flock3d.scene.world.solids import Solids
from flock3d.scene.world.trees import TreeInstance

MESH_CELL_BUDGET = 1_000_000
BOUGH_CELL_BUDGET = 60_000
ENCODING = PlaneEncoding(NORMAL_BITS, DISTANCE_STEPS, MAX_DISTANCE)
# A cached field is valid only for the code that baked it.
BAKING_CODE = (
    "engine/backends/llvm/prebuilt/bvh.ll",
    "engine/vectors.py",
    "geometry/bvh.py",
    "geometry/distance_field.py",
    "scene/world/props.py",
    "scene/world/solids.py",
)


class DistanceFieldTables(NamedTuple):
    grids: Table  # a row for each prop or tree; several may share one field's cells
    cells: Table  # of all the distinct fields, concatenated
    largest: float  # m, from the centre of the largest grid to its corner


def prepare_mesh(name: str) -> None:
    """Read a mesh and bake its field into the caches now, so that a run need not wait for that."""
    _bake(load_mesh_asset(name), MESH_CELL_BUDGET)


@lru_cache(maxsize=4)
def distance_field_tables(props: tuple[Prop, ...], trees: tuple[TreeInstance, ...]) -> DistanceFieldTables:
    instances = [(_bake(prop.asset, MESH_CELL_BUDGET), prop.placement) for prop in props]
    instances += [(_bake(tree.prototype, BOUGH_CELL_BUDGET), tree.placement) for tree in trees]
    distinct = tuple(dict.fromkeys(field for field, _ in instances))
    offsets = np.cumsum([0, *(field.cells.size for field in distinct)])

    grid_rows = np.array([_grid_in_world(field, transform) for field, transform in instances]).reshape(-1, 5, 3)
    centers, counts, x_edges, y_edges, z_edges = grid_rows.transpose(1, 2, 0)
    cell_sizes = length(x_edges)
    grids = Table.of(
        position=centers,
        counts=counts,
        x_axis=x_edges / cell_sizes,
        y_axis=y_edges / cell_sizes,
        z_axis=z_edges / cell_sizes,
        cell=cell_sizes,
        first=np.array([offsets[distinct.index(field)] for field, _ in instances], int),
    )
    max_radius = float((cell_sizes * length(counts)).max(initial=0) / 2)
    return DistanceFieldTables(grids, _concatenate_cells(distinct), max_radius)


@lru_cache(maxsize=100)
def _bake(source: MeshAsset | Solids, cell_budget: int) -> DistanceField:
    def bake() -> bytes:
        return bake_distance_field(source, cell_budget, ENCODING).to_bytes()

    settings = repr((type(source).__name__, cell_budget, ENCODING, np.__version__))
    baked = cached(bake, settings, _code_of_baking(), source.geometry, activity="Mapping the scenery (only once)")
    return DistanceField.from_bytes(baked)


@cache
def _code_of_baking() -> bytes:
    package = Path(__file__).parents[2]
    return b"".join((package / name).read_bytes() for name in BAKING_CODE)


def _grid_in_world(field: DistanceField, transform: NDArray[Any]) -> list[NDArray[Any]]:
    """Five vectors: the grid's centre, its cell counts, and the three edges of a cell."""
    linear, translation = transform[:, :3], transform[:, 3]
    counts = np.array(field.cells.shape)
    local_center = field.origin + field.cell_size * counts[:, None] / 2
    return [apply_matrix(linear, local_center)[:, 0] + translation, counts, *(field.cell_size * linear.T)]


@lru_cache(maxsize=2)  # moving a prop does not change its cells
def _concatenate_cells(fields: tuple[DistanceField, ...]) -> Table:
    return Table.of(plane=np.concatenate([np.zeros(0, np.int32), *(field.cells.ravel() for field in fields)]))
