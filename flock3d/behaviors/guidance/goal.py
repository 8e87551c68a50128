"""The goal: a point, or a direction, that the flock is drawn toward."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.guidance.followed_node import follow_setting, followed_position
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Requirement, setting
from flock3d.core.setting_types import COORDINATE_RANGE, point, weighting
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import normalize, reject, truncate, where

GOAL_PULL = 4.0  # m/s²
FADE_RADIUS = 8.0  # m; so that the flock circles the point instead of knotting on it
NO_DIRECTION = Requirement("a goal.direction of all 0", lambda _, species: not any(species.goal.direction))


@behavior(priority=15, color="#009e73", purpose="to head for the goal", on=lambda context: context.settings.goal.weight)
def goal(
    bird: Bird,
    weight: Scalar = weighting(0.0, "How strongly the flock is drawn to the goal, which the window marks with a ring."),
    position: Vector = point(
        (0.0, 14.0, 0.0), "The heading position: the point that the flock heads for.", needs=NO_DIRECTION
    ),
    direction: Vector = setting(
        (0.0, 0.0, 0.0),
        "A direction to fly in, in place of the position. All 0 means none.",
        within=COORDINATE_RANGE,
        slider=(-1, 1),
    ),
    follow: str = follow_setting(needs=NO_DIRECTION),
) -> Vector:
    """A direction only turns a bird, so an informed bird is no faster than an uninformed one."""
    to_point = bird.as_turn(truncate(bird.offset_to(followed_position(bird, follow, position)) / FADE_RADIUS, 1))
    to_direction = reject(bird.as_turn(normalize(direction)), bird.heading)
    return weight * GOAL_PULL * where(np.any(direction != 0), to_direction, to_point)
