"""Imports a shot into real Blender and compares it with the tracks of the same run.

Blender's `bpy` needs an environment of its own:

    python3.11 -m venv blender && blender/bin/pip install bpy==5.0.1
    flock3d run landing --seconds 12 -o shot.usdc
    flock3d run landing --seconds 12 -o shot.npz
    blender/bin/python scripts/check_blender.py shot.usdc shot.npz picture.png

The scene `control` with `--set flock.realism=0` flies in every direction.
"""

import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np

FPS = 30
TO_Z_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])


def birds_at(frame: int) -> tuple[Any, set[str]]:
    """Each bird's matrix, (N, 4, 4), and the names of the poses in use."""
    bpy.context.scene.frame_set(frame)
    found = [
        (np.array(each.matrix_world), each.object.name)
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.is_instance and each.object.name.startswith("Piece0") and each.parent.name.startswith("Birds")
    ]
    return np.array([matrix for matrix, _ in found]), {name for _, name in found}


def render(path: Path, frame: int) -> Any:
    scene = bpy.context.scene
    scene.frame_set(frame)
    scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)
    return np.array(bpy.data.images.load(str(path)).pixels).reshape(-1, 4)


def main(shot: Path, tracks_file: Path, picture: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.usd_import(filepath=str(shot))
    scene, tracks = bpy.context.scene, dict(np.load(tracks_file))
    misses, angles, directions, poses = [], [], [], set()
    for frame in range(1, scene.frame_end + 1, 7):
        rows = (np.abs(tracks["t"] - (frame - 1) / FPS) < 1e-6) & (tracks["kind"] == "bird")
        positions, velocities = (
            np.column_stack([tracks[prefix + axis][rows] for axis in "xyz"]) @ TO_Z_UP.T for prefix in ("", "v")
        )
        matrices, names = birds_at(frame)
        misses.append(np.linalg.norm(matrices[:, :3, 3] - positions, axis=1).max())
        flying = tracks["state"][rows] == "flying"
        beaks, ways = (
            each[flying] / np.linalg.norm(each[flying], axis=1, keepdims=True)
            for each in (matrices[:, :3, 2], velocities)
        )
        angles += np.degrees(np.arcsin(np.linalg.norm(beaks - ways, axis=1) / 2) * 2).tolist()
        directions += np.rint(ways).astype(int).tolist()
        poses |= names

    scene.camera, scene.world = bpy.data.objects["Camera"], bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.45, 0.62, 0.9, 1)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 12, False
    scene.render.resolution_x, scene.render.resolution_y = 960, 540
    bpy.data.objects["Birds"].hide_render = True
    without = render(picture, scene.frame_end // 3)
    bpy.data.objects["Birds"].hide_render = False
    covered = int((np.abs(render(picture, scene.frame_end // 3) - without).max(axis=1) > 0.2).sum())

    print(f"positions within {max(misses):.2g} m; beaks within {max(angles):.2f} degrees of the velocity")
    print(
        f"{len(set(map(tuple, directions)))} of 26 directions flown; {len(poses)} poses; birds cover {covered} pixels"
    )
    sys.exit(max(misses) > 1e-3 or max(angles) > 1 or len(poses) < 3 or covered < 500)


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
