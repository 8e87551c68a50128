"""What colour each bird is."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.sim.flyers import trait
from flock3d.sim.frame import Birds


def plumage(birds: Birds) -> NDArray[Any]:
    """Paint, (N, 4), that leaves each bird its own plumage, a little lighter or darker and warmer or cooler."""
    tone, warmth = 0.8 + 0.4 * trait(birds.ids, 2), 0.3 * (trait(birds.ids, 3) - 0.5)
    return np.column_stack([tone * (1 + warmth), tone * (1 + 0.5 * warmth), tone * (1 - 0.5 * warmth), 0 * tone])
