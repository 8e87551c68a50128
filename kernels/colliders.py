"""The queries of `scene/world/colliders.py`, for one point or segment.

A set of colliders is a pointer to the addresses of its members' COLLIDER records, and their number.
"""

from typing import Any

import numpy as np

from flock3d.scene.world.colliders import SKIN
from flock3d.scene.world.props import RAYS
from flock3d.sim.native.layouts import CAPSULE, COLLIDER
from kernels import vec3
from kernels.jit import Longs, inlined, pointer, record_at, routine
from kernels.triangles import count_crossings, find_closest
from kernels.vec3 import Vec3, closest_parameter, dot, length, minus, plus_scaled, scaled

Colliders = tuple[Longs, int]
RAY_DIRECTIONS = np.ascontiguousarray(RAYS.T)


@routine
def nearest(colliders: Colliders, point: Vec3, reach: float) -> tuple[float, Vec3]:
    """The distance to the nearest surface, or `reach` if that is less, and the unit vector away from it."""
    addresses, count = colliders
    distance, outward = reach, (0.0, 0.0, 0.0)
    for index in range(count):
        member = record_at(addresses[index], COLLIDER, 0)
        if not is_near(member, point, max(distance, 0.0) + SKIN):
            continue
        if member.leaves:
            local_reach = max(distance + SKIN, 0.0) / member.scale
            offset, leaf = find_closest(hierarchy(member), to_local(member, point), local_reach, 0)
            if leaf:
                distance = length(offset) * member.scale - SKIN
                outward = _to_world_direction(member, _direction(offset, (0.0, 1.0, 0.0)))
        for capsule in range(member.capsule_count):
            offset, radius = _offset_from_axis(record_at(member.capsules, CAPSULE, capsule), point)
            if length(offset) - radius < distance:
                distance, outward = length(offset) - radius, _direction(offset, (1.0, 0.0, 0.0))
    return distance, outward


@routine
def intersects(colliders: Colliders, start: Vec3, end: Vec3) -> bool:
    """Whether a segment passes through a surface. One that starts inside a capsule may leave it."""
    addresses, count = colliders
    move = minus(end, start)
    reach = length(move)
    for index in range(count):
        member = record_at(addresses[index], COLLIDER, 0)
        if not is_near(member, start, reach + SKIN):
            continue
        if member.leaves and count_crossings(hierarchy(member), to_local(member, start), to_local(member, end))[0]:
            return True
        for each in range(member.capsule_count):
            capsule = record_at(member.capsules, CAPSULE, each)
            if 0 <= _signed_distance(capsule, start) < reach and _enters(capsule, start, move):
                return True
    return False


@routine
def contains(colliders: Colliders, point: Vec3) -> bool:
    """Whether a point is inside a collider, or below one that is the ground."""
    addresses, count = colliders
    for index in range(count):
        member = record_at(addresses[index], COLLIDER, 0)
        if member.leaves and _mesh_contains(member, point):
            return True
        for capsule in range(member.capsule_count):
            if _signed_distance(record_at(member.capsules, CAPSULE, capsule), point) < 0:
                return True
    return False


@inlined
def is_near(member: Any, point: Vec3, reach: float) -> bool:
    """Whether the member's bounding box, widened by the reach, holds the point."""
    below, above = minus(vec3.of(member.low), point), minus(point, vec3.of(member.high))
    return max(max(below), max(above)) <= reach  # type: ignore[no-any-return]


@inlined
def _direction(vector: Vec3, fallback: Vec3) -> Any:
    return scaled(vector, 1 / length(vector)) if length(vector) > 0 else fallback


@inlined
def _offset_from_axis(capsule: Any, point: Vec3) -> tuple[Vec3, float]:
    """The vector to a point from the closest point of the axis, and the radius there."""
    offset, axis = minus(point, vec3.of(capsule.bottom)), vec3.of(capsule.axis)
    along = closest_parameter(offset, axis)
    return plus_scaled(offset, axis, -along), capsule.radius + along * (capsule.top_radius - capsule.radius)


@routine
def _signed_distance(capsule: Any, point: Vec3) -> Any:
    offset, radius = _offset_from_axis(capsule, point)
    return length(offset) - radius


@inlined
def _enters(capsule: Any, start: Vec3, move: Vec3) -> bool:
    """Test where the segment comes closest to the axis's line and to each cap, and where it ends."""
    to_bottom, axis = minus(vec3.of(capsule.bottom), start), vec3.of(capsule.axis)
    across = plus_scaled(move, axis, -dot(move, axis) / (dot(axis, axis) + 1e-300))
    to_top = plus_scaled(to_bottom, axis, 1.0)
    parameters = (
        closest_parameter(to_bottom, across),
        closest_parameter(to_bottom, move),
        closest_parameter(to_top, move),
        1.0,
    )
    is_inside = False
    for parameter in parameters:
        is_inside |= _signed_distance(capsule, plus_scaled(start, move, parameter)) < 0
    return is_inside


@inlined
def _mesh_contains(mesh: Any, point: Vec3) -> bool:
    """As `Prop.contains`: by the winding numbers of a few rays."""
    above_low, below_high = minus(point, vec3.of(mesh.low)), minus(vec3.of(mesh.high), point)
    is_above_floor = mesh.is_ground or above_low[1] > 0
    if mesh.is_room or not (is_above_floor and min(above_low[0], above_low[2]) > 0 and min(below_high) > 0):
        return False
    farthest = max(above_low[0], below_high[0]), max(above_low[1], below_high[1]), max(above_low[2], below_high[2])
    rays = 1 if mesh.is_ground else len(RAY_DIRECTIONS)
    votes = 0
    for ray in range(rays):
        direction = RAY_DIRECTIONS[ray, 0], RAY_DIRECTIONS[ray, 1], RAY_DIRECTIONS[ray, 2]
        end = plus_scaled(point, direction, 2 * length(farthest))
        votes += count_crossings(hierarchy(mesh), to_local(mesh, point), to_local(mesh, end))[1] != 0
    return votes >= max(rays - 1, 1)


@inlined
def hierarchy(mesh: Any) -> Any:
    return pointer(mesh.corners, np.float32), pointer(mesh.boxes, np.float32), mesh.leaves, mesh.leaf_size


@inlined
def to_local(mesh: Any, point: Vec3) -> Any:
    offset = scaled(minus(point, vec3.of(mesh.origin)), 1 / mesh.scale)
    return dot(offset, vec3.of(mesh.x_axis)), dot(offset, vec3.of(mesh.y_axis)), dot(offset, vec3.of(mesh.z_axis))


@inlined
def _to_world_direction(mesh: Any, direction: Vec3) -> Any:
    x, y, z = direction
    return plus_scaled(plus_scaled(scaled(vec3.of(mesh.x_axis), x), vec3.of(mesh.y_axis), y), vec3.of(mesh.z_axis), z)


@inlined
def to_world(mesh: Any, point: Vec3) -> Any:
    return plus_scaled(vec3.of(mesh.origin), _to_world_direction(mesh, point), mesh.scale)
