"""Running flock3d, and importing, reading and rendering its shots in Blender."""

import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np
import OpenImageIO
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

FPS = 30
SIZE = (960, 540)  # pixels
TO_Z_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
FLOCK3D = Path(sys.argv[1]).absolute()
FIRST_FRAMES = {"usdc": 1, "glb": 0}  # by suffix: Blender's number for a shot's first frame


class Birds(NamedTuple):
    positions: Array  # (N, 3) m, with z up
    wingtip_heights: Array  # (N,) wingspans above the body


def run_flock3d(line: str) -> None:
    subprocess.run([FLOCK3D, *line.split()], check=True)


def new_scene() -> "bpy.types.Scene":
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = FPS
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 12
    scene.cycles.use_denoising = False
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.45, 0.62, 0.9, 1)
    return scene


def import_shot(arguments: str, name: str) -> "bpy.types.Scene":
    """Write a shot with `flock3d run`, and import it into an empty scene."""
    run_flock3d(f"run {arguments} --fps {FPS} -o {name}")
    scene = new_scene()
    importer = bpy.ops.import_scene.gltf if name.endswith("glb") else bpy.ops.wm.usd_import
    importer(filepath=str(Path(name).absolute()))
    scene.camera = next((each for each in bpy.data.objects if each.type == "CAMERA"), None)
    return scene


def read_alpha(name: str) -> Array:
    return np.asarray(OpenImageIO.ImageBuf(name).get_pixels())[..., 3]


def set_frame(frame: float) -> None:
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)


def coordinates(points: "bpy.types.bpy_prop_collection") -> Array:
    """The coordinates of a mesh's vertices or a cloud's points, (N, 3)."""
    values = np.zeros(3 * len(points))
    points.foreach_get("co", values)
    return values.reshape(-1, 3)


def birds_at(frame: float) -> Birds:
    set_frame(frame)
    positions = []
    heights = []
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        is_usd_bird = instance.object.type == "MESH" and instance.parent and instance.parent.name == "Birds"
        is_gltf_bird = instance.object.name.startswith("flock ")
        if is_usd_bird or is_gltf_bird:
            wingtip = coordinates(instance.object.original.data.vertices)[:, 0].argmax()  # outermost when gliding
            up_axis = 1 if is_usd_bird else 2
            positions.append(np.array(instance.matrix_world)[:3, 3])
            heights.append(instance.object.data.vertices[wingtip].co[up_axis])
    return Birds(np.array(positions), np.array(heights))


def project(points: ArrayLike) -> Array:
    """Where the scene's camera sees some points, (N, 2) pixels from the top left."""
    scene = bpy.context.scene
    normalized = np.array([world_to_camera_view(scene, scene.camera, Vector(each))[:2] for each in np.asarray(points)])
    pixels: Array = (normalized * (1, -1) + (0, 1)) * SIZE
    return pixels


def render(name: str) -> None:
    bpy.context.scene.render.filepath = str(Path(name).absolute())
    bpy.ops.render.render(write_still=True)
