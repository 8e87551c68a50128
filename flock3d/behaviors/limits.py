"""The size and the flight limits of one bird."""

from typing import Any

import numpy as np

from flock3d.behaviors.rng import SPEED_TRAIT, size_factor, variation_factor
from flock3d.engine.values import Scalar

MAX_TURN_PER_STEP = 1.2  # rad, at any dt; turns are computed from their tangent, which must stay finite


class Limits:
    """The species' limits, with this bird's own variation in size and cruise speed."""

    def __init__(self, settings: Any, id: Scalar) -> None:
        self.min_speed = settings.min_speed  # m/s
        self.max_speed = settings.max_speed  # m/s
        cruise_speed = settings.cruise_speed * variation_factor(id, SPEED_TRAIT, settings.variation)
        if not settings.is_particle:
            cruise_speed = np.clip(cruise_speed, self.min_speed, self.max_speed)
        self.cruise_speed: Scalar = cruise_speed  # m/s
        self.max_acceleration = settings.max_acceleration  # m/s²
        self.max_turn_rate = np.radians(settings.max_turn_rate)  # rad/s
        self.wingspan = settings.model.size * size_factor(id, settings.variation)  # m

    def turn_radius(self, speed: Scalar) -> Scalar:
        """The radius, m, of the tightest possible turn at a speed."""
        return speed * np.maximum(speed / self.max_acceleration, 1 / self.max_turn_rate)
