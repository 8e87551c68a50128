"""Perception: which flockmates cohesion and alignment go by, and a radius that adapts to the crowd."""

from typing import Literal

import numpy as np

from flock3d.behaviors.bird import Bird, Kin, Neighbors
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Needs, Section, setting
from flock3d.core.setting_types import distance
from flock3d.engine.values.value import Scalar
from flock3d.engine.vectors import where

ADAPTS_AT = 2.0  # 1/s
SHORTEST_RADIUS = 0.01  # m


def perceiving(mode: str) -> Needs:
    """Couzin's zones and Vicsek's model always go by radii."""
    return Needs(
        f'perception.neighbors = "{mode}"',
        lambda _, species: mode == (species.perception.neighbors if species.rules == "boids" else "radius"),
    )


BY_RULES = Needs('flock.rules = "boids"', lambda _, species: species.rules == "boids")
NOT_VICSEK = Needs('flock.rules other than "vicsek"', lambda _, species: species.rules != "vicsek")


class Perception(Section):
    neighbors: Literal["radius", "nearest", "adaptive"] = setting(
        "radius",
        "Whom cohesion and alignment go by: all within their radii, the nearest few at any distance, "
        "or all within a radius that each bird adapts to the crowd.",
        needs=BY_RULES,
    )
    nearest: int = setting(
        7, 'How many count with "nearest".', within=(1, 64), slider=(1, 24), needs=perceiving("nearest")
    )
    wanted: int = setting(
        7,
        'How many a bird aims to have in sight with "adaptive".',
        within=(1, 1000),
        slider=(1, 40),
        needs=perceiving("adaptive"),
    )
    max_radius: float = distance(
        20.0, 'The farthest that a lone bird looks with "adaptive".', 60, needs=perceiving("adaptive")
    )
    blind_angle: float = setting(
        0.0,
        "The full cone behind a bird in which it sees nobody. Separation ignores it.",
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

    def steps_late(self, dt: float) -> int:
        return round(self.delay / dt)


def perceived(bird: Bird, radius: Scalar, of: Kin = Kin.FLOCKMATES) -> Neighbors:
    """The birds that a rule with this radius goes by."""
    perception = bird.settings.perception
    if perception.neighbors == "nearest":
        return bird.neighbors(nearest=perception.nearest, of=of)
    return bird.neighbors(radius=_adapted_radius(bird) if perception.neighbors == "adaptive" else radius, of=of)


def _adapted_radius(bird: Bird) -> Scalar:
    """A bird that has not yet adapted starts from the cohesion radius."""
    radius = where(bird.perception_radius > 0, bird.perception_radius, bird.settings.cohesion.radius)
    return np.minimum(radius, bird.settings.perception.max_radius)


@behavior(
    state={"perception_radius": 0.0},
    priority=41,  # beside alignment, whose search it then shares
    on=lambda context: context.settings.perception.neighbors == "adaptive",
    states=FLOCKING,
    label="",
)
def adapt_radius(bird: Bird) -> None:
    """The count in a sphere goes as the cube of its radius, hence the cube root."""
    radius = _adapted_radius(bird)
    shortfall = (bird.settings.perception.wanted + 1) / (bird.neighbors(radius=radius).count + 1)
    change = shortfall ** (-np.expm1(-ADAPTS_AT * bird.dt) / 3)
    bird.set(perception_radius=np.maximum(radius * change, SHORTEST_RADIUS))
