"""Measures how real Blender imports flock3d's shots, and how flock3d imports Blender's cameras and animations.

Blender's `bpy` needs an environment of its own. The shots, and Cycles' renders of them, go into `folder`. Name some
checks after it to run only those.

    python3.11 -m venv blender && blender/bin/pip install bpy==5.0.1 OpenImageIO
    blender/bin/python -m scripts.blender .venv/bin/flock3d folder
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from scripts.blender import animated_meshes, birds, cameras, exr, marks
from scripts.blender.common import FIRST_FRAMES


def in_each_format(check: Callable[[str], bool]) -> Callable[[], bool]:
    return lambda: all([check(suffix) for suffix in FIRST_FRAMES])  # noqa: C419 - a failure must not stop the rest


CHECKS = {
    "wingtips": birds.check_wingtips,
    "points": birds.check_points,
    "seam": in_each_format(birds.check_seam),
    "shot": in_each_format(birds.check_shot),
    "zoom": in_each_format(cameras.check_zoom),
    "camera": in_each_format(cameras.check_camera),
    "mark": in_each_format(marks.check_mark),
    "animation": in_each_format(animated_meshes.check_animation),
    "exr": exr.check_exr,
}

if __name__ == "__main__":
    _, _, folder, *names = sys.argv
    Path(folder).mkdir(exist_ok=True)
    os.chdir(folder)
    failed = [name for name in names or CHECKS if not CHECKS[name]()]
    sys.exit(f"These failed: {', '.join(failed)}" if failed else 0)
