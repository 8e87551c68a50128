"""Measures what real Blender makes of flock3d's shots, and what flock3d makes of Blender's cameras.

Blender's `bpy` needs an environment of its own. The folder gets the shots, and Cycles' pictures of them:

    python3.11 -m venv blender && blender/bin/pip install bpy==5.0.1 OpenImageIO
    blender/bin/python scripts/check_blender.py .venv/bin/flock3d folder
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np
import OpenImageIO
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector

FPS, SIZE = 30, (960, 540)
TO_Z_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
SHOT = "landing --start 1 --seconds 6"
POINT = (2.0, 11.0, -1.0)  # y up
BALL = f"""\
flock = {{ count = 1, min_speed = 0, noise = 0, realism = 0, model = {{ path = "sphere", size = 0.6 }} }}
start = {{ positions = [{list(POINT)}], velocities = [[0, 0, 0]] }}
"""


def flock3d(line: str) -> None:
    subprocess.run([FLOCK3D, *line.split()], check=True)


def new_scene() -> Any:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps, (scene.render.resolution_x, scene.render.resolution_y) = FPS, SIZE
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 12, False
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.45, 0.62, 0.9, 1)
    return scene


def birds_at(frame: float) -> tuple[Any, Any]:
    """Each bird's matrix, (N, 4, 4), and the height of its highest vertex in its own space."""
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    matrices, tops = [], []
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if (each.object.type == "MESH" and each.parent and each.parent.name == "Birds") or each.object.name.startswith(
            "flock "
        ):
            each.object.data.vertices.foreach_get("co", points := np.zeros(3 * len(each.object.data.vertices)))
            matrices.append(np.array(each.matrix_world))
            tops.append(points.reshape(-1, 3)[:, 1 if each.is_instance else 2].max())
    return np.array(matrices), np.array(tops)


def in_pixels(points: Any) -> Any:
    """From the top left."""
    scene = bpy.context.scene
    seen = np.array([world_to_camera_view(scene, scene.camera, Vector(each))[:2] for each in points])
    return (seen * (1, -1) + (0, 1)) * SIZE


def render(name: str) -> Any:
    bpy.context.scene.render.filepath = str(Path(name).absolute())
    bpy.ops.render.render(write_still=True)


def check_shot(name: str, first: int) -> bool:
    flock3d(f"run {SHOT} -o {name}")
    scene, tracks, misses = new_scene(), dict(np.load("tracks.npz")), []
    (bpy.ops.import_scene.gltf if name.endswith("glb") else bpy.ops.wm.usd_import)(filepath=str(Path(name).absolute()))
    scene.camera = next(each for each in bpy.data.objects if each.type == "CAMERA")
    for frame in range(0, 6 * FPS, 23):
        rows = (np.abs(tracks["t"] - 1 - frame / FPS) < 1e-6) & (tracks["kind"] == "bird")
        wanted = np.column_stack([tracks[axis][rows] for axis in "xyz"]) @ TO_Z_UP.T
        misses.append(np.linalg.norm(birds_at(first + frame)[0][:, None, :3, 3] - wanted, axis=2).min(axis=0).max())
    tops = np.array([birds_at(first + 40 + tenth / 10)[1] for tenth in range(60)])
    jerk = np.abs(np.diff(tops, axis=0)).max() / np.ptp(tops, axis=0).max()

    later, now = (in_pixels(birds_at(first + frame)[0][:, :3, 3]) for frame in (41, 40))
    scene.render.use_motion_blur = True
    render(f"{name}.png")
    scene.render.use_motion_blur, bpy.context.view_layer.use_pass_vector, scene.cycles.samples = False, True, 1
    scene.render.image_settings.media_type, scene.cycles.filter_width = "MULTI_LAYER_IMAGE", 0.01
    bpy.context.view_layer.use_pass_combined = False
    for each in bpy.data.objects:
        each.hide_render |= each.name.lower() in ("wood", "leaves", "birdspoints")
    render(f"{name}.exr")
    vectors = read_vectors(f"{name}.exr")
    inside = ((now > 0) & (now < SIZE)).all(axis=1)
    found = vectors[now[inside, 1].astype(int), now[inside, 0].astype(int)]
    hit = found.any(axis=1)
    errors = np.linalg.norm(found[hit] * (-1, 1) - (later - now)[inside][hit], axis=1)
    moves = np.linalg.norm(later - now, axis=1)[inside][hit]
    print(f"{name}: positions within {1000 * max(misses):.2g} mm")
    print(f"  wings move at most {jerk:.0%} of their stroke in a tenth of a frame")
    print(f"  motion vectors at {hit.sum()} of {inside.sum()} birds' middles")
    print(f"  their median is {np.median(moves):.1f} pixels, and that of their error {np.median(errors):.2f}")
    return bool(
        max(misses) < 1e-3 and 0 < jerk < 0.25 and hit.mean() > 0.5 and np.median(errors) < 0.2 * np.median(moves)
    )


