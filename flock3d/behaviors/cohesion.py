"""Cohesion: stay with the flock."""

from flock3d.behaviors.bird import Bird, Kin
from flock3d.behaviors.perception import BY_RULES, perceived, perceiving
from flock3d.behaviors.registry import behavior
from flock3d.declare import Needs, setting
from flock3d.declare.kinds import distance, weighting
from flock3d.engine.values import Scalar, Vector

COHESION_GAIN = 1.6  # 1/s²
LOCAL = Needs(
    'perception.neighbors = "radius", and not whole_flock',
    lambda scene, species: perceiving("radius").holds(scene, species) and not species.cohesion.whole_flock,
)


@behavior(priority=38, color="#009e73", switch=True, on=lambda context: context.settings.cohesion.weight)
def cohesion(
    bird: Bird,
    weight: Scalar = weighting(1.0, "How strongly the rule steers."),
    radius: Scalar = distance(9.0, "Birds this close are flown toward.", 20, needs=LOCAL),
    whole_flock: bool = setting(
        False,
        "The classic mistake: steer toward the whole flock's centre, which collapses it into one ball.",
        "to whole flock",
        needs=BY_RULES,
    ),
) -> Vector:
    """Steer toward the centre of the visible flockmates (Reynolds 1987). A lone bird feels nothing."""
    if whole_flock:
        return weight * COHESION_GAIN * bird.offset_to(bird.context.now.centers[Kin.FLOCKMATES])
    near = perceived(bird, radius)
    return weight * COHESION_GAIN * near.mean(near.offset)
