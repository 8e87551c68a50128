"""Gathering the distance fields of a world's props and boughs into tables for the engine.

`geometry/distance_field.py` bakes each field, and `behaviors/distance_fields.py` samples the tables.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.distance_fields import DISTANCE_STEPS, MAX_DISTANCE, NORMAL_BITS
from flock3d.engine.cache import cached
from flock3d.engine.table import Table
from flock3d.engine.vectors import length
from flock3d.geometry.distance_field import DistanceField, PlaneEncoding, bake_distance_field
from flock3d.geometry.vectors import apply_matrix
from flock3d.scene.settings.place import MeshSettings
from flock3d.scene.world.animated_props import AnimatedAsset, AnimatedProp, animated_asset
from flock3d.scene.world.props import MeshAsset, Prop, load_mesh_asset
from flock3d.scene.world.solids import Solids
from flock3d.scene.world.trees import TreeInstance
from flock3d.scene.world.world import World

MESH_CELL_BUDGET = 1_000_000
BOUGH_CELL_BUDGET = 60_000
ANIMATED_CELL_BUDGET = 500_000  # shared by the moving parts of one file
MIN_CELL_BUDGET = 8000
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


GridColumns = dict[str, NDArray[Any]]  # of a table of grids, by column, each (N,) or (N, 3)


@dataclass(frozen=True, eq=False)
class WorldFields:
    grids: Table  # a row for each still prop or tree that is avoided; several may share one field's cells
    cells: Table  # of all the distinct fields, concatenated
    largest: float  # m, from the centre of the largest grid to its corner
    fields: Mapping[MeshAsset | Solids, DistanceField]
    offsets: Mapping[DistanceField, int]  # into `cells`

    def placed_rows(self, prop: Prop) -> GridColumns:
        return _grid_rows([(self.fields[prop.asset], prop.placement)], self.offsets)

    def rows_of(self, parts: Sequence[MeshAsset]) -> GridColumns:
        """In the parts' own spaces. A grid is centred on its part."""
        return _grid_rows([(self.fields[part], np.eye(3, 4)) for part in parts], self.offsets)


def prepare_mesh(settings: MeshSettings) -> None:
    """Read a mesh and bake its fields into the caches now, so that a run need not wait for that."""
    asset = load_mesh_asset(settings.path)
    animated = animated_asset(settings, asset)
    still = animated.still if animated else asset
    if still and settings.avoid:
        _bake(still, MESH_CELL_BUDGET)
    if animated and (settings.avoid or settings.startle):
        _fields_of_parts(animated)


def world_fields(world: World) -> WorldFields:
    return _world_fields(world.avoided_props, world.tree_instances, world.threats)


@lru_cache(maxsize=4)
def _world_fields(
    props: tuple[Prop, ...], trees: tuple[TreeInstance, ...], threats: tuple[Prop | AnimatedProp, ...]
) -> WorldFields:
    fields: dict[MeshAsset | Solids, DistanceField] = {}
    fields |= {prop.asset: _bake(prop.asset, MESH_CELL_BUDGET) for prop in props}
    fields |= {tree.prototype: _bake(tree.prototype, BOUGH_CELL_BUDGET) for tree in trees}
    radii = []
    for prop in threats:
        if isinstance(prop, Prop):
            fields[prop.asset] = _bake(prop.asset, MESH_CELL_BUDGET)
        else:
            parts = _fields_of_parts(prop.asset)
            fields.update(parts.items())
            scale = prop.settings.scale * prop.asset.max_scale
            radii += [scale * field.cell_size * math.hypot(*field.cells.shape) / 2 for field in parts.values()]
    distinct = tuple(dict.fromkeys(fields.values()))
    offsets = dict(zip(distinct, accumulate((field.cells.size for field in distinct), initial=0), strict=False))

    instances = [(fields[prop.asset], prop.placement) for prop in props]
    instances += [(fields[tree.prototype], tree.placement) for tree in trees]
    rows = _grid_rows(instances, offsets)
    largest = max([0.0, *radii, *(rows["cell"] * length(rows["counts"].T) / 2)])
    grids = Table.of(**{name: values.T for name, values in rows.items()})
    return WorldFields(grids, _concatenate_cells(distinct), float(largest), fields, offsets)


def _fields_of_parts(asset: AnimatedAsset) -> dict[MeshAsset, DistanceField]:
    budget = max(ANIMATED_CELL_BUDGET // max(len(asset.colliders), 1), MIN_CELL_BUDGET)
    return {part: _bake(part, budget) for part in asset.colliders}


def _grid_rows(
    instances: list[tuple[DistanceField, NDArray[Any]]], offsets: Mapping[DistanceField, int]
) -> GridColumns:
    """Of fields, each with a transform, (3, 4)."""
    vectors = np.array([_grid_in_world(field, transform) for field, transform in instances]).reshape(-1, 5, 3)
    centers, counts, x_edges, y_edges, z_edges = vectors.swapaxes(0, 1)
    cell_sizes = length(x_edges.T)
    return {
        "position": centers,
        "counts": counts,
        "x_axis": x_edges / cell_sizes[:, None],
        "y_axis": y_edges / cell_sizes[:, None],
        "z_axis": z_edges / cell_sizes[:, None],
        "cell": cell_sizes,
        "first": np.array([offsets[field] for field, _ in instances], int),
    }


@lru_cache(maxsize=1000)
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