def read_vectors(name: str) -> Any:
    """Toward the next frame, (H, W, 2) pixels."""
    file = OpenImageIO.ImageInput.open(name)
    for part in range(8):
        if file.seek_subimage(part, 0) and (
            ours := [at for at, each in enumerate(file.spec().channelnames) if "Vector" in each]
        ):
            names = [file.spec().channelnames[at][-1] for at in ours]
            return file.read_image(part, 0, 0, file.spec().nchannels, "float")[
                ..., [ours[names.index(each)] for each in "ZW"]
            ]
    raise LookupError(f"{name} has no vectors")


def check_camera(name: str) -> bool:
    """It rides on a turning parent, rolls and zooms."""
    scene = new_scene()
    scene.camera, crane = (
        bpy.data.objects.new(*each) for each in (("Lens", bpy.data.cameras.new("Lens")), ("Crane", None))
    )
    for each in (scene.camera, crane):
        scene.collection.objects.link(each)
    scene.camera.parent, scene.frame_end, lens = crane, 24, scene.camera.data
    lens.shift_x, lens.shift_y = (0.05, -0.03) if name.endswith("usdc") else (0, 0)
    for frame, place, turn, focal, swing in (
        (1, (0, -25, 9), (1.6, 0.3, 0), 30, 0),
        (24, (4, -18, 16), (1.3, -0.4, 0.2), 55, 0.5),
    ):
        scene.camera.location, scene.camera.rotation_euler, lens.lens, crane.rotation_euler[2] = (
            place,
            turn,
            focal,
            swing,
        )
        for holder, key in (
            (scene.camera, "location"),
            (scene.camera, "rotation_euler"),
            (lens, "lens"),
            (crane, "rotation_euler"),
        ):
            holder.keyframe_insert(key, frame=frame)
    if name.endswith("glb"):
        bpy.ops.export_scene.gltf(
            filepath=name, export_cameras=True, export_pointer_animation=True, export_animation_mode="SCENE"
        )
    else:
        bpy.ops.wm.usd_export(filepath=str(Path(name).absolute()), export_animation=True)
    Path("ball.toml").write_text(BALL)
    flock3d(
        f"render ball.toml --set camera.file={name} --seconds {24 / FPS} --size 960x540 --transparent -o {name}-frames/"
    )
    misses = []
    for frame in range(1, 25):
        scene.frame_set(frame)
        alpha = OpenImageIO.ImageBuf(f"{name}-frames/frame_{frame:05}.png").get_pixels()[..., 3]
        middle = (np.indices(alpha.shape)[::-1] * alpha).sum(axis=(1, 2)) / alpha.sum() + 0.5
        misses.append(np.linalg.norm(middle - in_pixels([TO_Z_UP @ POINT])[0]))
    print(f"{name}: a ball is drawn within {max(misses):.2f} pixels of where Blender has it, in 24 frames")
    return bool(max(misses) < 0.5)


if __name__ == "__main__":
    FLOCK3D, folder = (Path(argument).absolute() for argument in sys.argv[1:])
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    flock3d(f"run {SHOT} -o tracks.npz")
    passed = [
        check_camera("camera.glb"),
        check_camera("camera.usdc"),
        check_shot("shot.usdc", 1),
        check_shot("shot.glb", 0),
    ]
    sys.exit(not all(passed))
