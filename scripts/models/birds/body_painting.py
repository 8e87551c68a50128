"""Painting the body, feather by feather. Each is drawn on the perched surface, so the texture's stretch is undone."""

import numpy as np

from flock3d.engine.vectors import smoothstep
from flock3d.geometry.mesh import normalize_last_axis
from scripts.models.birds import contour_feathers
from scripts.models.birds.anatomy import BELLY, BILL_BASE, BREAST, EYES, MIDDLE, NAPE, NECK, RUMP_END, VENT, Species
from scripts.models.birds.body import Loft, perched_loft
from scripts.models.birds.pigments import rgb, value_noise
from scripts.models.model import Array
from scripts.stages.noise import blend

BARB_SPACING = 0.0009  # wingspans
BARB_SLOPE = 3.0  # along the shaft, for each unit away from it
# By station, in spacings.
SPANGLE_SIZES = ((0, EYES, NECK, BREAST, BELLY, RUMP_END), (0.3, 0.48, 0.44, 0.38, 0.4, 0.38))
SPANGLED_SHARES = ((0, 1, EYES, NECK, MIDDLE), (0, 0.15, 0.5, 0.7, 0.85))  # by station; the head's wear off first


def paint_body(bird: Species, uvs: Array, rng: np.random.Generator) -> Array:
    loft = perched_loft(bird)
    stations, angles = RUMP_END * uvs[..., 0], 2 * np.pi * (uvs[..., 1] - 0.5)
    points = loft.at(stations, angles)
    painted = 0.7 * _ground_color(bird, stations, angles)
    for station, angle, spacing in zip(*contour_feathers.contour_feathers(bird), strict=True):
        aft, around = loft.tangents(station, angle)
        length, width = contour_feathers.LENGTH * spacing, contour_feathers.WIDTH * spacing
        behind_tip = (stations[0] - station) * np.linalg.norm(aft) / length
        beside = ((angles[:, 0] - angle + np.pi) % (2 * np.pi) - np.pi) * np.linalg.norm(around) / width
        window = np.ix_(np.abs(beside) < 0.9, (behind_tip > -1) & (behind_tip < 0.25))
        along, across = np.meshgrid(behind_tip[window[1][0]], beside[window[0][:, 0]])
        across += rng.normal(0, 0.28) * along  # it lies a little askew
        painted[window] = _paint_feather(bird, painted[window], along, across, (station, angle, spacing), rng)
    return _paint_face(bird, loft, painted, points, rng)


def face_color(bird: Species) -> Array:
    """Velvet is darker than gloss, which shows only on a dark bird."""
    back = rgb(bird.back)
    return back - np.minimum(0.55 * back, 20)


def _ground_color(bird: Species, stations: Array, angles: Array) -> Array:
    from_back = np.abs(angles) / np.pi
    underside = blend(
        rgb(bird.breast), rgb(bird.belly), smoothstep(MIDDLE - 0.8, BELLY, stations + 2 * (from_back - 0.8))
    )
    border = 0.53 - 0.08 * np.exp(-((stations - NECK) ** 2))
    color = blend(rgb(bird.back), underside, smoothstep(-0.04, 0.04, from_back - border))
    if bird.collar:
        color = blend(color, rgb(bird.collar), smoothstep(1.3, 0.5, np.abs(stations - NAPE - 0.9 + 0.7 * from_back)))
    return color


