"""What makes flight look like a bird's: weight, a cruise speed, and a dislike of steep paths."""

import math

import numpy as np

from flock3d.geometry.vectors import UP, Indices, Vectors, across, smoothstep, unit
from flock3d.sim.behaviors.situation import Few, Situation, for_some
from flock3d.sim.flight import GRAVITY

CRUISE_GAIN = 1.2  # 1/s
LEVELLING_GAIN = 0.6  # 1/s
FELT_WEIGHT = 0.5  # of gravity along the path; the wings make up the rest
LOST_LIFT = 0.15  # of gravity, in a vertical bank
PITCH_WARNING = math.radians(15)  # below the limit, from where it is resisted


def cruise(now: Situation) -> Vectors | None:
    """Climbing costs speed and diving gains it, a steep bank sinks, and all of it relaxes toward level cruising."""
    realism, flyers = now.scene.flock.realism, now.flyers
    if not realism:
        return None
    rise = flyers.headings[1]
    bank_cosine = (flyers.ups[1] / np.sqrt(1.00001 - rise * rise)).clip(0, 1)
    down = realism * LEVELLING_GAIN * flyers.velocities[1] + realism * LOST_LIFT * GRAVITY * (1 - bank_cosine)
    along = realism * CRUISE_GAIN * (now.limits.cruise_speed - now.speeds) - realism * FELT_WEIGHT * GRAVITY * rise
    # Downward across the heading is `rise * heading - UP`.
    request: Vectors = (along + down * rise) * flyers.headings
    request[1] -= down
    return request


def limit_pitch(now: Situation) -> Few | None:
    """At the limit this takes the whole budget, so that only an emergency can pitch a bird further."""
    flock = now.scene.flock
    steepest = math.radians(90 - flock.realism * (90 - flock.max_pitch))
    if steepest >= math.pi / 2:
        return None
    warning, sines = math.sin(max(steepest - PITCH_WARNING, 0)), np.abs(now.flyers.headings[1])

    def level_out(some: Situation, which: Indices) -> Vectors:
        headings = some.flyers.headings
        toward_level = unit(across(-np.sign(headings[1]) * UP, headings), lambda: some.flyers.ups)
        return now.limits.max_acceleration * smoothstep(warning, math.sin(steepest), sines[which]) * toward_level

    return for_some(now, sines > warning, level_out)
