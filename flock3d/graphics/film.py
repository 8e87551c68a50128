"""The filmic curve of `shaders/common/film.glsl`, its constants and its inverse."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Colors = NDArray[np.floating[Any]]

# These three are shared with the shaders. After a change, run `python -m scripts.shader_headers`.
FILM_PIVOT = 0.56  # the curve is halfway to white at this, after the contrast
FILM_TOE = 0.35  # the contrast is linear well below this radiance, which keeps shadows open, and quadratic above
MID_TONE = 0.5  # the radiance of a typical sky
WHITE = 0.998  # the curve never reaches 1, so a brighter display value counts as this


def to_display(radiance: Colors) -> Colors:
    """Linear radiance to display RGB, from 0 to 1."""
    contrasted = radiance * (radiance + FILM_TOE)
    display: Colors = np.sqrt(contrasted / (contrasted + FILM_PIVOT))
    return display


def to_radiance(display: Colors) -> Colors:
    """Display RGB, from 0 to 1, to linear radiance."""
    squared = np.minimum(display, WHITE) ** 2
    contrasted = FILM_PIVOT * squared / (1 - squared)
    radiance: Colors = np.sqrt(contrasted + FILM_TOE**2 / 4) - FILM_TOE / 2
    return radiance
