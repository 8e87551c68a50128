"""Vicsek's model: take the mean heading of all birds within a radius, plus angular noise."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Requirement, setting
from flock3d.engine.values import Scalar, Vector, vec
from flock3d.engine.vectors import cross, left_of, normalize


@behavior(
    state={"vicsek_course": (0.0, 0.0, 0.0)},  # unit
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
        "The full width of the noise that is added to a bird's heading at each step: an arc, or in 3D a cone.",
        unit="rad",
        within=(0, 6.2832),
        slider=(0, 6.28),
        needs=Requirement('flock.rules = "vicsek"', lambda _, species: species.rules == "vicsek"),
    ),
) -> None:
    """Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995). The integrator `self_propelled` flies this heading."""
    near = bird.neighbors(radius=bird.settings.alignment.radius)
    mean = normalize(near.sum(near.heading) + bird.heading, bird.heading)
    perturb = _random_in_arc if bird.box.flat else _random_in_cone
    bird.set(vicsek_course=perturb(bird, mean, noise))


def _random_in_arc(bird: Bird, axis: Vector, width: Scalar) -> Vector:
    angle = width * (bird.random() - 0.5)
    cosine, sine = np.cos(angle), np.sin(angle)
    return vec(cosine * axis.x + sine * axis.z, axis.y, cosine * axis.z - sine * axis.x)


def _random_in_cone(bird: Bird, axis: Vector, width: Scalar) -> Vector:
    """Uniform over the spherical cap, on which the cosine of the angle from the axis is uniform."""
    versine = 2 * np.sin(width / 4) ** 2 * bird.random()  # 1 - cosine, which stays exact for a narrow cone
    azimuth = 2 * np.pi * bird.random()
    left = left_of(axis)
    sideways = left * np.cos(azimuth) + cross(axis, left) * np.sin(azimuth)
    return axis * (1 - versine) + sideways * np.sqrt(versine * np.maximum(2 - versine, 0))
