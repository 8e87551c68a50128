"""What makes flight look like a bird's: weight, a cruise speed, and a dislike of steep paths."""

import math

import numpy as np

from flock3d.geometry.vectors import UP, Vectors, across, dot, smoothstep, unit
from flock3d.sim.behaviors.situation import Situation
from flock3d.sim.flight import GRAVITY

CRUISE_GAIN = 1.2  # 1/s
LEVELLING_GAIN = 0.6  # 1/s
FELT_WEIGHT = 0.5  # of gravity along the path; the wings make up the rest
LOST_LIFT = 0.15  # of gravity, in a vertical bank
PITCH_WARNING = math.radians(15)  # below the limit, from where it is resisted


def cruise(now: Situation) -> Vectors | None:
    """Climbing costs speed and diving gains it, a steep bank sinks, and all of it relaxes toward level cruising."""
    realism, headings = now.scene.flock.realism, now.flyers.headings
    if not realism:
        return None
    upward = across(UP, headings)
    along = CRUISE_GAIN * (now.limits.cruise_speed - now.speeds) - FELT_WEIGHT * GRAVITY * headings[1]
    banked = 1 - np.maximum(dot(now.flyers.ups, unit(upward)), 0)
    down = LEVELLING_GAIN * now.flyers.velocities[1] + LOST_LIFT * GRAVITY * banked
    request: Vectors = realism * (along * headings - down * upward)
    return request


def limit_pitch(now: Situation) -> Vectors | None:
    """At the limit this takes the whole budget, so that only an emergency can pitch a bird further."""
    flock, headings = now.scene.flock, now.flyers.headings
    steepest = math.radians(90 - flock.realism * (90 - flock.max_pitch))
    if steepest >= math.pi / 2:
        return None
    excess = smoothstep(max(steepest - PITCH_WARNING, 0), steepest, np.arcsin(np.minimum(np.abs(headings[1]), 1)))
    if not excess.any():
        return None
    toward_level = unit(across(-np.sign(headings[1]) * UP, headings), now.flyers.ups)
    request: Vectors = now.limits.max_acceleration * excess * toward_level
    return request
