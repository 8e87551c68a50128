"""Formation flight: each bird flies to its own slot in a figure, and circles there, since it cannot hover."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.guidance.curve import takes_part
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Requirement, Section, setting
from flock3d.core.declarations import Vector as Point
from flock3d.core.setting_types import point, weighting
from flock3d.engine.values import Scalar, Vector, vec
from flock3d.engine.vectors import UP, cross, horizontal, length, normalize, reject, smoothstep

SLOT_COUNT = 2**16  # slots in a figure; any run of consecutive slots is spread over all of it
KINDS = ("text", "image", "mesh")
RESPONSE = 7.0  # 1/s, at which the wanted course is taken up
LOITER_SPEED = 0.35  # of the cruise speed
AERODYNAMIC_LOITER_SPEED = 0.8  # real wings would stall
MAX_LEVEL_TURN = 25.0  # m/s², that aerodynamic flight holds without sinking
MIN_ORBIT, MAX_ORBIT = 1.25, 3.0  # radii of the tightest turn; the larger is for wide parts of the figure
BRAKING_SHARE = 0.15  # of the budget


class Formation(Section):
    weight: float = weighting(
        0.0,
        "The share of the birds that take part, up to 1.",
        needs=Requirement("a text, an image or a mesh", lambda _, species: species.formation.figure),
    )
    text: str = setting("", "Up to 200 characters for the birds to spell.", max_length=200)
    image: str = setting("", "An image file. Birds fill what differs from its border.", is_path=True)
    mesh: str = setting("", "A model file, whose surface the birds cover.", is_path=True)
    center: Point = point(
        (0.0, 14.0, 0.0), "The figure's centre. A text or an image stands in the x-y plane, facing +z."
    )
    size: float = setting(44.0, "The figure's width.", unit="m", within=(0.1, 100_000), slider=(5, 200))

    @property
    def figure(self) -> tuple[str, str] | None:
        """The kind of figure, and its text or file."""
        return next(((kind, getattr(self, kind)) for kind in KINDS if getattr(self, kind).strip()), None)


@behavior(
    priority=62,
    color="#f0e442",
    label="form a shape",
    purpose="to reach its place in the shape",
    on=lambda context: context.settings.formation.weight and context.formation_slots,
    when=lambda bird: takes_part(bird, bird.settings.formation.weight),
    replaces=(
        *("cohesion", "alignment", "separation", "turn_copying", "zones", "vicsek", "wander", "cruise"),
        *("curve", "goal", "roost", "seek_perch", "following", "leading", "giving_way"),
    ),
)
def formation(bird: Bird) -> Vector:
    limits = bird.limits
    response = np.minimum(RESPONSE, 0.8 / bird.dt)
    is_aerodynamic = bird.settings.flight == "aerodynamic"
    loiter_share = AERODYNAMIC_LOITER_SPEED if is_aerodynamic else LOITER_SPEED
    loiter_speed = np.maximum(limits.min_speed, loiter_share * limits.cruise_speed)
    level_radius = loiter_speed * loiter_speed / MAX_LEVEL_TURN * is_aerodynamic
    center, radius = _orbit_of(bird, np.maximum(limits.turn_radius(loiter_speed), level_radius))
    offset = bird.offset_to(center)
    radial_error = length(horizontal(offset)) - radius
    inward = normalize(horizontal(offset), bird.tie_break)

    # From afar it heads straight in. Nearer, its course bends into the orbit.
    closing = np.clip(radial_error * (0.3 * response / loiter_speed), -1, 4)
    course = normalize(cross(UP, inward) + closing * inward)
    slope = np.clip(offset.y / np.maximum(radial_error, 4 * loiter_speed / response), -0.7, 0.7)
    course = normalize(course + slope * bird.in_plane(UP))

    remaining = np.maximum(length(vec(radial_error, offset.y, 0)) - 2 * radius, 0)
    speed = np.sqrt(loiter_speed * loiter_speed + 2 * BRAKING_SHARE * limits.max_acceleration * remaining)
    speed = np.minimum(speed, limits.max_speed)
    centripetal = inward * (bird.speed**2 / radius * smoothstep(2, 0.3, abs(radial_error) / radius))
    turn = reject(response * bird.speed * bird.as_turn(course) + centripetal, bird.heading)
    return turn + response * (speed - bird.speed) * bird.heading


def _orbit_of(bird: Bird, turn_radius: Scalar) -> tuple[Vector, Scalar]:
    """The centre and radius of its orbit, which lies inside the figure where there is room, so edges stay sharp."""
    settings = bird.settings.formation
    slot = bird.context.formation_slots.at(bird.id & (SLOT_COUNT - 1))
    x, y, z = settings.size * slot.position
    middle = settings.size * slot.middle
    half_width = settings.size * slot.half_width
    radius = np.clip(half_width * bird.trait(7), MIN_ORBIT * turn_radius, MAX_ORBIT * turn_radius)
    room = np.maximum(half_width - radius, 0)
    x = middle + (x - middle) * room / (half_width + 1e-6)
    return settings.center + (vec(x, 0, -y) if bird.box.flat else vec(x, y, z)), radius
