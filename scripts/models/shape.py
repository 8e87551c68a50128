"""A bird's geometry at three levels of detail, with its skin weights and morph targets."""

import numpy as np

from flock3d.engine.vectors import smoothstep
from flock3d.geometry.mesh import grid_faces
from scripts.models.lofting import resample, tube_faces
from scripts.models.model import Array, Part, Point
from scripts.models.skeleton import ANKLE, SHOULDER, WRIST, mirror_part
from scripts.models.species import Fan, Species

# The regions of the texture atlas: left, bottom, width and height, from 0 to 1.
BODY_REGION = (0.0, 0.625, 1.0, 0.375)
LEG_REGION = (0.5, 0.0, 0.5, 0.25)
WING_REGIONS = ((0.0, 0.25, 0.5, 0.375), (0.5, 0.25, 0.5, 0.375))  # by side
TAIL_REGIONS = ((0.0, 0.0, 0.25, 0.25), (0.25, 0.0, 0.25, 0.25))
UPPER, LOWER = SIDES = (0, 1)  # of a wing or a tail

FEATHER_OUTLINE = np.array([(0, 0.6), (0.4, 1), (0.75, 0.92), (0.92, 0.62), (1, 0.12)])  # fractions of length, width
COVERT_OVERLAP = 0.5  # of the length of each flight feather
PUFFED_SCALE = 1.12  # a sitting bird is rounder
CLOSED_TAIL_SCALE = 0.42  # of the tail's width in flight
FANNED_TAIL_SCALE = 1.9


def near_lod(bird: Species) -> list[Part]:
    """Every flight feather is its own blade, under a sheet of coverts."""
    left = _leg(bird)
    for fan, build in ((bird.wing, _wing), (bird.tail, _tail)):
        front, roots, tips = (resample(points, 3 * len(points) - 2) for points in (fan.front, fan.roots, fan.tips))
        edge = roots + COVERT_OVERLAP * (tips - roots)
        coverts = np.stack([front, (2 * front + edge) / 3, (front + 2 * edge) / 3, edge], axis=1)
        left += [build(bird, sheet, side) for sheet in (coverts, *_flight_feathers(fan)) for side in SIDES]
    return [_body(bird, resample(bird.body, 23), 14), *left, *map(mirror_part, left)]


def middle_lod(bird: Species) -> list[Part]:
    """Each wing and each half of the tail is one sheet."""
    rings = np.array(bird.body)[[0, 3, 7, 9, 11]] * (1, 1, 1.12, 1.12)
    wing = np.stack([bird.wing.front, bird.wing.tips], axis=1)[[0, 2, -2, -1]]
    tail = np.stack([bird.tail.front, bird.tail.tips], axis=1)[[0, -1]] + [[(0, 0)], [(bird.tail.width / 3, 0)]]
    left = [_wing(bird, wing, side) for side in SIDES] + [_tail(bird, tail[:, ::-1], side) for side in SIDES]
    return [_body(bird, rings, 5), *left, *map(mirror_part, left)]


def far_lod(bird: Species) -> list[Part]:
    """Six two-sided triangles: two for each wing, and a crossed pair for the body."""
    sheet = np.array([[bird.wing.front[0], bird.wing.tips[0]], [bird.wing.front[2], bird.wing.tips[-1]]])
    wing = _wing(bird, sheet, UPPER)
    beak_z = bird.body[0][0]
    height = 1.3 * bird.body[7][3]
    tail_x, tail_z = bird.tail.tips[-1]
    horizontal = [(0, 0, beak_z), (-tail_x, 0, tail_z), (tail_x, 0, tail_z)]
    vertical = [(0, height, beak_z), (0, -2 * height, 0), (0, 0, tail_z)]
    perched = np.array(horizontal + vertical)
    # In flight it must be no taller than the finer levels, or a roll would not darken it as much as it does them.
    flying = perched * (1, 0.5, 1)
    back, belly = (0.5, 0.9), (0.5, 0.3)
    uvs = _to_atlas(np.array([back, back, back, back, belly, back]), BODY_REGION)
    body = Part(flying, uvs, np.arange(6).reshape(2, 3), {"body": 1}, {"folded": perched})
    return [body, wing, mirror_part(wing)]


