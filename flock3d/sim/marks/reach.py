"""Estimating, without flying, how long the guidance needs for the leg to a mark.

The estimate must hold for every seed, so it takes the worst heading that the flock may have, and keeps margins.
`python -m scripts.marks` tests those, by flying legs at the limit.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.integrators.aerodynamic import level_power
from flock3d.behaviors.wingbeat import GRAVITY
from flock3d.geometry.vectors import HORIZONTAL, Mask, Scalars
from flock3d.scene.settings.species import Species
from flock3d.scene.world.world import World
from flock3d.sim.mark_envelope import Envelope

Point = NDArray[np.float64]  # (3,)

TOP_SPEED_SHARE = 0.88  # of the highest; birds that dodge one another do not all fly one way
ACCELERATION_SHARE = 0.6  # of the envelope's
ARC_SHARE = 0.8  # of the envelope's acceleration
LEAD_ANGLES = np.linspace(0, np.pi, 50)  # rad; an arc's chord is sin(lead) / lead of its length
CLIMB_SHARE = 0.75
LAG = 0.25  # s
BANKING_LAG = 0.25  # s more, in aerodynamic flight
OBSTRUCTION_LAG = 0.7  # s more, with a solid in the way
CRAMPED_DETOUR = 1.4  # times as long, beside a wall or a solid
POINTS_TRIED = 30  # along a leg
DETOUR_LOOPS = 1.25  # the time, in tightest circles, from which a flock can lose any amount of it on the way
ROLLS_IN_DETOUR = 4  # into and out of two turns, each with the banking lag
SPEEDS_TRIED = 50


@dataclass(frozen=True)
class Departure:
    """What is known of the flock at the start of a leg, whatever the seed."""

    time: float  # s
    center: Point  # m
    scatter: float  # m; the centre may be this far from there
    velocity: Point  # m/s, the mean through the air
    heading_error: float = 0.0  # rad; the heading may differ this much from that velocity's


@dataclass(frozen=True)
class Reach:
    envelope: Envelope
    top_speed: float  # m/s, in level flight
    climb_rate: float  # m/s
    wind: Point  # m/s
    lag: float  # s
    world: World

    @classmethod
    def of(cls, species: Species, world: World) -> "Reach":
        box = world.box
        envelope = Envelope.of(species, box)
        top_speed = species.max_speed
        climb_rate = envelope.climb_sine * envelope.cruise_speed
        wind = np.zeros(3)
        lag = LAG
        if species.feels_wind:
            lag += BANKING_LAG
            airframe = species.aerodynamics
            speeds = np.linspace(envelope.cruise_speed, top_speed, SPEEDS_TRIED)
            spare_power = airframe.max_power - level_power(airframe, speeds)
            top_speed = float(speeds[spare_power > 0].max(initial=0))
            climb_rate = min(climb_rate, spare_power[0] / GRAVITY)
            wind = box.in_plane(np.array(airframe.wind))
        return cls(envelope, TOP_SPEED_SHARE * top_speed, CLIMB_SHARE * climb_rate, wind, lag, world)

    @property
    def downwind_turn_radius(self) -> float:
        """m, over the ground. Birds turn from a wall that is nearer, whatever their mark."""
        ground_speed = self.envelope.cruise_speed + math.hypot(*self.wind[::2])
        return ground_speed**2 / self.envelope.acceleration

    def is_on_time(self, start: Departure, target: Point, radius: float, times: Scalars) -> Mask:
        """At which of some times, (T,) s, the centre can be at a target."""
        envelope = self.envelope
        seconds = times - start.time
        offsets = self.world.box.in_plane((target - start.center)[:, None] - self.wind[:, None] * seconds)  # (3, T) m
        distance = np.hypot(offsets[0], offsets[2])
        tolerance = radius / 2 - start.scatter  # m, by which the centre may miss
        speed = float(np.hypot(start.velocity[0], start.velocity[2]))
        bearing = np.minimum(_angles_between(start.velocity, offsets) + start.heading_error, np.pi)
        acceleration = ACCELERATION_SHARE * envelope.acceleration

        lag, detour_factor = self._allowances(start, target)

        # Not too late: turn at the cruise speed, speed up, and fly straight.
        turning = speed / acceleration * (bearing - np.sin(bearing))
        speeding_up = max(self.top_speed - speed, 0) ** 2 / (2 * acceleration * max(self.top_speed, 1e-6))
        flying = np.maximum(seconds - lag - turning - speeding_up, 0)
        covers_distance = np.hypot(distance, offsets[1]) - tolerance <= self.top_speed * flying
        makes_height = abs(offsets[1]) - tolerance <= self.climb_rate * np.maximum(seconds - 2 * self.lag, 0)

        # Not too early either: the mark lies ahead, and not too close.
        coasting_miss = np.hypot(distance * np.cos(bearing) - speed * seconds, distance * np.sin(bearing))
        can_bend = coasting_miss - tolerance <= acceleration / 2 * np.maximum(seconds - lag, 0) ** 2
        can_slow = distance + tolerance >= envelope.slow_speed * seconds
        # Or the time is lost on an arc, which turns through twice its lead angle; or in any way, if there is plenty.
        pace = distance / (envelope.slow_speed * np.maximum(seconds, LAG))
        lead = np.interp(-pace, -np.sinc(LEAD_ANGLES / np.pi), LEAD_ANGLES)
        to_arc = abs(_angles_between(start.velocity, offsets) - lead) + start.heading_error
        arc = (2 * lead * envelope.slow_speed + np.minimum(to_arc, np.pi) * speed) / (ARC_SHARE * envelope.acceleration)
        detour = DETOUR_LOOPS * envelope.loop_seconds + ROLLS_IN_DETOUR * (self.lag - LAG)
        has_detour = seconds >= detour_factor * np.where(pace < 1, np.minimum(arc + 2 * lag, detour), detour)
        is_on_time: Mask = (seconds >= 0) & covers_distance & makes_height & (has_detour | (can_bend & can_slow))
        return is_on_time

    def _allowances(self, start: Departure, target: Point) -> tuple[float, float]:
        """The lag, s, and the factor by which a detour takes longer. Both grow beside walls and solids."""
        envelope = self.envelope
        box = self.world.box
        way = np.linspace(start.center, target, POINTS_TRIED, axis=1, dtype=np.float32)
        level_way = np.where(HORIZONTAL, way, box.center)
        is_near_solid = self.world.colliders.touch(level_way if box.flat else way, envelope.flock_radius / 2)
        is_cramped = is_near_solid | box.outside_walls(level_way, 0.75 * envelope.wall_room)
        lag = self.lag + OBSTRUCTION_LAG * bool(is_near_solid.any())
        # Under way, the flock may come to a wall or a solid from any side, and be turned the long way round.
        is_beside = is_near_solid | box.outside_walls(level_way, envelope.wall_room)
        if start.time and (is_beside[0] or is_beside[-1]):
            return lag + OBSTRUCTION_LAG * start.heading_error / math.pi, CRAMPED_DETOUR
        return lag, CRAMPED_DETOUR if is_cramped.mean() > 0.5 else 1

    def after(self, start: Departure, target: Point, time: float) -> Departure:
        """The departure from a mark. The more time there was to spare, the less is known of the heading."""
        envelope = self.envelope
        seconds = max(time - start.time, LAG)
        direct = self.world.box.in_plane(target - start.center) / seconds - self.wind
        speed = float(np.linalg.norm(direct))
        turn = _angles_between(start.velocity, direct[:, None])[0] + start.heading_error
        spare = max(1 - speed / envelope.cruise_speed, 0)
        error = min(turn, math.pi) * min(envelope.loop_seconds / seconds, 1) / 2 + 2 * math.pi * spare
        heading = direct / speed if speed else np.array([0, 0, 1.0])
        return Departure(time, target, 0.0, max(speed, envelope.cruise_speed) * heading, min(error, math.pi))


def _angles_between(vector: Point, others: NDArray[np.float64]) -> Scalars:
    """(T,) rad, about the vertical, to each of (3, T). It is 0 for a zero vector."""
    across = vector[0] * others[2] - vector[2] * others[0]
    angles: Scalars = np.arctan2(abs(across), vector[0] * others[0] + vector[2] * others[2] + 0.0)
    return angles
