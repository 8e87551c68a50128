"""Path following: stream along a curve as a ribbon, while still aligning and separating."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Requirement, Section, setting
from flock3d.core.declarations import Vector as Point
from flock3d.core.setting_types import COORDINATE_RANGE, distance, point, weighting
from flock3d.engine.values import Mask, Scalar, Vector
from flock3d.engine.vectors import dot, length, normalize, reject, smoothstep, truncate, where

RESPONSE = 5.0  # 1/s, at which the wanted course is taken up
SPEED_SPREAD = 0.2  # of the cruise speed; differing speeds draw a ball out into a ribbon
DEAD_ZONE = 0.55  # of the radius, within which a bird is not pulled inward
MAX_RETURN_SLOPE = 2.5  # the tangent of the angle at which a distant bird comes back
MAX_PROGRESS_PER_STEP = 0.03  # of the curve's length

SVG_FILE = Requirement("an SVG file", lambda _, species: species.curve.file.lower().endswith(".svg"))


class Curve(Section):
    weight: float = weighting(
        0.0,
        "Up to 1, the share of the birds that follow the curve. Above 1, they keep to it more firmly.",
        needs=Requirement("two points, or a file", lambda _, species: species.curve.is_drawn),
    )
    radius: float = distance(3.0, "The radius of the ribbon of birds.", 15)
    closed: bool = setting(
        False, "The end joins the start. From the end of an open curve, birds fly back to the start."
    )
    points: tuple[Point, ...] = setting(
        (),
        "The curve passes smoothly through these points.",
        unit="m",
        within=COORDINATE_RANGE,
        slider=(-50, 50),
        max_length=1000,
        needs=Requirement("an empty curve.file", lambda _, species: not species.curve.file),
    )
    file: str = setting("", "An SVG path or an OBJ line, in place of the points.", is_path=True)
    center: Point = point((0.0, 14.0, 0.0), "The centre of an SVG path, which stands in the x-y plane.", needs=SVG_FILE)
    size: float = setting(
        30.0, "The longer side of an SVG path.", unit="m", within=(0.1, 100_000), slider=(5, 100), needs=SVG_FILE
    )

    @property
    def is_drawn(self) -> bool:
        return bool(self.file) or len(set(self.points)) > 1


def takes_part(bird: Bird, weight: Scalar) -> Mask:
    """Each bird has a fixed threshold, so birds join one by one as a weight rises, and leave so as it falls."""
    return bird.trait(6) < weight


@behavior(
    state={"curve_share": 0.0},
    priority=58,
    color="#f0e442",
    label="follow curve",
    purpose="to follow the curve",
    on=lambda context: context.settings.curve.weight and context.curve,
    when=lambda bird: takes_part(bird, bird.settings.curve.weight),
    replaces=("cohesion", "goal", "roost", "seek_perch", "following", "pitch_limit", "cruise"),
)
def curve(bird: Bird) -> Vector:
    settings = bird.settings.curve
    path = bird.context.curve
    limits = bird.limits
    response = np.minimum(RESPONSE * np.maximum(settings.weight, 1), 0.7 / bird.dt)
    turn_radius = limits.turn_radius(bird.speed)
    anchor, tangent = _sample(bird, bird.curve_share)
    offset = bird.offset_to(anchor)

    # Each bird tracks its own progress, so it does not switch branches where the curve crosses itself.
    advance = np.clip(-dot(offset, tangent) / path.length, -MAX_PROGRESS_PER_STEP, MAX_PROGRESS_PER_STEP)
    seeks_start = (bird.curve_share == 0) & (length(offset) > settings.radius + 2 * turn_radius) & (not path.is_closed)
    progress = where(seeks_start, 0, bird.curve_share + advance)
    wrapped = progress - np.floor(progress) if path.is_closed else where(progress < 1, np.maximum(progress, 0), 0)
    bird.set(curve_share=wrapped)

    # Looking ahead by the response time gives just the turn that the curve needs.
    _, tangent_ahead = _sample(bird, progress + bird.speed / (response * path.length))
    inward = where(seeks_start, offset, reject(offset, tangent))
    predicted = inward - reject(bird.velocity, tangent) * (0.5 / response)
    excess = np.maximum(length(predicted) - DEAD_ZONE * settings.radius, 0)
    correction = truncate(normalize(predicted) * (0.8 * excess * response / limits.cruise_speed), MAX_RETURN_SLOPE)
    course = where(seeks_start, normalize(offset), normalize(tangent_ahead + correction))
    boost = 0.3 * smoothstep(2, 6, length(inward) / (settings.radius + turn_radius))
    speed = limits.cruise_speed * (1 + SPEED_SPREAD * (2 * bird.trait(7) - 1) + boost)
    return response * (bird.speed * reject(bird.as_turn(course), bird.heading) + (speed - bird.speed) * bird.heading)


def _sample(bird: Bird, progress: Scalar) -> tuple[Vector, Vector]:
    """The point at a share of the curve's length, and the unit tangent there."""
    path = bird.context.curve
    segments = path.samples.count - 1
    index = segments * (progress - np.floor(progress) if path.is_closed else np.clip(progress, 0, 1))
    segment = np.minimum(index.astype(np.int32), segments - 1)
    start, end = path.samples.at(segment), path.samples.at(segment + 1)
    return start.position + (index - segment) * (end.position - start.position), start.way
