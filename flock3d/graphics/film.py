"""The filmic curve of `shaders/common/film.glsl`, its constants and its inverse."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Colors = NDArray[np.floating[Any]]

# These two are shared with the shaders. After a change, run `python -m scripts.shader_headers`.
FILM_PIVOT = 0.55  # the curve is halfway to white at this, after the contrast
MID_TONE = 0.5  # the radiance of a typical sky
CONTRAST = 1.25
WHITE = 0.998  # the curve never reaches 1, so a brighter display value counts as this


def to_display(radiance: Colors) -> Colors:
    """Linear radiance to display RGB, from 0 to 1."""
    contrasted = radiance**CONTRAST
    display: Colors = np.sqrt(contrasted / (contrasted + FILM_PIVOT))
    return display


def to_radiance(display: Colors) -> Colors:
    """Display RGB, from 0 to 1, to linear radiance."""
    squared = np.minimum(display, WHITE) ** 2
    radiance: Colors = (FILM_PIVOT * squared / (1 - squared)) ** (1 / CONTRAST)
    return radiance
