"""The region in which a species' birds start."""

import numpy as np

from flock3d.core.setting_types import COORDINATE_RANGE
from flock3d.geometry.vectors import Vectors, column
from flock3d.scene.settings.species import Species
from flock3d.scene.world.box import Box

DEFAULT_REGION = column((0.6, 0.45, 0.6))  # of the box, which leaves room for the first turn


def start_size(species: Species, box: Box) -> Vectors:
    """(3, 1) m. With `start.room`, it is scaled to give each bird that volume."""
    start = species.start
    size = box.size * DEFAULT_REGION if start.size is None else column(start.size)
    volume = size.prod(dtype=float) * (np.pi / 6 if start.region == "ball" else 1)
    if not (start.room and volume):
        return size
    scaled: Vectors = size * (start.room * species.count / volume) ** (1 / 3)
    return scaled.clip(max=COORDINATE_RANGE[1]).astype(np.float32)