def _paint_feather(
    bird: Species, under: Array, along: Array, across: Array, place: tuple[float, ...], rng: np.random.Generator
) -> Array:
    """`along` is in its lengths, from -1 at its root to 0 at its tip, and `across` in its widths."""
    station, angle, spacing = place
    aft = along * contour_feathers.LENGTH * spacing
    outward = np.abs(across) * contour_feathers.WIDTH * spacing
    barbs = value_noise(rng, (aft / BARB_SLOPE - outward) / BARB_SPACING + 99 * (across > 0))
    inside = 0.62 * np.sqrt((0.045 * barbs - along).clip(0)) - np.abs(across) + 0.09 * barbs
    rooted = smoothstep(-1, -0.6, along)
    opacity = smoothstep(0.0, 0.09, inside) * rooted
    shadow = (
        smoothstep(-0.1, 0.15, 0.66 * np.sqrt((0.14 - along).clip(0)) - np.abs(across))
        * rooted
        * smoothstep(0.22, 0.1, along)
    )

    color = _ground_color(bird, np.array(station + rng.normal(0, 0.25)), np.array(angle + rng.normal(0, 0.05)))
    # The gloss of a dark feather changes with its every tilt, where a pale one scatters the light evenly.
    contrast = np.interp(color.mean(), (30, 160), (1, 0.2))
    relief = rng.normal(0, 0.13) + rng.normal(0, 0.2) * across + 0.3 * barbs + 0.5 * (along + 0.3)
    color = color * (1.05 + contrast * relief)[..., None]
    is_below = abs(angle) > 0.52 * np.pi
    streak_color, streaked_share = bird.streaks
    if is_below and NAPE < station < VENT and rng.random() < streaked_share:
        color = blend(
            color, rgb(streak_color), smoothstep(1.1, 0.7, np.hypot((along + 0.28) / 0.3, across / 0.17) + 0.2 * barbs)
        )
    if bird.spangles and rng.random() < np.interp(station, *SPANGLED_SHARES):
        size = np.interp(station, *SPANGLE_SIZES) * rng.uniform(0.5, 1.4) * (1 if is_below else 0.8)
        # An arrowhead, whose barbs reach back along the feather's edges.
        depth = -aft / spacing - 0.3 * np.abs(across) + 0.13 * barbs
        spangle = smoothstep(1.35, 0.5, depth / size) * smoothstep(0.8, 0.3, np.abs(across) / size)
        from_back = np.array(abs(angle) / np.pi)
        tip_color = blend(rgb(bird.spangles[0]), rgb(bird.spangles[1]), smoothstep(0.35, 0.7, from_back))
        color = blend(color, tip_color * (rng.uniform(0.55, 1.05) + 0.16 * barbs)[..., None], spangle)
    return blend(under * (1 - 0.3 * contrast * shadow)[..., None], color, opacity)


def _paint_face(bird: Species, loft: Loft, painted: Array, points: Array, rng: np.random.Generator) -> Array:
    """Velvety lores, a ring of tiny feathers round the eye, and the gape."""
    points = np.concatenate([np.abs(points[..., :1]), points[..., 1:]], axis=-1)
    eye = loft.at(np.array(bird.eye.station), np.radians(np.array(bird.eye.degrees)))
    bill = loft.centers[BILL_BASE]
    from_eye = np.linalg.norm(points - eye, axis=-1) / bird.eye.radius
    to_bill = normalize_last_axis(bill - eye)
    toward_bill = (points - eye) @ to_bill
    from_lores = np.linalg.norm(points - eye - toward_bill.clip(0)[..., None] * to_bill, axis=-1) / bird.eye.radius
    painted = blend(painted, face_color(bird), 0.9 * smoothstep(2.1, 1.0, from_lores))
    beads = value_noise(rng, 7 * np.arctan2(points[..., 1] - eye[1], points[..., 2] - eye[2]))
    painted = blend(
        painted, 0.7 * face_color(bird) + 32, (0.5 + 0.5 * beads) * smoothstep(0.16, 0.06, np.abs(from_eye - 1.17))
    )
    behind_bill = bill[2] - points[..., 2]
    gape_length = 0.8 * (bill[2] - eye[2])
    gape_y = bill[1] - 0.0013 - 0.22 * behind_bill
    gape = smoothstep(1.0, 0.4, np.abs(points[..., 1] - gape_y) / 0.003 + (behind_bill / gape_length).clip(0))
    return blend(painted, 0.5 * rgb(bird.bill.base_color), gape)
