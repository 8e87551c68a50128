"""Cameras, from flock3d to Blender and back."""

from pathlib import Path

import bpy
import numpy as np

from scripts.blender.common import (
    FIRST_FRAMES,
    FPS,
    SIZE,
    TO_Z_UP,
    import_shot,
    new_scene,
    project,
    read_alpha,
    run_flock3d,
    set_frame,
)

BALL_POSITION = (2.0, 11.0, -1.0)  # m, with y up
BALL = f"""\
flock = {{ count = 1, min_speed = 0, noise = 0, realism = 0, model = {{ path = "sphere", size = 0.6 }} }}
start = {{ positions = [{list(BALL_POSITION)}], velocities = [[0, 0, 0]] }}
"""
ZOOM = "camera.keyframes = [{ time = 0, field_of_view = 60 }, { time = 1, field_of_view = 20 }]"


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
