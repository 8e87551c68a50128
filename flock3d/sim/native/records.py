"""The world as the records of `layouts.py`.

A record holds addresses, so it is kept beside the object that it describes, and never in it: that may be pickled.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from flock3d.engine.backends.llvm.stages import address_of
from flock3d.engine.table import Array
from flock3d.geometry.bvh import BVH
from flock3d.scene.world.box import Box
from flock3d.scene.world.branches import Branches
from flock3d.scene.world.colliders import Collider
from flock3d.scene.world.perches import APPROACH_HEIGHT, Perches
from flock3d.scene.world.props import Prop
from flock3d.scene.world.solids import Solids
from flock3d.sim.native.layouts import BOX, CAPSULE, CLAIM, COLLIDER, OPEN_SUPPORT, PERCHES, SUPPORT


class Packed(NamedTuple):
    array: Array
    address: int
    kept: Any  # what it points to


def _packed(array: Array, kept: Any) -> Packed:
    return Packed(array, address_of(array), kept)


def record(dtype: np.dtype[Any], length: int = 1, /, **fields: Any) -> Array:
    """Any field that is not given is 0."""
    records = np.zeros(length, dtype)
    for name, value in fields.items():
        records[name] = value
    return records


@lru_cache(maxsize=8)
def box_record(box: Box) -> Array:
    has_walls = box.boundary == "walls"
    return record(BOX, low=box.low.T, high=box.high.T, has_walls=has_walls, wraps=box.wraps, is_flat=box.flat)


_colliders: WeakKeyDictionary[Collider, Packed] = WeakKeyDictionary()


def collider_addresses(members: Sequence[Collider]) -> Packed:
    for member in members:
        if member not in _colliders:
            _colliders[member] = _mesh_record(member) if isinstance(member, Prop) else _capsules_record(member)
    packed = [_colliders[member] for member in members]
    return _packed(np.array([each.address for each in packed], np.int64), packed)


def _capsules_record(solids: Any) -> Packed:
    assert isinstance(solids, Solids)
    axes = solids.upper_ends - solids.bottoms
    capsules = record(
        CAPSULE, len(solids), bottom=solids.bottoms.T, axis=axes.T, radius=solids.radii, top_radius=solids.top_radii
    )
    low, high = solids.bounds
    return _packed(
        record(COLLIDER, low=low, high=high, capsules=address_of(capsules), capsule_count=len(solids)), capsules
    )


def hierarchy_fields(bvh: BVH) -> dict[str, int]:
    """Those of a COLLIDER."""
    addresses = {"corners": address_of(bvh.corners), "boxes": address_of(bvh.boxes)}
    return addresses | {"leaves": bvh.leaves, "leaf_size": bvh.leaf_size}


def _mesh_record(prop: Prop) -> Packed:
    bvh = prop.asset.bvh
    x_axis, y_axis, z_axis = prop.rotation.T
    collider = record(
        COLLIDER,
        low=prop.bounds[:, 0],
        high=prop.bounds[:, 1],
        **hierarchy_fields(bvh),
        origin=prop.to_world(prop.asset.center).T,
        x_axis=x_axis,
        y_axis=y_axis,
        z_axis=z_axis,
        scale=prop.settings.scale,
        is_ground=prop.is_ground,
        is_room=prop.is_room,
    )
    return _packed(collider, bvh)


def perches_record(perches: Perches, supports: Branches, wingspan: float) -> Packed:
    """It includes working memory, so it serves one workspace."""
    count = len(perches)
    by_support = np.argsort(perches.branches, kind="stable").astype(np.int32)
    used, counts = np.unique(perches.branches, return_counts=True)
    arrays = {
        "positions": np.ascontiguousarray(perches.positions, np.float32),
        "by_support": by_support,
        "supports": record(
            SUPPORT,
            len(used),
            start=supports.starts[used],
            end=supports.ends[used],
            first=counts.cumsum() - counts,
            perch_count=counts,
        ),
        "is_claimed": np.zeros(count, np.int32),
        "free": np.zeros(count + 1, np.int32),
        "open_supports": np.zeros(len(used), OPEN_SUPPORT),
        "claims": np.zeros(count, CLAIM),
    }
    addresses = {name: address_of(array) for name, array in arrays.items()}
    approach_height = APPROACH_HEIGHT * wingspan
    return _packed(
        record(PERCHES, count=count, support_count=len(used), approach_height=approach_height, **addresses), arrays
    )
