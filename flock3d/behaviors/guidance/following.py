"""Following: trail the leader."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.guidance.leading import is_followed, leader_of
from flock3d.behaviors.registry import behavior
from flock3d.engine.values.value import Vector
from flock3d.engine.vectors import truncate

FOLLOW_GAIN = 1.1  # 1/s
CLOSING_RATE = 0.5  # 1/s


@behavior(priority=35, color="#ffc21a", on=is_followed)
def following(bird: Bird) -> Vector:
    """Arrive at a point behind the leader, and match its velocity there."""
    settings, leader = bird.settings.leader, leader_of(bird)
    # Each has its own place in the train, which draws the flock out behind the leader.
    place = leader.position - settings.distance * (0.4 + 1.2 * bird.trait(3)) * leader.heading
    wanted = truncate(leader.velocity + CLOSING_RATE * bird.offset_to(place), bird.limits.max_speed)
    return (leader.state == State.FLYING) * settings.weight * FOLLOW_GAIN * (wanted - bird.velocity)
