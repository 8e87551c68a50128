"""Perception: which flockmates cohesion and alignment use. The choice is metric, topological or adaptive."""

from typing import Literal

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.behaviors.views import Neighbors
from flock3d.core.declarations import Requirement, Section, setting
from flock3d.core.setting_types import distance
from flock3d.engine.values import Scalar
from flock3d.engine.vectors import where

ADAPTATION_RATE = 2.0  # 1/s
MIN_RADIUS = 0.01  # m

BOIDS = Requirement('flock.rules = "boids"', lambda _, species: species.rules == "boids")
NOT_VICSEK = Requirement('flock.rules other than "vicsek"', lambda _, species: species.rules != "vicsek")


def perceives_by(mode: str) -> Requirement:
    """Couzin's zones and Vicsek's model always use radii."""
    return Requirement(
        f'perception.neighbors = "{mode}"',
        lambda _, species: mode == (species.perception.neighbors if species.rules == "boids" else "radius"),
    )


class Perception(Section):
    neighbors: Literal["radius", "nearest", "adaptive"] = setting(
        "radius",
        "The neighbours that cohesion and alignment use: all within their radii, the nearest few at any distance, "
        "or all within a radius that each bird adapts to the density.",
        needs=BOIDS,
    )
    nearest: int = setting(
        7, 'The number of neighbours with "nearest".', within=(1, 64), slider=(1, 24), needs=perceives_by("nearest")
    )
    wanted: int = setting(
        7,
        'The number of neighbours that a bird aims for with "adaptive".',
        within=(1, 1000),
        slider=(1, 40),
        needs=perceives_by("adaptive"),
    )
    max_radius: float = distance(20.0, 'The largest radius with "adaptive".', 60, needs=perceives_by("adaptive"))
    blind_angle: float = setting(
        0.0,
        "The full angle of the cone behind a bird in which it sees no others. Separation ignores it.",
        unit="°",
        within=(0, 360),
        slider=(0, 360),
    )
    delay: float = setting(
        0.0,
        "The reaction time: a bird senses the others as they were this long ago, to the nearest step.",
        unit="s",
        within=(0, 2),
        slider=(0, 0.5),
    )

    def delay_steps(self, dt: float) -> int:
        return round(self.delay / dt)


def perceived(bird: Bird, radius: Scalar, of: Kin = Kin.FLOCKMATES) -> Neighbors:
    """The neighbours of a rule with this radius, under the species' mode of perception."""
    perception = bird.settings.perception
    if perception.neighbors == "nearest":
        return bird.neighbors(nearest=perception.nearest, of=of)
    return bird.neighbors(radius=_adapted_radius(bird) if perception.neighbors == "adaptive" else radius, of=of)


def _adapted_radius(bird: Bird) -> Scalar:
    """A bird that has not yet adapted starts from the cohesion radius."""
    radius = where(bird.perception_radius > 0, bird.perception_radius, bird.settings.cohesion.radius)
    return np.minimum(radius, bird.settings.perception.max_radius)


@behavior(
    state={"perception_radius": 0.0},  # m
    priority=41,  # next to alignment, so that the two share a search
    on=lambda context: context.settings.perception.neighbors == "adaptive",
    states=FLOCKING,
    label="",
)
def adapt_radius(bird: Bird) -> None:
    """The count in a sphere goes as the cube of its radius, hence the cube root."""
    radius = _adapted_radius(bird)
    ratio = (bird.settings.perception.wanted + 1) / (bird.neighbors(radius=radius).count + 1)
    factor = ratio ** (-np.expm1(-ADAPTATION_RATE * bird.dt) / 3)
    bird.set(perception_radius=np.maximum(radius * factor, MIN_RADIUS))
