"""Turn copying: copy the neighbours' lateral acceleration."""

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.flocking.perception import perceived
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import setting
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import reject


@behavior(
    priority=39,
    color="#56b4e9",
    label="copy turns",
    purpose="to copy the turn of {count} {neighbors}",
    on=lambda context: context.settings.turn_copying.weight,
)
def turn_copying(
    bird: Bird,
    weight: Scalar = setting(
        0.0, "The share of its neighbours' turning that a bird copies.", "turn copying", within=(0, 1), slider=(0, 1)
    ),
) -> Vector:
    """Alignment responds to a turn only once the headings differ. This passes it on at once."""
    near = perceived(bird, bird.settings.alignment.radius)
    return weight * reject(near.mean(near.acceleration), bird.heading)
