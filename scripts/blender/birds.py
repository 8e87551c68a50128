"""The birds of a shot: their positions, wings, motion vectors and points, and crossing a seam."""

from pathlib import Path

import bpy
import numpy as np
import OpenImageIO

from scripts.blender.common import (
    FIRST_FRAMES,
    FPS,
    SIZE,
    TO_Z_UP,
    Array,
    birds_at,
    coordinates,
    import_shot,
    project,
    read_alpha,
    render,
    run_flock3d,
)

SHOT = "landing --start 1 --seconds 6"
SEAM = """\
flock = { count = 1, noise = 0 }
world = { boundary = "wrap", size = [60, 26, 60] }
start = { positions = [[27, 13, 0]], velocities = [[8, 0, 0]] }
camera.mode = "chase"
"""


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
    run_flock3d(f"run {SHOT} -o tracks.npz")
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
