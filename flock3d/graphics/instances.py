"""Packing birds for the GPU: each as it is and as it was a step ago, sorted by level of detail."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.chance import trait
from flock3d.creatures.creature import clip_traits, gaits
from flock3d.geometry.camera import Camera
from flock3d.geometry.vectors import Indices, Scalars, length
from flock3d.sim.frame import Birds, Blend

# The inputs of `shaders/bird_instance.glsl`.
RECORD = np.dtype(
    [
        ("in_place", "f4", 4),
        ("in_move", "f4", 4),
        ("in_heading", "i2", 4),
        ("in_up", "i2", 4),
        ("in_old_heading", "i2", 4),
        ("in_old_up", "i2", 4),
        ("in_paint", "u1", 4),
    ]
)
SPAN_IN_PIXELS = (60.0, 11.0)  # below these, the next level of detail is drawn
SPRITE = 4.5  # pixels of span, below which a bird is a dot
BRIGHTEST_PAINT = 4.0  # it is stored as a square root, which keeps dark colours apart
UNIT = 32767
MOST_COUNTED = 8  # gaits, or beats in a step


def sort_by_detail(
    birds: Birds, spans: Scalars, camera: Camera, height: int, detail: float, triangles: list[int], budget: int
) -> tuple[Indices, Indices]:
    """An order for the birds, and how many in it are of each level, and then sprites.

    `triangles` are those of a bird at each level. Where a level would go over the budget, its farthest birds drop to
    the next. `height` is the picture's, in pixels.
    """
    # One over each bird's span in pixels. Each changes level at its own distance, so a flock never does all at once.
    smallness = length(birds.positions.T - camera.eye.astype(np.float32)[:, None]) / spans
    smallness *= 2 * camera.spread / height * (0.85 + 0.3 * trait(birds.ids, 1))
    limits = [min(detail / pixels, 1 / SPRITE) for pixels in SPAN_IN_PIXELS[: len(triangles) - 1]] + [1 / SPRITE]
    levels, taken = np.zeros(len(birds), np.uint8), 0
    for limit, cost in zip(limits, triangles, strict=True):
        most = taken + max(budget // len(triangles) // cost, 1)
        if np.count_nonzero(smallness < limit) > most:
            limit = np.partition(smallness, most)[most]
        levels += smallness >= limit
        taken = int(np.count_nonzero(smallness < limit))
    return np.argsort(levels, kind="stable"), np.bincount(levels, minlength=len(triangles) + 1)


def pack(birds: Birds, spans: Scalars, paint: NDArray[Any]) -> NDArray[Any]:
    """(N,) records. Of a blend, both ends are packed, and the shader mixes them."""
    before, after = (birds.before, birds.after) if isinstance(birds, Blend) else (birds, birds)
    moves, beats = (birds.moves, birds.beats) if isinstance(birds, Blend) else (0, 0)
    records = np.empty(len(birds), RECORD)
    for name, vectors, numbers in (
        ("in_place", after.positions, spans),
        ("in_move", moves, after.wing_phases),
        ("in_heading", after.headings * UNIT, clip_traits(after) * UNIT),
        ("in_old_heading", before.headings * UNIT, beats * (UNIT / MOST_COUNTED)),
        ("in_up", after.ups * UNIT, gaits(after) * (UNIT / MOST_COUNTED)),
        ("in_old_up", before.ups * UNIT, gaits(before) * (UNIT / MOST_COUNTED)),
    ):
        records[name][:, :3], records[name][:, 3] = vectors, numbers
    records["in_paint"] = 255 * np.sqrt((paint / np.array([BRIGHTEST_PAINT] * 3 + [1], np.float32)).clip(0, 1)) + 0.5
    return records
