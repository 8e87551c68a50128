"""Measures how real Blender's compositor reads flock3d's EXR, and compares its AOVs with Cycles' of the same shot.

blender/bin/python scripts/blender/exr.py .venv/bin/flock3d folder
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np
import OpenImageIO
from numpy.typing import NDArray

Channels = dict[str, NDArray[Any]]

SIZE = (640, 360)  # pixels
FPS = 24
FRAME = 2
SHOT = f"""\
shot = {{ start = 2, fps = {FPS}, frames = 3 }}
flock.count = 200
camera = {{ mode = "chase", chase_distance = 3, chase_yaw = 60, chase_pitch = 30 }}
"""
SOCKETS = {"Combined": list("RGBA"), "Depth": ["Z"], "motion": ["motion.x", "motion.y"], "id": ["id"]}


def read_exr(path: str) -> Channels:
    image = OpenImageIO.ImageBuf(path)
    return dict(zip(image.spec().channelnames, np.moveaxis(np.asarray(image.get_pixels()), 2, 0), strict=True))


def new_scene() -> "bpy.types.Scene":
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = FPS
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    scene.render.engine = "CYCLES"
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.color_mode = "RGBA"
    scene.cycles.samples = 1
    scene.cycles.filter_width = 0.01  # so that its sample is at the pixel's centre
    scene.cycles.use_denoising = False
    scene.compositing_node_group = bpy.data.node_groups.new("Compositor", "CompositorNodeTree")
    scene.compositing_node_group.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    scene.compositing_node_group.nodes.new("NodeGroupOutput")
    return scene


def composited(socket: "bpy.types.NodeSocket") -> Channels:
    """What comes out of a node's socket, as R, G, B and A."""
    scene = bpy.context.scene
    tree = scene.compositing_node_group
    tree.links.new(socket, tree.nodes["Group Output"].inputs[0])
    scene.render.filepath = str(Path("composited.exr").absolute())
    bpy.ops.render.render(write_still=True)
    return read_exr(scene.render.filepath)


def check_image_node(path: str) -> bool:
    node = new_scene().compositing_node_group.nodes.new("CompositorNodeImage")
    node.image = bpy.data.images.load(str(Path(path).absolute()))
    ours = read_exr(path)
    results = []
    for socket, names in SOCKETS.items():
        theirs = composited(node.outputs[socket])
        results.append(all(np.array_equal(theirs[slot], ours[name]) for slot, name in zip("RGBA", names, strict=False)))
        print(f"the image node's {socket} is {'exactly' if results[-1] else 'NOT'} {', '.join(names)}")
    return all(results)


def check_against_cycles(path: str, shot: str) -> bool:
    """Cycles' Vector pass has in its last two channels the way back from the next frame."""
    scene = new_scene()
    bpy.ops.wm.usd_import(filepath=str(Path(shot).absolute()))
    scene.camera = next(each for each in bpy.data.objects if each.type == "CAMERA")
    scene.frame_set(FRAME)
    bpy.context.view_layer.use_pass_z = bpy.context.view_layer.use_pass_vector = True
    scene.render.image_settings.media_type = "MULTI_LAYER_IMAGE"
    scene.render.image_settings.use_exr_interleave = True
    scene.render.use_compositing = False
    scene.render.filepath = str(Path("cycles.exr").absolute())
    bpy.ops.render.render(write_still=True)
    theirs = {name.partition(".")[2]: values for name, values in read_exr(scene.render.filepath).items()}
    ours = read_exr(path)
    is_inside = ours["A"] == 1  # at an edge the pixel's centre may miss the bird
    depth_errors = abs(theirs["Depth.Z"] - ours["Z"])[is_inside]
    motion_errors = np.hypot(ours["motion.x"] + theirs["Vector.Z"], ours["motion.y"] + theirs["Vector.W"])
    depth_error = float(np.median(depth_errors))
    motion_error = float(np.median(motion_errors[is_inside]))
    motion = np.median(np.hypot(ours["motion.x"], ours["motion.y"])[is_inside])
    print(
        f"against Cycles, over {len(depth_errors):,} pixels of birds, the median difference is {1000 * depth_error:.2f}"
        f" mm in Z, and {motion_error:.3f} pixels in a motion of {motion:.1f}"
    )
    return depth_error < 0.01 and motion_error < 0.5


if __name__ == "__main__":
    flock3d, folder = (Path(argument).absolute() for argument in sys.argv[1:])
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    Path("exr.toml").write_text(SHOT)
    for line in (f"render exr.toml --size {SIZE[0]}x{SIZE[1]} --exr -o exr/", "run exr.toml -o exr.usdc"):
        subprocess.run([flock3d, *line.split()], check=True)
    exr = f"exr/frame_{FRAME:05}.exr"
    sys.exit(not all([check_image_node(exr), check_against_cycles(exr, "exr.usdc")]))
