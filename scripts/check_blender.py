"""Measures how real Blender imports flock3d's shots, and how flock3d imports Blender's cameras.

Blender's `bpy` needs an environment of its own. The shots, and Cycles' renders of them, go into `folder`:

    python3.11 -m venv blender && blender/bin/pip install bpy==5.0.1 OpenImageIO
    blender/bin/python scripts/check_blender.py .venv/bin/flock3d folder
"""

import os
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
SHOT = "landing --start 1 --seconds 6"
BALL_POSITION = (2.0, 11.0, -1.0)  # m, with y up
BALL = f"""\
flock = {{ count = 1, min_speed = 0, noise = 0, realism = 0, model = {{ path = "sphere", size = 0.6 }} }}
start = {{ positions = [{list(BALL_POSITION)}], velocities = [[0, 0, 0]] }}
"""
SEAM = """\
flock = { count = 1, noise = 0 }
world = { boundary = "wrap", size = [60, 26, 60] }
start = { positions = [[27, 13, 0]], velocities = [[8, 0, 0]] }
camera.mode = "chase"
"""
ZOOM = "camera.keyframes = [{ time = 0, field_of_view = 60 }, { time = 1, field_of_view = 20 }]"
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


def render_motion_vectors(name: str) -> Array:
    """Cycles' vectors toward the next frame, (H, W, 2) pixels, with no trees to hide the birds."""
    scene = bpy.context.scene
    scene.render.use_motion_blur = False
    scene.render.image_settings.media_type = "MULTI_LAYER_IMAGE"
    scene.cycles.samples = 1
    scene.cycles.filter_width = 0.01
    bpy.context.view_layer.use_pass_vector = True
    bpy.context.view_layer.use_pass_combined = False
    for each in bpy.data.objects:
        each.hide_render |= each.name.lower() in ("wood", "leaves")
    render(name)

    file = OpenImageIO.ImageInput.open(name)
    assert file
    part = 0
    while file.seek_subimage(part, 0):
        channels = {title[-1]: index for index, title in enumerate(file.spec().channelnames) if "Vector" in title}
        if channels:
            image = np.asarray(file.read_image(part, 0, 0, file.spec().nchannels, "float"))
            return image[..., [channels["Z"], channels["W"]]]
        part += 1
    raise LookupError(f"{name} has no vectors")


def check_shot(suffix: str) -> bool:
    name = f"shot.{suffix}"
    first_frame = FIRST_FRAMES[suffix]
    import_shot(SHOT, name)
    results = [check_positions(name, first_frame), check_smooth_wings(first_frame), check_motion(name, first_frame)]
    return all(results)


def check_positions(name: str, first_frame: int) -> bool:
    tracks = dict(np.load("tracks.npz"))
    errors = []
    for frame in range(0, 6 * FPS, 23):
        rows = (np.abs(tracks["t"] - 1 - frame / FPS) < 1e-6) & (tracks["kind"] == "bird")
        expected = np.column_stack([tracks[axis][rows] for axis in "xyz"]) @ TO_Z_UP.T
        distances = np.linalg.norm(birds_at(first_frame + frame).positions[:, None] - expected, axis=2)
        errors.append(distances.min(axis=0).max())
    print(f"{name}: positions within {1000 * max(errors):.2g} mm")
    return bool(max(errors) < 1e-3)


def check_smooth_wings(first_frame: int) -> bool:
    heights = np.array([birds_at(first_frame + 40 + tenth / 10).wingtip_heights for tenth in range(60)])
    largest_step = np.abs(np.diff(heights, axis=0)).max() / np.ptp(heights, axis=0).max()
    print(f"  wings move at most {largest_step:.0%} of their stroke in a tenth of a frame")
    return bool(0 < largest_step < 0.25)


def check_motion(name: str, first_frame: int) -> bool:
    """Compare the motion vector at each bird's centre with where the bird is a frame later."""
    later = project(birds_at(first_frame + 41).positions)
    now = project(birds_at(first_frame + 40).positions)
    bpy.context.scene.render.use_motion_blur = True
    render(f"{name}.png")
    image = render_motion_vectors(f"{name}.exr")
    in_view = ((now > 0) & (now < SIZE)).all(axis=1)
    vectors = image[now[in_view, 1].astype(int), now[in_view, 0].astype(int)]
    has_vector = vectors.any(axis=1)
    moves = (later - now)[in_view][has_vector]
    median_move = np.median(np.linalg.norm(moves, axis=1))
    median_error = np.median(np.linalg.norm(vectors[has_vector] * (-1, 1) - moves, axis=1))
    print(f"  motion vectors at {has_vector.sum()} of {in_view.sum()} birds' centres")
    print(f"  their median is {median_move:.1f} pixels, and that of their error {median_error:.2f}")
    return bool(has_vector.mean() > 0.5 and median_error < 0.2 * median_move)


def check_wingtips() -> bool:
    """Blender clamps the weights of morph targets, which could cut a stroke short."""
    strokes = []
    for suffix, first_frame in FIRST_FRAMES.items():
        import_shot("boids --birds 20 --seconds 2 --alone", f"wings.{suffix}")
        heights = np.array([birds_at(first_frame + half / 2).wingtip_heights for half in range(2 * (2 * FPS - 1))])
        print(f"wings.{suffix}: wingtips travel from {heights.min():.2f} to {heights.max():.2f} spans")
        strokes.append(np.sort(heights))  # Blender lists the birds in an order of its own
    difference = np.abs(strokes[0] - strokes[1]).max()
    print(f"  in the two formats they are within {difference:.3f} spans of each other")
    return bool(difference < 0.01 and np.ptp(strokes[0]) > 0.4)


