"""The roost: wheel over one place, at a preferred height."""

import numpy as np

from flock3d.geometry.vectors import HORIZONTAL, UP, Vectors, across, column, length, limit, smoothstep
from flock3d.sim.behaviors.situation import Situation

ROOST_PULL = 6.0  # m/s², from a third beyond the radius
HEIGHT_GAIN = 0.4  # 1/s²
WAVES = ((0, 1.8, 0.31), (2, 2.3, 0.23))  # the axis, the wavelength in roost radii, and radians a second
GATHERING_PULL = 0.5  # m/s², at half the roost's radius from the flock's centre


def keep_over_roost(now: Situation) -> Vectors | None:
    """The waves in the preferred height fold the flock. They are a device for the look, not a finding about birds."""
    roost, flyers = now.scene.roost, now.flyers
    if not roost.weight:
        return None
    radius, offsets = max(roost.radius, 0.01), column(roost.position) - flyers.positions
    outside = smoothstep(radius, 4 / 3 * radius, length(offsets * HORIZONTAL))
    # Only the part across the heading, and level: the flock wheels back without slowing.
    back = ROOST_PULL * outside * now.way_of(across(offsets * HORIZONTAL, flyers.headings) * HORIZONTAL)
    swell = sum(
        np.sin(offsets[axis] * (2 * np.pi / (span * radius)) + pace * now.whole.time % (2 * np.pi))
        for axis, span, pace in WAVES
    )
    request: Vectors = roost.weight * (back + HEIGHT_GAIN * (offsets[1] + roost.swell * swell) * UP)
    if roost.gathering:
        request += (
            roost.gathering * GATHERING_PULL * limit((now.whole.flock_center - flyers.positions) / (radius / 2), 3)
        )
    return request
