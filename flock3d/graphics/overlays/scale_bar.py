"""Choosing a scale bar. In perspective a length is true at one depth only, here that of the camera's target."""

import math
from typing import NamedTuple

import numpy as np

from flock3d.graphics.canvas import Size
from flock3d.graphics.view import View
from flock3d.scene.camera.orbit import Camera

MAX_WIDTH = 0.25  # of the image's


class ScaleBar(NamedTuple):
    pixels: int
    length: str  # such as "10 m"
    depth: str


def scale_bar_of(camera: Camera, size: Size, unit: str) -> ScaleBar | None:
    """The longest that fits, of 1, 2 or 5 times a power of ten. None if the target is not ahead of the camera."""
    _, (depth,) = camera.project([camera.target])
    if depth <= 0:  # the ground can hold the eye above it
        return None
    pixels_per_unit = View(camera, size, size[0] / size[1]).focal_length / depth
    longest = MAX_WIDTH * size[0] / pixels_per_unit
    decade = 10.0 ** math.floor(math.log10(longest))
    length = decade * max((step for step in (2, 5) if step * decade <= longest), default=1)
    pixels = max(round(length * pixels_per_unit), 1)
    return ScaleBar(pixels, f"{_rounded(length)} {unit}", f"at {_rounded(depth)} {unit} from the camera")


def _rounded(number: float) -> str:
    """To three significant digits, with no exponent."""
    return np.format_float_positional(number, 3, fractional=False, trim="-")
