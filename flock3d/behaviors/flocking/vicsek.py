"""Vicsek's model: take the mean heading of all within a radius, with some error, at a constant speed."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Needs, setting
from flock3d.engine.values.value import Scalar, Vector, vec
from flock3d.engine.vectors import cross, left_of, normalize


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
        "The full width of the error that is added to a bird's heading at each step: an arc, or in 3D a cone.",
        unit="rad",
        within=(0, 6.2832),
        slider=(0, 6.28),
        needs=Needs('flock.rules = "vicsek"', lambda _, species: species.rules == "vicsek"),
    ),
) -> None:
    """Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995). It is no request: the flight takes this heading whole."""
    near = bird.neighbors(radius=bird.settings.alignment.radius)
    mean = normalize(near.sum(near.heading) + bird.heading, bird.heading)
    bird.set(vicsek_course=(_within_an_arc if bird.box.flat else _within_a_cone)(bird, mean, noise))


def _within_an_arc(bird: Bird, axis: Vector, width: Scalar) -> Vector:
    error = width * (bird.random() - 0.5)
    cosine, sine = np.cos(error), np.sin(error)
    return vec(cosine * axis.x + sine * axis.z, axis.y, cosine * axis.z - sine * axis.x)


def _within_a_cone(bird: Bird, axis: Vector, width: Scalar) -> Vector:
    """Uniform over the spherical cap, on which the cosine of the angle from the axis is uniform."""
    versine = 2 * np.sin(width / 4) ** 2 * bird.random()  # 1 - cosine, which stays exact for a narrow cone
    azimuth, left = 2 * np.pi * bird.random(), left_of(axis)
    sideways = left * np.cos(azimuth) + cross(axis, left) * np.sin(azimuth)
    return axis * (1 - versine) + sideways * np.sqrt(versine * np.maximum(2 - versine, 0))
