"""Cruise: return to a level path and the cruise speed."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Vector
from flock3d.engine.vectors import UP, reject

CRUISE_GAIN = 1.2  # 1/s
LEVELLING_GAIN = 0.6  # 1/s


@behavior(
    priority=30,
    color="#7fd4f0",
    label="usual speed",
    purpose="to get back to its usual speed",
    on=lambda context: context.settings.realism,
)
def cruise(bird: Bird) -> Vector:
    speed_control = CRUISE_GAIN * (bird.limits.cruise_speed - bird.airspeed) * bird.heading
    levelling = -LEVELLING_GAIN * bird.velocity.y * reject(UP, bird.heading)
    return bird.settings.realism * (speed_control + levelling)
