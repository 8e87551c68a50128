"""Marks: impact-time guidance of the flock's centre.

The way to the mark over the time to go is the pace that would be on time. The flock closes on the mark slower than that
when it is early, and faster when it is late, so that it is on time at its cruise speed before it arrives. What slowing
down cannot absorb is flown across the line of sight, as a curve. Every bird gets the same course, from the flock's
centre and mean velocity, so the flock keeps its shape.

Velocities are through the air. The course is planned in the horizontal plane, and the climb on its own.
"""

from functools import cached_property

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.behaviors.wingbeat import GRAVITY
from flock3d.engine.values import Scalar, Vector, vec
from flock3d.engine.vectors import (
    UP,
    dot,
    horizontal,
    left_of,
    length,
    normalize,
    polar_angle,
    reject,
    smoothstep,
    truncate,
    where,
)

INDEX_BITS = 7  # enough for a binary search over every mark
APPROACH_LOOPS = 2.5  # the approach lasts as long as this many of the tightest circles
TIMING_GAIN = 2.0  # the error in pace decays as this power of the time to go, which is what a circular arc gives
TURN_MARGIN = 1.5  # times the tightest radius
EASY_TURN = 0.5  # of the envelope's acceleration, while there is time
FLOCK_RESPONSE = 3.0  # 1/s, at which the mean velocity takes up the wanted one
BIRD_RESPONSE = 1.0  # 1/s, the same for each bird's own
MIN_TIME_TO_GO = 0.4  # s; any less, and the gains would grow without bound
MAX_SWING = 0.6  # of the cruise speed
WALL_LOOK_AHEAD = 0.55  # of the time of the tightest circle
MIN_BANK_COSINE = 0.5
BULGE = 0.4  # how far an arc strays from its chord, as a share of √(arc² - chord²)
ROOM_GAIN = 2.0
FORWARD = vec(0, 0, 1)


class Leg:
    """The way from the flock to its next mark. It is the same for every bird."""

    def __init__(self, bird: Bird) -> None:
        self.envelope = bird.context.envelope
        self.mark = bird.context.marks.at(_marks_passed(bird))
        self.center = bird.center_of(Kin.OWN)
        self._box = bird.box
        self._wind = bird.in_plane(bird.settings.aerodynamics.wind) if bird.settings.feels_wind else vec(0, 0, 0)
        self.velocity = bird.context.now.mean_velocities[Kin.OWN] - self._wind
        self.remaining = self.mark.time - bird.time  # s; negative after the last mark
        self.time_to_go = np.maximum(self.remaining, MIN_TIME_TO_GO)
        # At the very end, aim as far beyond the mark as the flock flies in the time that is added.
        beyond = self.velocity * (self.time_to_go - self.remaining)
        self.offset = bird.in_plane(self.mark.position - self.center) - self._wind * self.remaining + beyond
        self.sight = normalize(horizontal(self.offset), FORWARD)

    @cached_property
    def pace(self) -> Scalar:
        """The horizontal speed, m/s, that would be on time. A turn adds its arc, less the progress that it makes."""
        bearing = abs(_angle_from(self.sight, self.velocity))
        turn_radius = TURN_MARGIN * dot(self.velocity, self.velocity) / self.envelope.acceleration
        return (length(horizontal(self.offset)) + turn_radius * (bearing - np.sin(bearing))) / self.time_to_go

    @cached_property
    def haste(self) -> Scalar:
        """The share of the cruise speed that it needs, to cover the distance or to make the height."""
        climbing = abs(self.offset.y) / (self.time_to_go * self.envelope.climb_sine)
        return np.maximum(self.pace, climbing) / self.envelope.cruise_speed

    @cached_property
    def wall_depth(self) -> Scalar:
        """`depth_at` the point that the flock is about to reach."""
        look_ahead = np.minimum(WALL_LOOK_AHEAD * self.envelope.loop_seconds, self.remaining)
        return self.depth_at(self.center + look_ahead * (self.velocity + self._wind))

    def depth_at(self, center: Vector) -> Scalar:
        """By how many of its radii a flock there would go through a wall. It may come as close as the mark is."""
        box = self._box
        if box.boundary != "walls":
            return 0.0
        room = np.minimum(self.envelope.wall_room, box.size / 3)
        low = np.minimum(box.low + room, self.mark.position)
        high = np.maximum(box.high - room, self.mark.position)
        return length(horizontal((np.clip(center, low, high) - center) / room))

    @cached_property
    def inward(self) -> Vector:
        """Away from the nearest walls. If this depended on the heading, a corner would funnel the flock in."""
        percent = 100 * horizontal((self._box.center - self.center) / self._box.size)
        return normalize(percent * abs(percent))

    @cached_property
    def engagement(self) -> Scalar:
        """From 0, while the flock may fly by its own rules, to 1."""
        envelope = self.envelope
        is_due = smoothstep(1.25, 1, self.remaining / (APPROACH_LOOPS * envelope.loop_seconds))
        is_far = smoothstep(0.55, 0.75, self.haste)
        is_stalling = smoothstep(0.75, 0.5, length(self.velocity) / envelope.cruise_speed)
        is_cornered = smoothstep(0.2, 0.6, self.wall_depth) if self._box.boundary == "walls" else 0.0
        return np.maximum(np.maximum(is_due, is_far), np.maximum(is_stalling, is_cornered)) * (self.remaining > 0)


