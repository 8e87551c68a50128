"""What colour each bird is."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.vectors import Scalars
from flock3d.sim.flyers import trait
from flock3d.sim.frame import Birds, Frame

LEADER_PAINT = (1.9, 0.95, 0.03, 1.0)
LEADER_SCALE = 1.8


def plumage(birds: Birds) -> NDArray[Any]:
    """Paint, (N, 4), that leaves each bird its own plumage, a little lighter or darker and warmer or cooler."""
    tone, warmth = 0.8 + 0.4 * trait(birds.ids, 2), 0.3 * (trait(birds.ids, 3) - 0.5)
    return np.column_stack([tone * (1 + warmth), tone * (1 + 0.5 * warmth), tone * (1 - 0.5 * warmth), 0 * tone])


def dress(frame: Frame) -> tuple[NDArray[Any], Scalars]:
    """Each bird's paint, (N, 4), and how much larger than its model it is drawn, (N,)."""
    paint, scales = plumage(frame.birds), np.ones(len(frame.birds), np.float32)
    if frame.scene.leader.mode != "off":
        paint[:1], scales[:1] = LEADER_PAINT, LEADER_SCALE
    return paint, scales
