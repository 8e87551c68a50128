"""The roost: circle over one place, at a preferred height."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.core.declarations import setting
from flock3d.core.setting_types import distance, point, weighting
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import UP, horizontal, length, reject, smoothstep, truncate

ROOST_PULL = 6.0  # m/s², from a third beyond the radius
HEIGHT_GAIN = 0.4  # 1/s²
SWELL_WAVES = ((0, 1.8, 0.31), (2, 2.3, 0.23))  # axis, wavelength in roost radii, and angular frequency in rad/s
GATHERING_PULL = 0.5  # m/s², at half the roost's radius from the flock's centre


@behavior(
    priority=20, color="#a6761d", purpose="to stay over the roost", on=lambda context: context.settings.roost.weight
)
def roost(
    bird: Bird,
    weight: Scalar = weighting(0.0, "How firmly the flock keeps to the air over its roost.", "roost weight"),
    position: Vector = point((0.0, 13.0, 0.0), "The point over the roost's centre, at the height that birds prefer."),
    radius: Scalar = distance(18.0, "Birds turn back beyond this horizontal distance.", 300),
    height_weight: Scalar = weighting(
        1.0, "Scales the pull to the preferred height. A weak one leaves a deeper flock."
    ),
    swell: Scalar = setting(
        0.0, "How far the preferred height rises and falls, in slow waves.", unit="m", within=(0, 1000), slider=(0, 40)
    ),
    gathering: Scalar = weighting(
        0.0, "A faint pull toward the whole flock's centre, which keeps a huge flock in one piece."
    ),
) -> Vector:
    """The waves in the preferred height fold the flock. They are a visual device, not a finding about birds."""
    radius = np.maximum(radius, 0.01)
    offset = position - bird.position
    outside = smoothstep(radius, 4 / 3 * radius, length(horizontal(offset)))
    # Horizontal and across the heading, so that the flock turns back without slowing.
    turn_back = ROOST_PULL * outside * bird.direction_of(horizontal(reject(horizontal(offset), bird.heading)))
    waves = sum(
        np.sin(offset[axis] * (2 * np.pi / (wavelength * radius)) + frequency * bird.time)
        for axis, wavelength, frequency in SWELL_WAVES
    )
    climb = height_weight * HEIGHT_GAIN * (offset.y + swell * waves)
    to_center = bird.center_of(Kin.FLOCKMATES) - bird.position
    return weight * (turn_back + climb * UP) + gathering * GATHERING_PULL * truncate(to_center / (radius / 2), 3)
