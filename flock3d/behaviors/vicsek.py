"""Vicsek's model: take the mean heading of all within a radius, with some error, at a constant speed."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import behavior
from flock3d.declare import Needs, setting
from flock3d.engine.algebra import normalize
from flock3d.engine.values import Scalar, vec


@behavior(
    state={"vicsek_course": (0.0, 0.0, 0.0)},
    priority=56,
    on=lambda context: context.settings.rules == "vicsek",
    replaces=("separation", "alignment", "cohesion", "wander"),
    senses=("alignment",),
    label="",
)
def vicsek(
    bird: Bird,
    noise: Scalar = setting(
        1.0,
        "The full width of the error that is added to a bird's heading at each step.",
        unit="rad",
        within=(0, 6.2832),
        slider=(0, 6.28),
        needs=Needs('flock.rules = "vicsek"', lambda _, species: species.rules == "vicsek"),
    ),
) -> None:
    """Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995). It is no request: the flight takes this heading whole."""
    near = bird.neighbors(radius=bird.settings.alignment.radius)
    mean = normalize(near.sum(near.heading) + bird.heading, bird.heading)
    error = noise * (bird.random() - 0.5)
    cosine, sine = np.cos(error), np.sin(error)
    bird.set(vicsek_course=vec(cosine * mean.x + sine * mean.z, mean.y, cosine * mean.z - sine * mean.x))
