"""The scare: birds flee a straight line, such as the ray under the pointer."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.guidance.followed_node import follow_setting, followed_position
from flock3d.behaviors.hunting.escape import ESCAPE_GAIN
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import setting
from flock3d.core.setting_types import distance
from flock3d.engine.values import Mask, Scalar, Vector
from flock3d.engine.vectors import length, normalize, reject, where


def _offset_from_line(bird: Bird, position: Vector, direction: Vector, follow: str) -> Vector:
    return reject(bird.position - followed_position(bird, follow, position), normalize(direction))


def is_scared(bird: Bird) -> Mask:
    """Whether the bird is within an active scare's radius."""
    scare = bird.settings.scare
    offset = _offset_from_line(bird, scare.position, scare.direction, scare.follow)
    return (length(offset) < scare.radius) & scare.active


@behavior(
    priority=88,
    color="#ff7a90",
    label="scared",
    purpose="to get away from the scare",
    on=lambda context: context.settings.scare.active,
    states=FLOCKING,
)
def scare(
    bird: Bird,
    active: bool = setting(
        False, "Birds flee the line. The window sets this while C is held.", in_panel=False, is_held=True
    ),
    position: Vector = setting((0.0, 13.0, 0.0), "A point on the line.", unit="m", within=(-1e7, 1e7), in_panel=False),
    direction: Vector = setting(
        (0.0, 0.0, 0.0), "The line's direction. With all 0, birds flee the point.", within=(-1, 1), in_panel=False
    ),
    radius: Scalar = distance(
        6.0,
        "Birds this close to the scare, or to the pointer's ray while C is held, take off and flee it.",
        40,
        "scare radius",
    ),
    follow: str = follow_setting(),
) -> Vector:
    away = bird.in_plane(_offset_from_line(bird, position, direction, follow))
    fear = where(active & (length(away) < radius), np.sqrt(1 - length(away) / radius), 0)
    return bird.as_turn(ESCAPE_GAIN * fear * bird.direction_of(away))
