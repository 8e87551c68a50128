"""Escape: flee the hunters nearby."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import ANY_STATE, FLOCKING
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.behaviors.views import Neighbors
from flock3d.engine.values import Vector

ESCAPE_GAIN = 40.0  # m/s², at zero distance
FLUSH_SHARE = 0.5  # of the flee radius, within which a perched bird takes off


def hunters_near(bird: Bird, share: float = 1.0) -> Neighbors:
    """The hunters within a share of their own species' flee radius."""
    max_radius = bird.kin_of(Kin.HUNTERS).flee_radius
    hunters = bird.neighbors(radius=share * max_radius, of=Kin.HUNTERS, all_round=True, states=ANY_STATE)
    return hunters.where(hunters.distance < share * hunters.kind.flee_radius)


@behavior(
    priority=90,
    color="#ff6a2b",
    label="flee",
    purpose="to flee a predator",
    on=lambda context: context.kin[Kin.HUNTERS].flee_weight,
    when=lambda bird: hunters_near(bird).count > 0,
    states=FLOCKING,
    senses=(),
)
def escape(bird: Bird) -> Vector:
    """Steer away from the mean position of the hunters within the radius, harder the closer the nearest is."""
    hunters = hunters_near(bird)
    feared = hunters.where(hunters.kind.flee_weight > 0)
    fear = feared.max(hunters.kind.flee_weight * (1 - hunters.distance / hunters.kind.flee_radius))
    away = bird.direction_of(bird.in_plane(-feared.sum(hunters.offset)))
    return bird.as_turn(ESCAPE_GAIN * fear * away)