@behavior(
    priority=91,
    color="#56b4e9",
    label="make the mark",
    purpose="to be at the next mark on time",
    on=lambda context: context.marks,
    when=lambda bird: Leg(bird).engagement > 0,
    replaces=("goal", "roost", "cruise", "turn_copying"),
)
def mark_guidance(bird: Bird) -> Vector:
    leg = Leg(bird)
    wanted = _within_turn_limit(leg, _wanted_velocity(leg))
    turn = bird.speed * reject(bird.as_turn(normalize(wanted)), bird.heading)
    pace = (length(wanted) - bird.airspeed) * bird.heading
    response = np.minimum(FLOCK_RESPONSE + 1 / leg.time_to_go, 0.5 / bird.dt)
    request = response * (wanted - leg.velocity) + BIRD_RESPONSE * (turn + pace)
    return leg.engagement * (truncate(request, leg.envelope.acceleration) + _lift_for_bank(bird))


def _lift_for_bank(bird: Bird) -> Vector:
    """An aerodynamic bird sinks in a bank unless it asks to rise."""
    if bird.settings.flight != "aerodynamic":
        return vec(0, 0, 0)
    skyward = normalize(reject(UP, bird.heading), bird.up)
    return GRAVITY * (1 / np.maximum(dot(bird.up, skyward), MIN_BANK_COSINE) - 1) * skyward


def _marks_passed(bird: Bird) -> Scalar:
    marks = bird.context.marks
    passed: Scalar = 0
    for bit in reversed(range(INDEX_BITS)):
        candidate = passed + (1 << bit)
        passed = where((candidate <= marks.count) & (marks.at(candidate - 1).time <= bird.time), candidate, passed)
    return passed


def _wanted_velocity(leg: Leg) -> Vector:
    envelope = leg.envelope
    left = left_of(leg.sight)
    approach = APPROACH_LOOPS * envelope.loop_seconds  # s
    freedom = smoothstep(0, 0.6 * envelope.loop_seconds, leg.time_to_go - MIN_TIME_TO_GO)  # to leave the straight line
    max_climb = envelope.climb_sine * envelope.cruise_speed * np.clip(leg.haste, 1, 1.4)
    climb = np.clip(leg.offset.y / leg.time_to_go * (1 + freedom), -max_climb, max_climb)

    slow = _other_component(envelope.slow_speed, climb)
    closing = leg.pace + TIMING_GAIN * freedom * (leg.pace - _other_component(envelope.cruise_speed, climb))
    # Before the approach the flock has only to stay within reach, so it is not sent away.
    least = slow * (2 * smoothstep(1, 1.5, leg.time_to_go / approach) - 1)
    closing = np.clip(closing, least, _other_component(envelope.max_speed, climb))
    surplus = _other_component(slow, closing) * smoothstep(0, 0.5, freedom)

    # Swinging wide, on the side away from the mark after this one, starts the turn toward that in good time.
    onward = horizontal(leg.mark.onward)
    spare = np.minimum(_other_component(envelope.max_speed, closing), length(truncate(onward, envelope.cruise_speed)))
    swing = -np.clip(_angle_from(leg.sight, onward) / 2, -MAX_SWING, MAX_SWING) * spare * freedom

    # The curve bends to the side that the flock already heads for, unless the other has more room.
    middle = (leg.center + leg.mark.position) / 2
    bulge = BULGE * _other_component(slow, leg.pace) * np.minimum(leg.time_to_go, approach)
    room = leg.depth_at(middle - bulge * left) - leg.depth_at(middle + bulge * left)
    preference = dot(leg.velocity, left) + ROOM_GAIN * envelope.cruise_speed * room + swing / 2
    across = where(preference < 0, -surplus, surplus) + swing * (1 - surplus / slow)
    return closing * leg.sight + across * left + climb * UP


def _within_turn_limit(leg: Leg, wanted: Vector) -> Vector:
    """Turn it from the walls, and keep it near the heading: a flock that is sent straight back stalls, or splits."""
    envelope = leg.envelope
    course = normalize(horizontal(wanted))
    outward = np.maximum(-dot(course, leg.inward), 0)
    course = course + (outward * np.minimum(3 * leg.wall_depth, 1) + leg.wall_depth) * leg.inward
    heading = normalize(horizontal(leg.velocity), FORWARD)
    error = _angle_from(heading, course)

    is_late = smoothstep(0.85, 1.15, leg.haste)
    is_close = smoothstep(1.3, 0.9, leg.time_to_go / envelope.loop_seconds)
    urgency = np.maximum(np.maximum(is_late, is_close), np.clip(2 * leg.wall_depth - 1, 0, 1))
    turn = envelope.acceleration * (EASY_TURN + (1 - EASY_TURN) * urgency)
    is_scattered = smoothstep(0.5, 0.2, length(leg.velocity) / envelope.cruise_speed)  # so it can go any way
    limit = turn / ((FLOCK_RESPONSE + BIRD_RESPONSE) * envelope.cruise_speed) + np.pi * is_scattered
    angle = np.clip(error, -limit, limit)
    # Speed only widens a turn, so a late flock hurries once it faces the right way.
    speed = length(horizontal(wanted))
    speed = speed - np.maximum(speed - envelope.slow_speed, 0) * smoothstep(0.3, 1.2, abs(error - angle))
    return speed * (np.cos(angle) * heading + np.sin(angle) * left_of(heading)) + wanted.y * UP


def _angle_from(direction: Vector, vector: Vector) -> Scalar:
    """rad, about the vertical and positive to the left, from a horizontal unit direction."""
    return polar_angle(dot(vector, left_of(direction)), dot(vector, direction))


def _other_component(speed: Scalar, component: Scalar) -> Scalar:
    """What is left of a speed at right angles to one of its components."""
    return np.sqrt(np.maximum(speed * speed - component * component, 1e-6))
