"""The left wing, spread and folded."""

from dataclasses import replace
from functools import cache

import numpy as np
from scipy.interpolate import RegularGridInterpolator

from flock3d.engine.vectors import smoothstep
from scripts.models.birds import atlas, fans
from scripts.models.birds.anatomy import LOWER, SIDES, UNDERTAIL, UPPER, VENT, Species
from scripts.models.birds.body import Loft, perched_loft
from scripts.models.birds.skeleton import SHOULDER, WRIST
from scripts.models.birds.vanes import Vane, feather_vane, sheet_vane
from scripts.models.model import Array, Part

# Where a folded wing lies on the body. The primaries slide under the secondaries, and their tips show in steps.
FOLD = np.array(
    [
        # span; then a station and degrees from the back, on the leading edge, at the coverts' tips and at the tip
        (0.00, 5.5, 34, 6.75, 36, 7.75, 30),
        (0.06, 5.4, 39, 6.9, 42, 8.2, 38),
        (0.12, 5.3, 44, 7.0, 48, 8.55, 46),
        (0.20, 5.2, 52, 7.0, 57, 8.5, 60),
        (0.48, 4.6, 88, 6.8, 93, 8.35, 92),
        (0.56, 4.6, 95, 6.65, 99, 8.7, 84),
        (0.75, 4.7, 102, 6.9, 106, 9.45, 80),
        (0.92, 4.8, 107, 7.1, 113, 10.0, 74),
        (1.00, 4.9, 109, 6.9, 116, 9.85, 92),
    ]
)
MODELLED_ROWS = 2  # of coverts; the lesser ones are only painted
STACK_HEIGHT = 0.0036  # wingspans, from the outermost flight feather up to the innermost
ROW_HEIGHT = 0.0015  # from one row of feathers up to the next
FOLDED_LIFT = 0.002  # of the lowest feather, above the body
SKEW_DEGREES = 1.3  # the most that a folded feather is out of line
FOLDED_WIDTHS = ((0, 0.2, 0.5, 1), (0.8, 0.7, 0.55, 0.5))  # by span, the share of its width that a feather keeps


def feathered_wing(bird: Species, is_fine: bool) -> list[Part]:
    """Unless it `is_fine`, all its coverts are only painted."""
    fan = bird.wing
    vanes = [
        feather_vane(feather, atlas.WING_FEATHERS[side].cell(index, fan.feathers), side, is_fine)
        for index, feather in enumerate(fans.flight_feathers(fan))
        for side in SIDES
    ]
    vanes += [
        feather_vane(feather, covert_cell(row, feather.span), UPPER, is_fine, (row + 1) * ROW_HEIGHT)
        for row in range(MODELLED_ROWS * is_fine)
        for feather in fans.coverts(fan, row)
    ]
    # The two sheets meet on the leading edge, and give the wing its thickness.
    spans = np.linspace(0, 1, 13 if is_fine else 9)
    top = (MODELLED_ROWS + 1) * ROW_HEIGHT
    upper_chords = np.array([0, 0.1, 0.42] if is_fine else [0, 0.35, 1])
    vanes += [
        sheet_vane(fan, spans, upper_chords, atlas.WINGS[UPPER], UPPER, np.array([0, top + 0.001, top])),
        sheet_vane(fan, spans, np.array([0, 0.3, 1]), atlas.WINGS[LOWER], LOWER, np.array([0, -0.005, -0.0025])),
    ]
    return [wing_part(bird, vane) for vane in vanes]


def covert_cell(row: int, span: float) -> atlas.Region:
    """Each row has a few painted feathers, from the body outward."""
    return atlas.COVERTS.cell(row, MODELLED_ROWS).cell(int(span * atlas.COVERT_VARIANTS), atlas.COVERT_VARIANTS)


def wing_part(bird: Species, vane: Vane) -> Part:
    x, z = vane.points.T
    camber = 0.024 - 0.9 * (z - 0.03) ** 2 * (1 - x) - 0.03 * x
    arm = smoothstep(SHOULDER[0] - 0.02, SHOULDER[0] + 0.04, x)
    hand = smoothstep(WRIST[0] - 0.05, WRIST[0] + 0.07, x)
    weights = {"body": 1 - arm, "left arm": arm - hand, "left hand": hand}
    spread = np.column_stack([x, camber + vane.heights, z])
    return Part(spread, vane.uvs, vane.faces, weights, {"perched": _folded(bird, vane)})


def folded_wing_cover(stations: Array, angles: Array) -> tuple[Array, Array]:
    """The folded wing's height above places on the body, and how far they are inside its edge, both in wingspans."""
    degrees = np.degrees(angles)
    front = np.interp(degrees, FOLD[:, 2], FOLD[:, 1])
    behind_front, below_top, above_bottom = 0.056 * (stations - front), (degrees - 26) / 950, (124 - degrees) / 950
    inside = np.minimum.reduce([0.6 * behind_front, below_top, above_bottom])
    spans = np.interp(degrees, FOLD[:, 4], FOLD[:, 0])
    return _tucked(stations, FOLDED_LIFT + STACK_HEIGHT * (1 - spans) + (MODELLED_ROWS + 1) * ROW_HEIGHT, front), inside


def _tucked(stations: Array, heights: Array, front: Array) -> Array:
    """The leading edge is sunk into the body's plumage."""
    tucked: Array = (heights + 0.004) * smoothstep(-0.3, 1.0, stations - front) - 0.004
    return tucked


def _folded(bird: Species, vane: Vane) -> Array:
    table = RegularGridInterpolator((FOLD[:, 0], (0, 1, 2)), FOLD[:, 1:].reshape(-1, 3, 2))
    stations, degrees = table(np.column_stack([vane.spans, vane.chords])).T
    # No two feathers are quite parallel.
    degrees += vane.offsets.any() * SKEW_DEGREES * np.sin(997 * vane.spans + 31 * vane.chords.max())
    loft = _wing_loft(bird)
    _, around = loft.tangents(stations, np.radians(degrees))
    angles = np.radians(degrees) + vane.offsets * np.interp(vane.spans, *FOLDED_WIDTHS) / np.linalg.norm(around, axis=1)
    heights = FOLDED_LIFT + STACK_HEIGHT * (1 - vane.spans) + vane.heights
    return loft.at(stations, angles, _tucked(stations, heights, np.interp(vane.spans, FOLD[:, 0], FOLD[:, 1])))


@cache
def _wing_loft(bird: Species) -> Loft:
    """The perched body, but for its rear: stiff primaries do not follow that as it tapers, and end over the tail."""
    body = perched_loft(bird)
    dorsals, half_widths, centers = body.dorsals.copy(), body.half_widths.copy(), body.centers.copy()
    dorsals[UNDERTAIL:] = np.outer((0.72, 0.5), dorsals[VENT])
    half_widths[UNDERTAIL:] = half_widths[VENT] * np.array([0.66, 0.26])
    centers[-1] += 0.32 * (centers[-1] - centers[-2]) + 0.2 * dorsals[VENT]
    return replace(body, centers=centers, dorsals=dorsals, half_widths=half_widths)