def blade(root: Array, tip: Array, width: float, outline: Array = FEATHER_OUTLINE) -> Array:
    """One feather seen from above, as pairs of points across it, (R, 2, 2)."""
    shaft = tip - root
    across = np.array([-shaft[1], shaft[0]]) / np.linalg.norm(shaft) * width / 2
    on_shaft = root + outline[:, :1] * shaft
    half_widths = outline[:, 1:] * across
    return np.stack([on_shaft + half_widths, on_shaft - half_widths], axis=1)


def fan_uvs(fan: Fan, points: Array) -> Array:
    """Map points (x, z) of a fan to coordinates within its region of the atlas."""
    outline = np.array([*fan.front, *fan.tips])
    low = outline.min(axis=0) - fan.width
    high = outline.max(axis=0) + fan.width
    uvs: Array = (points - low) / (high - low)
    return uvs


def _flight_feathers(fan: Fan) -> list[Array]:
    shafts = zip(resample(fan.roots, fan.feathers), resample(fan.tips, fan.feathers), strict=True)
    return [blade(root, tip, fan.width) for root, tip in shafts]


def _to_atlas(uvs: Array, region: tuple[float, ...]) -> Array:
    """A gutter keeps neighbouring regions from bleeding in."""
    in_atlas: Array = region[:2] + (0.01 + 0.98 * uvs) * region[2:]
    return in_atlas


def _body(bird: Species, rings: Array, sides: int) -> Part:
    z, y, half_width, half_height = (np.repeat(values, sides) for values in rings.T)
    angle = np.tile(np.arange(sides) / sides * 2 * np.pi, len(rings))
    spine = np.column_stack([0 * z, y, z])
    radial = np.column_stack([half_width * np.sin(angle), half_height * np.cos(angle), 0 * z])
    neck, head = (smoothstep(bird.neck + start, bird.neck + start + 0.05, z) for start in (-0.05, -0.015))
    tail = smoothstep(-0.09, -0.17, z)
    weights = {"tail": tail, "body": 1 - neck - tail, "neck": neck - head, "head": head}
    puffed = spine + radial * (PUFFED_SCALE + (1 - PUFFED_SCALE) * head[:, None])
    uvs = _to_atlas(np.column_stack([(z - z.min()) / np.ptp(z), np.abs(angle / np.pi - 1)]), BODY_REGION)
    return Part(spine + radial, uvs, tube_faces(len(rings), sides), weights, {"folded": puffed})


def _sheet_faces(sheet: Array, side: int) -> Array:
    """The triangles of a grid of points (x, z), wound to face up on the upper side and down on the lower."""
    faces = grid_faces(*sheet.shape[:2])
    points = sheet.reshape(-1, 2)
    first, second = (points[faces[:, corner]] - points[faces[:, 0]] for corner in (1, 2))
    faces_up = np.sum(first[:, 1] * second[:, 0] - first[:, 0] * second[:, 1]) > 0
    return faces if faces_up == (side == UPPER) else faces[:, ::-1]


def _wing(bird: Species, sheet: Array, side: int) -> Part:
    points = sheet.reshape(-1, 2)
    x, z = points.T
    camber = 0.026 - 0.9 * (z - 0.03) ** 2 * (1 - x) - 0.03 * x
    extended = np.column_stack([x, camber - 0.0012 * side, z])
    arm = smoothstep(SHOULDER[0] - 0.02, SHOULDER[0] + 0.04, x)
    hand = smoothstep(WRIST[0] - 0.05, WRIST[0] + 0.07, x)
    weights = {"body": 1 - arm, "left arm": arm - hand, "left hand": hand}
    uvs = _to_atlas(fan_uvs(bird.wing, points), WING_REGIONS[side])
    return Part(extended, uvs, _sheet_faces(sheet, side), weights, {"folded": _folded_wing(bird, x, z, side)})


