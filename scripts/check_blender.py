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
SEAM = """\
flock = { count = 1, noise = 0 }
world = { boundary = "wrap", size = [60, 26, 60] }
start = { positions = [[27, 13, 0]], velocities = [[8, 0, 0]] }
camera.mode = "chase"
"""
ZOOM = "camera.keyframes = [{ time = 0, field_of_view = 60 }, { time = 1, field_of_view = 20 }]"
FIRST_FRAMES = {"usdc": 1, "glb": 0}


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


def imported(line: str, name: str) -> Any:
    """The scene that Blender makes of a run's shot."""
    flock3d(f"run {line} --fps {FPS} -o {name}")
    scene = new_scene()
    (bpy.ops.import_scene.gltf if name.endswith("glb") else bpy.ops.wm.usd_import)(filepath=str(Path(name).absolute()))
    scene.camera = next((each for each in bpy.data.objects if each.type == "CAMERA"), None)
    return scene


def go_to(frame: float) -> None:
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)


def coordinates(points: Any) -> Any:
    """Of a mesh's vertices or a cloud's points, (N, 3)."""
    points.foreach_get("co", values := np.zeros(3 * len(points)))
    return values.reshape(-1, 3)


def birds_at(frame: float) -> tuple[Any, Any]:
    """Each bird's matrix, (N, 4, 4), and the height of its wingtip above its body, (N,) spans."""
    go_to(frame)
    matrices, tips = [], []
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        in_usd = each.object.type == "MESH" and each.parent and each.parent.name == "Birds"
        if in_usd or each.object.name.startswith("flock "):
            tip = coordinates(each.object.original.data.vertices)[:, 0].argmax()  # outermost in the glide
            matrices.append(np.array(each.matrix_world))
            tips.append(each.object.data.vertices[tip].co[1 if in_usd else 2])
    return np.array(matrices), np.array(tips)


def in_pixels(points: Any) -> Any:
    """From the top left."""
    scene = bpy.context.scene
    seen = np.array([world_to_camera_view(scene, scene.camera, Vector(each))[:2] for each in points])
    return (seen * (1, -1) + (0, 1)) * SIZE


def render(name: str) -> Any:
    bpy.context.scene.render.filepath = str(Path(name).absolute())
    bpy.ops.render.render(write_still=True)


def check_shot(name: str, first: int) -> bool:
    scene, tracks, misses = imported(SHOT, name), dict(np.load("tracks.npz")), []
    for frame in range(0, 6 * FPS, 23):
        rows = (np.abs(tracks["t"] - 1 - frame / FPS) < 1e-6) & (tracks["kind"] == "bird")
        wanted = np.column_stack([tracks[axis][rows] for axis in "xyz"]) @ TO_Z_UP.T
        misses.append(np.linalg.norm(birds_at(first + frame)[0][:, None, :3, 3] - wanted, axis=2).min(axis=0).max())
    tips = np.array([birds_at(first + 40 + tenth / 10)[1] for tenth in range(60)])
    jerk = np.abs(np.diff(tips, axis=0)).max() / np.ptp(tips, axis=0).max()

    later, now = (in_pixels(birds_at(first + frame)[0][:, :3, 3]) for frame in (41, 40))
    scene.render.use_motion_blur = True
    render(f"{name}.png")
    scene.render.use_motion_blur, bpy.context.view_layer.use_pass_vector, scene.cycles.samples = False, True, 1
    scene.render.image_settings.media_type, scene.cycles.filter_width = "MULTI_LAYER_IMAGE", 0.01
    bpy.context.view_layer.use_pass_combined = False
    for each in bpy.data.objects:
        each.hide_render |= each.name.lower() in ("wood", "leaves")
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


def check_wingtips() -> bool:
    """Blender clamps a morph target's weight, which would cut a stroke short."""
    strokes = []
    for ending, first in FIRST_FRAMES.items():
        imported("boids --birds 20 --seconds 2 --alone", f"wings.{ending}")
        strokes.append(np.array([birds_at(first + half / 2)[1] for half in range(2 * (2 * FPS - 1))]))
        print(f"wings.{ending}: wingtips travel from {strokes[-1].min():.2f} to {strokes[-1].max():.2f} spans")
    miss = np.abs(np.sort(strokes[0]) - np.sort(strokes[1])).max()  # Blender lists the birds in an order of its own
    print(f"  in the two formats they are within {miss:.3f} spans of each other")
    return bool(miss < 0.01 and np.ptp(strokes[0]) > 0.4)


def check_points() -> bool:
    scene = imported("boids --birds 20 --seconds 1", "points.usdc")
    birds = birds_at(20)[0][:, :3, 3]
    cloud = bpy.data.objects["BirdsPoints"].evaluated_get(bpy.context.evaluated_depsgraph_get())
    matrix = np.array(cloud.matrix_world)
    miss = np.abs(coordinates(cloud.data.points) @ matrix[:3, :3].T + matrix[:3, 3] - birds).max()

    # The camera looks at one point from close by, with nothing else in sight.
    for each in bpy.data.objects:
        each.hide_render = each.name not in ("BirdsPoints", "Shot", "Points")
    scene.camera = bpy.data.objects.new("Close", bpy.data.cameras.new("Close"))
    scene.collection.objects.link(scene.camera)
    scene.camera.location, scene.render.film_transparent = birds[0] + (0, 0, 0.3), True
    render("points.png")
    seen = np.count_nonzero(OpenImageIO.ImageBuf("points.png").get_pixels()[..., 3])
    print(f"points.usdc: each point is within {1000 * miss:.2g} mm of its bird, and they cover {seen} pixels")
    return bool(miss < 1e-3 and not seen)


def check_seam(ending: str) -> bool:
    """A bird flies along x through the seam at 30 m, and the camera chases it."""
    Path("seam.toml").write_text(SEAM)
    scene, places, gaps = imported("seam.toml --seconds 1", f"seam.{ending}"), [], []
    for tenth in range(10 * (FPS - 1)):
        places.append(birds_at(FIRST_FRAMES[ending] + tenth / 10)[0][0, :3, 3])
        gaps.append(np.linalg.norm(places[-1] - scene.camera.matrix_world.translation))
    across = np.array(places)[:, 0]
    print(f"seam.{ending}: the bird stays {np.abs(across).min():.1f} m from the middle, and the camera within")
    print(f"  {max(gaps):.1f} m of it")
    return bool(np.ptp(across) > 59 and np.abs(across).min() > 20 and np.ptp(gaps) < 0.5)


def check_zoom(ending: str) -> bool:
    Path("zoom.toml").write_text(ZOOM)
    scene, angles = imported("zoom.toml --birds 1 --seconds 1.1", f"zoom.{ending}"), []
    for frame in (0, FPS // 2, FPS):
        go_to(FIRST_FRAMES[ending] + frame)
        _, top, depth = scene.camera.data.view_frame(scene=scene)[0]
        angles.append(np.degrees(2 * np.arctan(top / -depth)))
    print(f"zoom.{ending}: the field of view goes through", ", ".join(f"{each:.1f}" for each in angles), "degrees")
    return bool(np.allclose(angles, (60, 40, 20), atol=0.1))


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
        check_wingtips(),
        check_points(),
        *(check(ending) for check in (check_seam, check_zoom) for ending in FIRST_FRAMES),
        *(check_camera(f"camera.{ending}") for ending in FIRST_FRAMES),
        *(check_shot(f"shot.{ending}", first) for ending, first in FIRST_FRAMES.items()),
    ]
    sys.exit(not all(passed))
