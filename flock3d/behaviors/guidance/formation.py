"""The formation: each bird flies to its own spot in a figure, and wheels there, since it cannot hover."""

from typing import Any

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.guidance.curve import takes_part
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Needs, Section, setting
from flock3d.core.declarations import Vector as Point
from flock3d.core.setting_types import point, weighting
from flock3d.engine.values.value import Scalar, Vector, vec
from flock3d.engine.vectors import UP, cross, length, level, normalize, reject, smoothstep

SPOTS = 2**16  # in a figure; any run of them is spread over all of it
KINDS = ("text", "image", "mesh")
RESPONSE = 7.0  # 1/s, the rate at which the wanted course is taken up
SLOWEST = {"kinematic": 0.35, "aerodynamic": 0.8}  # of the cruise speed; real wings would stall
HARDEST_WINGBORNE = 25.0  # m/s², the turn that they hold without sinking
ROUNDS = (1.25, 3.0)  # of its tightest turn: the least radius, and the most where the figure is wide
BRAKING = 0.15  # of the budget


class Formation(Section):
    weight: float = weighting(
        0.0,
        "The share of the birds that take part, up to 1.",
        needs=Needs("a text, an image or a mesh", lambda _, species: species.formation.figure),
    )
    text: str = setting("", "Up to 200 characters for the birds to spell.", most=200)
    image: str = setting("", "A picture. Birds fill what differs from its border.", is_path=True)
    mesh: str = setting("", "A model, whose surface they cover.", is_path=True)
    center: Point = point((0.0, 14.0, 0.0), "Its middle. A text or an image stands in the x-y plane, facing +z.")
    size: float = setting(44.0, "Its width.", unit="m", within=(0.1, 100_000), slider=(5, 200))

    @property
    def figure(self) -> tuple[str, str] | None:
        """Its kind, and the text or the file."""
        return next(((kind, getattr(self, kind)) for kind in KINDS if getattr(self, kind).strip()), None)


def _is_on(context: Any) -> bool:
    return bool(context.settings.formation.weight and context.spots)


@behavior(
    priority=62,
    color="#f0e442",
    on=_is_on,
    when=lambda bird: takes_part(bird, bird.settings.formation.weight),
    replaces=(
        *("cohesion", "alignment", "separation", "turn_copying", "zones", "vicsek", "wander", "cruise"),
        *("curve", "goal", "roost", "homing", "following", "leading", "giving_way"),
    ),
)
def formation(bird: Bird) -> Vector:
    limits, response = bird.limits, np.minimum(RESPONSE, 0.8 / bird.dt)
    slow = np.maximum(limits.min_speed, SLOWEST[bird.settings.flight] * limits.cruise_speed)
    banked = slow * slow / HARDEST_WINGBORNE * (bird.settings.flight == "aerodynamic")
    middle, radius = _round_of(bird, np.maximum(limits.tightest_turn(slow), banked))
    offset = bird.offset_to(middle)
    out_by, inward = length(level(offset)) - radius, normalize(level(offset), bird.tie_break)

    # From afar it heads straight in. Nearer, its course bends into the round.
    closing = np.clip(out_by * (0.3 * response / slow), -1, 4)
    course = normalize(cross(UP, inward) + closing * inward)
    climb = np.clip(offset.y / np.maximum(out_by, 4 * slow / response), -0.7, 0.7)
    course = normalize(course + climb * bird.in_plane(UP))
    way = np.maximum(length(vec(out_by, offset.y, 0)) - 2 * radius, 0)
    speed = np.minimum(np.sqrt(slow * slow + 2 * BRAKING * limits.max_acceleration * way), limits.max_speed)
    wheeling = inward * (bird.speed**2 / radius * smoothstep(2, 0.3, abs(out_by) / radius))
    turning = reject(response * bird.speed * bird.as_turn(course) + wheeling, bird.heading)
    return turning + response * (speed - bird.speed) * bird.heading


def _round_of(bird: Bird, tightest: Scalar) -> tuple[Vector, Scalar]:
    """The middle and the radius of its round. That lies within the figure where there is room, so edges stay sharp."""
    settings, spot = bird.settings.formation, bird.context.spots.at(bird.id & (SPOTS - 1))
    x, y, z = settings.size * spot.position
    middle, half = settings.size * spot.middle, settings.size * spot.half_width
    radius = np.clip(half * bird.trait(7), ROUNDS[0] * tightest, ROUNDS[1] * tightest)
    spare = np.maximum(half - radius, 0)
    x = middle + (x - middle) * spare / (half + 1e-6)
    return settings.center + (vec(x, 0, -y) if bird.box.flat else vec(x, y, z)), radius
