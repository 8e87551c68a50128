"""A mark: the birds' centre is there at Blender's frame."""

from pathlib import Path

import numpy as np

from scripts.blender.common import FIRST_FRAMES, FPS, TO_Z_UP, birds_at, import_shot

FRAME = 96
POSITION = [-10, 12, 8]  # m
RADIUS = 1.0  # m
SCENE = f"""\
shot = {{ start = 4, fps = {FPS}, frames = 120 }}
flock.count = 150
marks = [{{ frame = {FRAME}, position = {POSITION}, radius = {RADIUS} }}]
"""


def check_mark(suffix: str) -> bool:
    Path("mark.toml").write_text(SCENE, "utf-8")
    name = f"mark.{suffix}"
    import_shot("mark.toml", name)
    frame = FRAME - 1 + FIRST_FRAMES[suffix]
    before, miss, after = (
        np.linalg.norm(birds_at(frame + offset).positions.mean(axis=0) - TO_Z_UP @ POSITION) for offset in (-1, 0, 1)
    )
    print(f"{name}: at frame {frame} the centre is {miss:.3f} m from the mark; beside it, {before:.3f} and {after:.3f}")
    return bool(miss < np.min([RADIUS, before, after]))