def _folded_wing(bird: Species, x: Array, z: Array, side: int) -> Array:
    """The wing closes like a fan about the shoulder, and lies along the flank with its tip over the tail."""
    shoulder = np.array(bird.wing.front[0])
    tip = np.array(max(bird.wing.tips))
    outboard = x - shoulder[0]
    aft = shoulder[1] - z
    reach = np.hypot(outboard, aft) / np.linalg.norm(tip - shoulder)
    sweep = np.clip((np.arctan2(aft, np.maximum(outboard, 0) + 0.01) + 0.3) / (np.pi / 2 + 0.3), 0, 1)
    folded_z = shoulder[1] - 0.012 - reach**0.9 * (shoulder[1] - 0.72 * bird.tail.tips[0][1])
    body_z, *body_profiles = np.array(bird.body)[::-1].T
    y, half_width, half_height = (np.interp(folded_z, body_z, profile) for profile in body_profiles)
    angle = np.radians(-22 + 105 * sweep**0.8 + 25 * reach**3)
    gap = 0.009 + 0.003 * sweep - 0.002 * side
    half_width = np.maximum(half_width * PUFFED_SCALE, 0.016) + gap
    half_height = np.maximum(half_height * PUFFED_SCALE, 0.016) + gap
    return np.column_stack([half_width * np.cos(angle), y + half_height * np.sin(angle), folded_z])


def _tail(bird: Species, sheet: Array, side: int) -> Part:
    points = sheet.reshape(-1, 2)
    x, z = points.T
    flying = np.column_stack([x, bird.body[-1][1] + 0.004 - 0.12 * np.abs(x) - 0.0012 * side, z])
    # As the tail fans, its feathers rotate about its root at z = -0.1.
    rotated = (x + 1j * (z + 0.1)) * np.exp(1j * (FANNED_TAIL_SCALE - 1) * np.arctan2(x, np.maximum(-0.1 - z, 0.1)))
    morphs = {
        "folded": flying * (CLOSED_TAIL_SCALE, 1, 1),
        "fanned": np.column_stack([rotated.real, flying[:, 1], rotated.imag - 0.1]),
    }
    uvs = _to_atlas(fan_uvs(bird.tail, points), TAIL_REGIONS[side])
    return Part(flying, uvs, _sheet_faces(sheet, side), {"tail": 1}, morphs)


def _leg(bird: Species) -> list[Part]:
    """A shank, and three toes forward and one back, each ending in a claw."""
    hip = np.array([0.02, -0.7 * bird.body[8][3], -0.01])
    ankle = np.array(ANKLE)
    knee = (hip + ankle) / 2 + (0, 0.008, -0.016)
    parts = [_limb([hip, knee, ankle], radii=(0.016, 0.0042, 0.0036), us=(0.0, 0.2, 0.4), weights=(0.0, 0.5, 1.0))]
    for x, z in ((-0.012, 0.026), (0, 0.032), (0.012, 0.026), (0, -0.024)):
        knuckle = ankle + np.array([x, -0.002, z])
        claw = knuckle + np.array([0.25 * x, -0.011, 0.3 * z])
        toe = _limb([ankle, knuckle, claw], radii=(0.0034, 0.0026, 0.0003), us=(0.4, 0.7, 1.0), weights=(1.0, 1.0, 1.0))
        parts.append(toe)
    return parts


def _limb(joints: list[Array], radii: Point, us: Point, weights: Point) -> Part:
    """A four-sided tube through three joints. Each has a radius, a texture coordinate and the foot bone's weight."""
    axis = (joints[-1] - joints[0]) / np.linalg.norm(joints[-1] - joints[0])
    normal = np.cross(axis, (1, 0, 0))
    angles = np.linspace(0, 2 * np.pi, 5)[:, None]
    ring = (np.cos(angles) * np.cross(axis, normal) + np.sin(angles) * normal) / np.linalg.norm(normal)
    points = np.vstack([joint + radius * ring for joint, radius in zip(joints, radii, strict=True)])
    uvs = np.column_stack([np.repeat(us, len(ring)), np.full(len(points), 0.5)])
    foot = np.repeat(weights, len(ring))
    faces = grid_faces(len(joints), len(ring))
    return Part(points, _to_atlas(uvs, LEG_REGION), faces, {"body": 1 - foot, "left foot": foot})
