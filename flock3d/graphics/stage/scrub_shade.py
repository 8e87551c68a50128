"""The shade of the meadow's bushes, as a map over the hill. A planar shadow would stand off its curve."""

import math
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.vectors import smoothstep
from flock3d.graphics.stage import hill
from flock3d.graphics.stage.scrub import bushes
from flock3d.graphics.stage.stage import Stage

TEXELS = 1024  # along a side
WIDTH = 30 * hill.PLATEAU_RADIUS  # m at a stage scale of 1, as in `ground_maps.glsl`
COORDINATES = WIDTH * ((np.arange(TEXELS, dtype=np.float32) + 0.5) / TEXELS - 0.5)  # m, of the texels' centres
CENTER_HEIGHT, RADIUS = 0.3, 0.62  # of the sphere that stands for a bush of height 1
OPACITY = 0.85
REACH = 4.5  # heights, by which a low sun's shadow has faded out
MARGIN = 1.4  # heights, beyond which a bush hides little of the sky
SCALES_PER_OCTAVE = 4  # the hill grows as the camera leaves, and the map is remade only so often


def scrub_shade(stage: Stage) -> NDArray[np.uint8]:
    """The shares of the sun's light and of the sky's that are left, of 255: (TEXELS, TEXELS, 2), with rows along z."""
    scale = 2 ** (round(SCALES_PER_OCTAVE * math.log2(stage.scale)) / SCALES_PER_OCTAVE)
    return _shade(tuple(stage.light.to_light.tolist()), scale, len(bushes()) if stage.has_plants else 0)


@lru_cache(maxsize=2)  # for the two sides of a comparison
def _shade(to_light: tuple[float, ...], scale: float, count: int) -> NDArray[np.uint8]:
    light_x, light_y, light_z = to_light
    shade = np.full((TEXELS, TEXELS, 2), 255, np.uint8)
    for x, y, z, true_height, *_ in bushes()[:count].tolist():
        height = true_height / scale  # bushes do not grow with the hill
        columns, rows = _shaded_span(x, light_x, height), _shaded_span(z, light_z, height)
        # From each texel to the sphere's centre, in heights.
        to_x = (x - COORDINATES[columns]) / height
        to_y = (y - _ground_heights()[rows, columns]) / height + CENTER_HEIGHT
        to_z = (z - COORDINATES[rows, None]) / height
        squared = to_x**2 + to_y**2 + to_z**2
        along_light = np.maximum(to_x * light_x + to_y * light_y + to_z * light_z, 0)
        off_ray = np.sqrt(abs(squared - along_light**2))
        hidden_sun = smoothstep(1.15 * RADIUS, 0.7 * RADIUS, off_ray) * smoothstep(REACH, 0.5 * REACH, along_light)
        hidden_sky = (RADIUS**2 / np.maximum(squared, RADIUS**2)) ** 2
        for channel, hidden in enumerate((hidden_sun, hidden_sky)):
            shade[rows, columns, channel] = np.rint(shade[rows, columns, channel] * (1 - OPACITY * hidden))
    return shade


def _shaded_span(root: float, to_light: float, height: float) -> slice:
    """The texels along one axis that a bush may shade."""
    shadow_tip = root - REACH * height * to_light
    ends = min(root, shadow_tip) - MARGIN * height, max(root, shadow_tip) + MARGIN * height
    return slice(*np.searchsorted(COORDINATES, ends))


@cache
def _ground_heights() -> NDArray[np.float32]:
    """(TEXELS, TEXELS) m."""
    return hill.hill_height(*np.meshgrid(COORDINATES, COORDINATES)).astype(np.float32)
