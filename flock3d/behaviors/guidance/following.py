"""Leader following: trail the leader."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.guidance.leading import has_followed_leader, leader_of
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Vector
from flock3d.engine.vectors import truncate

FOLLOW_GAIN = 1.1  # 1/s
CLOSING_RATE = 0.5  # 1/s


@behavior(priority=35, color="#ffc21a", label="follow leader", purpose="to follow the leader", on=has_followed_leader)
def following(bird: Bird) -> Vector:
    """Arrive at a point behind the leader, and match its velocity there."""
    settings = bird.settings.leader
    leader = leader_of(bird)
    # Each bird keeps its own distance, which draws the flock out behind the leader.
    target = leader.position - settings.distance * (0.4 + 1.2 * bird.trait(3)) * leader.heading
    wanted = truncate(leader.velocity + CLOSING_RATE * bird.offset_to(target), bird.limits.max_speed)
    return (leader.state == State.FLYING) * settings.weight * FOLLOW_GAIN * (wanted - bird.velocity)
