"""An animation's round trip: made in Blender, played by flock3d, and imported again with the birds."""

from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector
from mathutils.kdtree import KDTree

from scripts.blender.common import FIRST_FRAMES, FPS, Array, coordinates, import_shot, new_scene, render, set_frame

FRAMES = (1, 2, 17, 30, 45)
SHOT = f"""\
shot = {{ start = 2, fps = {FPS}, frames = 45 }}
flock.count = 1
meshes = [{{ path = "rig.glb" }}]
"""
PIGEONS = f"""\
shot = {{ fps = {FPS}, frames = 120 }}
flock = {{ count = 80, model = {{ path = "pigeon", size = 0.65 }} }}
start.perched = true
meshes = [{{ path = "square", perches = 80 }}, {{ path = "car", startle = 4 }}]
camera = {{ target = [0, 2, 0], distance = 13, pitch = 8, yaw = 20 }}
"""


def check_animation(suffix: str) -> bool:
    _make_animation()
    expected = [_vertices_at(frame) for frame in FRAMES]
    bpy.ops.export_scene.gltf(filepath="rig.glb")
    Path("rig.toml").write_text(SHOT)
    import_shot("rig.toml", f"rig.{suffix}" if suffix != "glb" else "rig-shot.glb")
    found = [_vertices_at(frame - 1 + FIRST_FRAMES[suffix]) for frame in FRAMES]
    error = max(max(_farthest(a, b), _farthest(b, a)) for a, b in zip(expected, found, strict=True))
    print(f"rig.{suffix}: moving, skinned and morphing meshes come back within {1000 * error:.2g} mm")

    Path("pigeons.toml").write_text(PIGEONS)
    import_shot("pigeons.toml", f"pigeons.{suffix}")
    set_frame(92)
    render(f"pigeons.{suffix}.png")
    return error < 1e-3


def _make_animation() -> None:
    """A cart with a turning wheel, a bar that a bone bends, and a ball with a shape key."""
    scene = new_scene()
    scene.frame_end = 40
    cart = _added(bpy.ops.mesh.primitive_cube_add, location=(-9, 0, 1))
    wheel = _added(bpy.ops.mesh.primitive_cylinder_add, location=(0, 2, 0), vertices=7)
    wheel.parent = cart
    ball = _added(bpy.ops.mesh.primitive_ico_sphere_add, location=(0, 6, 3))
    ball.shape_key_add()
    stretched = ball.shape_key_add()
    for point in stretched.data:
        point.co.x *= 3
    bar = _added(bpy.ops.mesh.primitive_uv_sphere_add, location=(0, -6, 1), segments=8, ring_count=6)
    armature = _added(bpy.ops.object.armature_add, location=(0, -6, 0))
    bpy.ops.object.mode_set(mode="EDIT")
    (lower,) = armature.data.edit_bones
    upper = armature.data.edit_bones.new("Upper")
    upper.head, upper.tail, upper.parent = lower.tail, 2 * lower.tail, lower
    bpy.ops.object.mode_set(mode="OBJECT")
    bar.select_set(True)
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")
    for owner, attribute, last_value in (
        (cart, "location", (9, 1, 1)),
        (wheel, "rotation_euler", (0, 0, 9)),
        (stretched, "value", 0.0 if stretched.value else 1.0),
        (armature.pose.bones[1], "rotation_quaternion", (0.8, 0.6, 0, 0)),
    ):
        owner.keyframe_insert(attribute, frame=1)
        setattr(owner, attribute, last_value)
        owner.keyframe_insert(attribute, frame=40)


def _added(add: "bpy.types.Operator", **options: object) -> "bpy.types.Object":
    add(**options)
    return bpy.context.object


def _vertices_at(frame: int) -> Array:
    """Of the meshes that are near the origin and are no bird, (N, 3) m."""
    set_frame(frame)
    points = []
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        owner = instance.object
        if owner.type == "MESH" and not instance.is_instance and not _is_flock3ds_own(owner):
            matrix = np.array(instance.matrix_world)
            points.append(coordinates(owner.data.vertices) @ matrix[:3, :3].T + matrix[:3, 3])
    return np.vstack(points)


def _is_flock3ds_own(owner: "bpy.types.Object | None") -> bool:
    return bool(
        owner and (owner.name.startswith(("flock", "Birds", "Ground", "Proto")) or _is_flock3ds_own(owner.parent))
    )


def _farthest(points: Array, others: Array) -> float:
    """The greatest distance from one of the points to the nearest of the others, m."""
    tree = KDTree(len(others))
    for index, point in enumerate(others):
        tree.insert(Vector(point), index)
    tree.balance()
    return float(max(tree.find(Vector(point))[2] for point in points))