def check_points() -> bool:
    """The point cloud has to lie on the birds, and be invisible."""
    scene = import_shot("boids --birds 20 --seconds 1", "points.usdc")
    birds = birds_at(20).positions
    cloud = bpy.data.objects["BirdsPoints"].evaluated_get(bpy.context.evaluated_depsgraph_get())
    matrix = np.array(cloud.matrix_world)
    error = np.abs(coordinates(cloud.data.points) @ matrix[:3, :3].T + matrix[:3, 3] - birds).max()

    # Look at one point from close by, with nothing else in sight.
    for each in bpy.data.objects:
        each.hide_render = each.name not in ("BirdsPoints", "Shot", "Points")
    scene.camera = bpy.data.objects.new("Close", bpy.data.cameras.new("Close"))
    scene.collection.objects.link(scene.camera)
    scene.camera.location = birds[0] + (0, 0, 0.3)
    scene.render.film_transparent = True
    render("points.png")
    covered = np.count_nonzero(read_alpha("points.png"))
    print(f"points.usdc: each point is within {1000 * error:.2g} mm of its bird, and they cover {covered} pixels")
    return bool(error < 1e-3 and not covered)


def check_seam(suffix: str) -> bool:
    """A bird flies along x through the seam at 30 m. Neither it nor the chasing camera may sweep across the box."""
    Path("seam.toml").write_text(SEAM)
    scene = import_shot("seam.toml --seconds 1", f"seam.{suffix}")
    xs = []
    camera_distances = []
    for tenth in range(10 * (FPS - 1)):
        position = birds_at(FIRST_FRAMES[suffix] + tenth / 10).positions[0]
        xs.append(position[0])
        camera_distances.append(np.linalg.norm(position - scene.camera.matrix_world.translation))
    print(f"seam.{suffix}: the bird stays {np.abs(xs).min():.1f} m from the middle, and the camera within")
    print(f"  {max(camera_distances):.1f} m of it")
    return bool(np.ptp(xs) > 59 and np.abs(xs).min() > 20 and np.ptp(camera_distances) < 0.5)


def check_zoom(suffix: str) -> bool:
    Path("zoom.toml").write_text(ZOOM)
    scene = import_shot("zoom.toml --birds 1 --seconds 1.1", f"zoom.{suffix}")
    angles = []
    for frame in (0, FPS // 2, FPS):
        set_frame(FIRST_FRAMES[suffix] + frame)
        _, top, depth = scene.camera.data.view_frame(scene=scene)[0]
        angles.append(np.degrees(2 * np.arctan(top / -depth)))
    print(f"zoom.{suffix}: the field of view goes through", ", ".join(f"{each:.1f}" for each in angles), "degrees")
    return bool(np.allclose(angles, (60, 40, 20), atol=0.1))


def animate_camera(has_lens_shift: bool) -> None:
    """Make a scene of 24 frames whose camera rides on a turning parent, rolls and zooms."""
    scene = new_scene()
    scene.frame_end = 24
    lens = bpy.data.cameras.new("Lens")
    camera = scene.camera = bpy.data.objects.new("Lens", lens)
    crane = bpy.data.objects.new("Crane", None)
    scene.collection.objects.link(camera)
    scene.collection.objects.link(crane)
    camera.parent = crane
    lens.shift_x, lens.shift_y = (0.05, -0.03) if has_lens_shift else (0, 0)
    for owner, attribute, first_value, last_value in (
        (camera, "location", (0, -25, 9), (4, -18, 16)),
        (camera, "rotation_euler", (1.6, 0.3, 0), (1.3, -0.4, 0.2)),
        (lens, "lens", 30, 55),
        (crane, "rotation_euler", (0, 0, 0), (0, 0, 0.5)),
    ):
        for frame, value in ((1, first_value), (24, last_value)):
            setattr(owner, attribute, value)
            owner.keyframe_insert(attribute, frame=frame)


def check_camera(suffix: str) -> bool:
    """Export a camera from Blender. Through it, flock3d has to draw a ball where Blender would."""
    name = f"camera.{suffix}"
    animate_camera(has_lens_shift=suffix == "usdc")
    if suffix == "glb":
        bpy.ops.export_scene.gltf(
            filepath=name, export_cameras=True, export_pointer_animation=True, export_animation_mode="SCENE"
        )
    else:
        bpy.ops.wm.usd_export(filepath=str(Path(name).absolute()), export_animation=True)
    Path("ball.toml").write_text(BALL)
    options = f"--set camera.file={name} --seconds {24 / FPS} --size {SIZE[0]}x{SIZE[1]} --transparent"
    run_flock3d(f"render ball.toml {options} -o {name}-frames/")
    errors = []
    for frame in range(1, 25):
        set_frame(frame)
        alpha = read_alpha(f"{name}-frames/frame_{frame:05}.png")
        centroid = (np.indices(alpha.shape)[::-1] * alpha).sum(axis=(1, 2)) / alpha.sum() + 0.5
        errors.append(np.linalg.norm(centroid - project([TO_Z_UP @ BALL_POSITION])[0]))
    print(f"{name}: a ball is drawn within {max(errors):.2f} pixels of where Blender has it, in 24 frames")
    return bool(max(errors) < 0.5)


if __name__ == "__main__":
    FLOCK3D, folder = (Path(argument).absolute() for argument in sys.argv[1:])
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    run_flock3d(f"run {SHOT} -o tracks.npz")
    results = [check_wingtips(), check_points()]
    for check in (check_seam, check_zoom, check_camera, check_shot):
        results += [check(suffix) for suffix in FIRST_FRAMES]
    sys.exit(not all(results))
