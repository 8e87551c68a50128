"""The colliders that move, as records for `kernels/moving_collisions.py`, and the stage that reads them."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from flock3d.engine.backends.llvm.stages import Cell, Stage, address_of, chunk_count
from flock3d.engine.table import Array
from flock3d.geometry.models.poses import Poses
from flock3d.scene.world.world import World
from flock3d.sim.animation_tables import AnimationWindow
from flock3d.sim.native.layouts import COLLIDER, MOVING_COLLIDER
from flock3d.sim.native.records import box_record, collider_addresses, hierarchy_fields

CHUNK_ROWS = 256
MOVING_COLLIDERS = "colliders"  # their name among the arrays of an animation

_records: WeakKeyDictionary[AnimationWindow, tuple[Array, Any]] = WeakKeyDictionary()  # with what they point to


def moving_colliders(window: AnimationWindow) -> Array:
    """A MOVING_COLLIDER for each step and part, (steps, P). It is valid while the window lives."""
    if window not in _records:
        _records.setdefault(window, _pack(window))
    return _records[window][0]


def moving_collisions_stage(world: World, parts: Cell | int, room: int, **columns_and_rows: Any) -> Stage:
    """`parts` is the address of one step's records, and `room` the most rows that there can be."""
    members = collider_addresses(world.colliders.members)
    return Stage(
        "moving_collisions.resolve_moving_collisions",
        items=chunk_count(room, CHUNK_ROWS),
        keeps=members,
        box=box_record(world.box),
        parts=parts,
        part_count=sum(len(prop.asset.colliders) for prop in world.avoided_animated_props),
        members=members.array,
        member_count=len(members.array),
        hard_count=len(world.hard_colliders.members),
        chunk_rows=CHUNK_ROWS,
        **columns_and_rows,
    )


def _pack(window: AnimationWindow) -> tuple[Array, Any]:
    props = window.world.avoided_animated_props
    assets = [asset for prop in props for asset in prop.asset.colliders]
    poses = Poses.join([window.motions[prop].poses for prop in props])
    is_cut = np.hstack([window.motions[prop].is_cut for prop in props])

    posed = np.zeros(poses.scales.shape, COLLIDER)
    posed["low"], posed["high"] = poses.bounds(np.array([asset.half_size for asset in assets]))
    posed["origin"], posed["scale"] = poses.origins, poses.scales
    posed["x_axis"], posed["y_axis"], posed["z_axis"] = np.moveaxis(poses.rotations, -1, 0)
    for index, asset in enumerate(assets):
        for name, value in hierarchy_fields(asset.bvh).items():
            posed[name][:, index] = value

    addresses = address_of(posed) + COLLIDER.itemsize * np.arange(posed.size).reshape(posed.shape)
    moving = np.zeros(is_cut.shape, MOVING_COLLIDER)
    moving["before"] = np.where(is_cut, addresses[1:], addresses[:-1])
    moving["after"] = addresses[1:]
    before = np.where(is_cut, posed[1:], posed[:-1])
    moving["low"] = np.minimum(before["low"], posed["low"][1:])
    moving["high"] = np.maximum(before["high"], posed["high"][1:])
    return moving, (posed, [asset.bvh for asset in assets])
