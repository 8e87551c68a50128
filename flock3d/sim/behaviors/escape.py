"""Escape: flee the predators nearby."""

import numpy as np

from flock3d.geometry.vectors import Vectors, length, unit
from flock3d.sim.behaviors.situation import Situation

ESCAPE_GAIN = 40.0  # m/s², at the predator's beak


def escape(now: Situation) -> Vectors | None:
    """Steer away from the mean position of the predators within the radius, harder the closer the nearest is."""
    settings, positions = now.scene.predators, now.flyers.positions
    if not (len(now.predators) and settings.flee_weight and settings.flee_radius):
        return None
    away, fear = np.zeros_like(positions), np.zeros_like(now.speeds)
    for predator in now.predators.positions.T:
        offsets = now.world.box.shortest(positions - predator[:, None])
        closeness = 1 - length(offsets) / max(settings.flee_radius, 1e-6)
        away += offsets * (closeness > 0)
        fear = np.maximum(fear, closeness)
    return now.turning(settings.flee_weight * ESCAPE_GAIN * fear * unit(now.world.box.in_plane(away), now.dodges))
