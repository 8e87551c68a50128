"""What the guidance to marks reads: their table, and the most that it may ask of a flock."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from flock3d.behaviors.avoidance.walls import REPULSION_RANGE
from flock3d.behaviors.integrators.aerodynamic import STALL_MARGIN, stall_speed
from flock3d.engine.table import Table
from flock3d.engine.values import portable
from flock3d.geometry.vectors import columns
from flock3d.scene.settings.mark import Mark
from flock3d.scene.settings.shot import Shot
from flock3d.scene.settings.species import Species
from flock3d.scene.world.box import Box
from flock3d.scene.world.start_region import start_size

BUDGET_SHARE = 0.5  # the rest is left for separation and the other rules
TURN_RATE_SHARE = 0.8
MAX_BANKED_TURN = 15.0  # m/s², of an aerodynamic bird: a bank of 57°
EASY_TURN_LIFT = 12.35  # m/s², that holds a bird level in half that turn
SLOW_PACE = 0.8  # of the cruise speed
MAX_CLIMB_SINE = 0.5
MIN_MARK_INTERVAL = 0.01  # s; keeps the velocity between two marks finite


@dataclass(frozen=True)
class Envelope:
    cruise_speed: float  # m/s
    slow_speed: float  # m/s
    max_speed: float  # m/s
    climb_sine: float
    acceleration: float  # m/s²
    loop_seconds: float  # of the tightest circle at the cruise speed
    flock_radius: float  # m; birds further than this from the centre are drawn in
    wall_room: float  # m, that the centre keeps from a wall if it can

    @classmethod
    def of(cls, species: Species, box: Box) -> "Envelope":
        speed = species.usual_speed
        is_aerodynamic = species.flight == "aerodynamic"
        slowest = species.min_speed
        if is_aerodynamic:  # such a bird keeps above its stall speed, so it needs a pace from which it can still slow
            slowest = max(slowest, STALL_MARGIN * float(stall_speed(species.aerodynamics, EASY_TURN_LIFT)))
            slowest = min(slowest, species.max_speed)
            speed = min(max(speed, slowest / SLOW_PACE), species.max_speed)
        turning = TURN_RATE_SHARE * math.radians(species.max_turn_rate) * speed
        acceleration = min(BUDGET_SHARE * species.max_acceleration, turning)
        if is_aerodynamic:
            acceleration = min(acceleration, MAX_BANKED_TURN)
        radius = _flock_radius(species, box)
        return cls(
            cruise_speed=speed,
            slow_speed=max(SLOW_PACE * speed, slowest),
            max_speed=species.max_speed,
            climb_sine=min(MAX_CLIMB_SINE, 0.7 * math.radians(species.max_pitch)),
            acceleration=acceleration,
            loop_seconds=2 * math.pi * speed / acceleration,
            flock_radius=radius,
            wall_room=radius + REPULSION_RANGE * species.model.size,
        )


def _flock_radius(species: Species, box: Box) -> float:
    """m: room for every bird at its usual spacing, or that of a flock that was given a size to start with."""
    count = np.array(species.count, np.float32)
    spacings = 0.3 * math.sqrt(count) if box.flat else 0.45 * float(portable(np.power, count, 1 / 3))
    radius = spacings * species.separation.radius
    if species.start.size or species.start.room:
        radius = max(radius, float(start_size(species, box).max()) / 2)
    return min(radius, float(box.size[::2].min()) / 5) if box.boundary == "walls" else radius


@lru_cache(maxsize=8)
def mark_table(marks: tuple[Mark, ...], shot: Shot) -> Table:
    """In order: `time`, `position`, and the velocity `onward` that leads straight to the next, or 0."""
    in_order = sorted(marks, key=shot.time_of)
    times = np.array([shot.time_of(each) for each in in_order])
    positions = columns([each.position for each in in_order])
    intervals = np.diff(times, append=np.inf).clip(MIN_MARK_INTERVAL)
    return Table.of(time=times, position=positions, onward=np.diff(positions, append=positions[:, -1:]) / intervals)
