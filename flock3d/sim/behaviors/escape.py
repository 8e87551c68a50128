"""Escape: flee the predators nearby."""

import numpy as np

from flock3d.geometry.vectors import Vectors, length
from flock3d.sim.behaviors.situation import Few, Situation, for_some

ESCAPE_GAIN = 40.0  # m/s², at the predator's beak


def escape(now: Situation) -> Few | None:
    """Steer away from the mean position of the predators within the radius, harder the closer the nearest is."""
    settings, predators = now.scene.predators, now.whole.predators.positions
    if not (predators.size and settings.flee_weight and settings.flee_radius):
        return None
    afraid = now.world.box.near_any(now.flyers.positions, predators, settings.flee_radius)
    return for_some(now, afraid, lambda some, _: _flee(some))


def _flee(now: Situation) -> Vectors:
    settings, box = now.scene.predators, now.world.box
    offsets = box.shortest(now.flyers.positions[:, None] - now.whole.predators.positions[:, :, None])
    closeness = (1 - length(offsets) / np.float32(max(settings.flee_radius, 1e-6))).clip(0)
    away = now.way_of(box.in_plane((offsets * (closeness > 0)).sum(axis=1)))
    return now.turning(settings.flee_weight * ESCAPE_GAIN * closeness.max(axis=0) * away)
