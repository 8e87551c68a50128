"""The curve: stream along it as a ribbon, still aligning and keeping apart."""

from typing import Any

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import Needs, Section, setting
from flock3d.core.declarations import Vector as Point
from flock3d.core.setting_types import ANYWHERE, distance, point, weighting
from flock3d.engine.values.value import Mask, Scalar, Vector
from flock3d.engine.vectors import dot, length, normalize, reject, smoothstep, truncate, where

RESPONSE = 5.0  # 1/s, the rate at which the wanted course is taken up
PACES = 0.2  # of the cruise speed; each bird has its own, and they draw a ball out into a ribbon
FREE_WITHIN = 0.55  # of the radius
FAR_OFF = 2.5  # the tangent of the angle at which a stray comes back
LONGEST_SLIP = 0.03  # of the curve, by which a bird's place on it may move in a step

AN_SVG = Needs("an SVG file", lambda _, species: species.curve.file.lower().endswith(".svg"))


class Curve(Section):
    weight: float = weighting(
        0.0,
        "Up to 1, the share of the birds that follow it. Beyond, they keep to it more firmly.",
        needs=Needs("two points, or a file", lambda _, species: species.curve.is_drawn),
    )
    radius: float = distance(3.0, "Of the ribbon.", 15)
    closed: bool = setting(False, "Its end joins its start. From the end of an open one, birds fly back to the start.")
    points: tuple[Point, ...] = setting(
        (),
        "It passes smoothly through these.",
        unit="m",
        within=ANYWHERE,
        slider=(-50, 50),
        most=1000,
        needs=Needs("no file", lambda _, species: not species.curve.file),
    )
    file: str = setting("", "An SVG path or an OBJ line, in place of the points.", is_path=True)
    center: Point = point((0.0, 14.0, 0.0), "The middle of an SVG path, which stands in the x-y plane.", needs=AN_SVG)
    size: float = setting(
        30.0, "The longer side of an SVG path.", unit="m", within=(0.1, 100_000), slider=(5, 100), needs=AN_SVG
    )

    @property
    def is_drawn(self) -> bool:
        return bool(self.file) or len(set(self.points)) > 1


def takes_part(bird: Bird, weight: Scalar) -> Mask:
    """So birds join one by one as a weight eases up, and peel off as it falls."""
    return bird.trait(6) < weight


def _is_on(context: Any) -> bool:
    return bool(context.settings.curve.weight and context.curve)


@behavior(
    state={"curve_share": 0.0},  # of the way along it
    priority=58,
    color="#f0e442",
    on=_is_on,
    when=lambda bird: takes_part(bird, bird.settings.curve.weight),
    replaces=("cohesion", "goal", "roost", "homing", "following", "pitch_limit", "cruise"),
)
def curve(bird: Bird) -> Vector:
    settings, line, limits = bird.settings.curve, bird.context.curve, bird.limits
    response = np.minimum(RESPONSE * np.maximum(settings.weight, 1), 0.7 / bird.dt)
    place, way = _along(bird, bird.curve_share)
    offset, turn = bird.offset_to(place), limits.tightest_turn(bird.speed)
    # Each goes by its own place on the curve, so it is not led astray where that crosses itself.
    slip = np.clip(-dot(offset, way) / line.length, -LONGEST_SLIP, LONGEST_SLIP)
    is_coming = (bird.curve_share == 0) & (length(offset) > settings.radius + 2 * turn) & (not line.is_closed)
    share = where(is_coming, 0, bird.curve_share + slip)
    bird.set(curve_share=share - np.floor(share) if line.is_closed else where(share < 1, np.maximum(share, 0), 0))

    # Looking as far ahead as it is slow to respond gives just the turn that the curve needs.
    _, onward = _along(bird, share + bird.speed / (response * line.length))
    inward = where(is_coming, offset, reject(offset, way))
    soon = inward - reject(bird.velocity, way) * (0.5 / response)
    excess = np.maximum(length(soon) - FREE_WITHIN * settings.radius, 0)
    course = normalize(onward + truncate(normalize(soon) * (0.8 * excess * response / limits.cruise_speed), FAR_OFF))
    course = where(is_coming, normalize(offset), course)
    hurry = 0.3 * smoothstep(2, 6, length(inward) / (settings.radius + turn))
    speed = limits.cruise_speed * (1 + PACES * (2 * bird.trait(7) - 1) + hurry)
    return response * (bird.speed * reject(bird.as_turn(course), bird.heading) + (speed - bird.speed) * bird.heading)


def _along(bird: Bird, share: Scalar) -> tuple[Vector, Vector]:
    """The point a share of the way along, and the way onward there."""
    line = bird.context.curve
    spans = line.samples.count - 1
    place = spans * (share - np.floor(share) if line.is_closed else np.clip(share, 0, 1))
    first = np.minimum(place.astype(np.int32), spans - 1)
    before, after = line.samples.at(first), line.samples.at(first + 1)
    return before.position + (place - first) * (after.position - before.position), before.way
