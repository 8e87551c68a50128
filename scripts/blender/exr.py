"""How Blender's compositor reads an EXR, and how its AOVs compare with those that Cycles gives for the same shot."""

from pathlib import Path

import bpy
import numpy as np
import OpenImageIO

from scripts.blender.common import FPS, SIZE, Array, import_shot, new_scene, render, run_flock3d

Channels = dict[str, Array]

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


def new_compositor() -> "bpy.types.NodeTree":
    scene = new_scene()
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.color_mode = "RGBA"
    tree = scene.compositing_node_group = bpy.data.node_groups.new("Compositor", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    tree.nodes.new("NodeGroupOutput")
    return tree


def composited(socket: "bpy.types.NodeSocket") -> Channels:
    """What comes out of a node's socket, as R, G, B and A."""
    tree = bpy.context.scene.compositing_node_group
    tree.links.new(socket, tree.nodes["Group Output"].inputs[0])
    render("composited.exr")
    return read_exr("composited.exr")


def check_image_node(path: str) -> bool:
    node = new_compositor().nodes.new("CompositorNodeImage")
    node.image = bpy.data.images.load(str(Path(path).absolute()))
    ours = read_exr(path)
    results = []
    for socket, names in SOCKETS.items():
        theirs = composited(node.outputs[socket])
        results.append(all(np.array_equal(theirs[slot], ours[name]) for slot, name in zip("RGBA", names, strict=False)))
        print(f"the image node's {socket} is {'exactly' if results[-1] else 'NOT'} {', '.join(names)}")
    return all(results)


def check_against_cycles(path: str) -> bool:
    """Cycles' Vector pass has in its last two channels the way back from the next frame."""
    scene = import_shot("exr.toml", "exr.usdc")
    scene.cycles.samples = 1
    scene.cycles.filter_width = 0.01  # so that its sample is at the pixel's centre
    scene.frame_set(FRAME)
    bpy.context.view_layer.use_pass_z = bpy.context.view_layer.use_pass_vector = True
    scene.render.image_settings.media_type = "MULTI_LAYER_IMAGE"
    scene.render.image_settings.use_exr_interleave = True
    render("cycles.exr")
    theirs = {name.partition(".")[2]: values for name, values in read_exr("cycles.exr").items()}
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


def check_exr() -> bool:
    Path("exr.toml").write_text(SHOT)
    run_flock3d(f"render exr.toml --size {SIZE[0]}x{SIZE[1]} --exr -o exr/")
    path = f"exr/frame_{FRAME:05}.exr"
    return all([check_image_node(path), check_against_cycles(path)])
