"""A bird's geometry at three levels of detail, and how it hangs on its skeleton."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import PchipInterpolator

from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.vectors import smoothstep
from scripts.models.glb import Part
from scripts.models.skeleton import ANKLE, SHOULDER, WRIST, mirrored
from scripts.models.species import Fan, Points, Species

Array = NDArray[Any]

# Where each part lies in the texture: left, bottom, width and height, from 0 to 1.
BODY, LEG = (0.0, 0.625, 1.0, 0.375), (0.5, 0.0, 0.5, 0.25)
WINGS = ((0.0, 0.25, 0.5, 0.375), (0.5, 0.25, 0.5, 0.375))  # above and below
TAILS = ((0.0, 0.0, 0.25, 0.25), (0.25, 0.0, 0.25, 0.25))

FEATHER_OUTLINE = np.array([(0, 0.6), (0.4, 1), (0.75, 0.92), (0.92, 0.62), (1, 0.12)])  # share of length, of width
COVERED = 0.5  # of each long feather, by the coverts
PUFFED = 1.12  # a sitting bird is rounder
CLOSED, FANNED = 0.42, 1.9  # times its width in flight, of the tail


def near(bird: Species) -> list[Part]:
    """Every long feather is its own blade, under a sheet of coverts."""
    rings = along(bird.body, 23)
    left = _leg(bird)
    for fan, make in ((bird.wing, _wing), (bird.tail, _tail)):
        front, roots, tips = (along(points, 3 * len(points) - 2) for points in (fan.front, fan.roots, fan.tips))
        edge = roots + COVERED * (tips - roots)
        sheets = [np.stack([front, (2 * front + edge) / 3, (front + 2 * edge) / 3, edge], axis=1), *feathers(fan)]
        left += [make(bird, sheet, side) for sheet in sheets for side in (0, 1)]
    return [_body(bird, rings, 14), *left, *map(mirrored, left)]


def middle(bird: Species) -> list[Part]:
    rings = np.array(bird.body)[[0, 3, 7, 9, 11]] * (1, 1, 1.12, 1.12)
    wing = np.stack([bird.wing.front, bird.wing.tips], axis=1)[[0, 2, -2, -1]]
    tail = np.stack([bird.tail.front, bird.tail.tips], axis=1)[[0, -1]] + [[(0, 0)], [(bird.tail.width / 3, 0)]]
    left = [make(bird, sheet, side) for make, sheet in ((_wing, wing), (_tail, tail[:, ::-1])) for side in (0, 1)]
    return [_body(bird, rings, 5), *left, *map(mirrored, left)]


def far(bird: Species) -> list[Part]:
    """Six triangles, seen from both sides: two for each wing, and a cross for the body."""
    wing = _wing(bird, np.array([[bird.wing.front[0], bird.wing.tips[0]], [bird.wing.front[2], bird.wing.tips[-1]]]), 0)
    beak, girth, (half, end) = bird.body[0][0], 1.3 * bird.body[7][3], bird.tail.tips[-1]
    cross = np.array([(0, 0, beak), (-half, 0, end), (half, 0, end), (0, girth, beak), (0, -2 * girth, 0), (0, 0, end)])
    uvs = _placed(np.array([(0.5, 0.9)] * 4 + [(0.5, 0.3), (0.5, 0.9)]), BODY)
    # In flight it shows no more from the side than the finer levels do, or a roll would not darken it as much.
    return [
        Part(cross * (1, 0.5, 1), uvs, np.arange(6).reshape(2, 3), {"body": 1}, {"folded": cross}),
        wing,
        mirrored(wing),
    ]


def along(points: Points, count: int) -> Array:
    """Evenly many samples of a smooth curve through the points."""
    curve: Array = PchipInterpolator(np.linspace(0, 1, len(points)), points)(np.linspace(0, 1, count))
    return curve


def blade(root: Array, tip: Array, width: float, outline: Array = FEATHER_OUTLINE) -> Array:
    """One feather seen from above, as pairs of points across it, (R, 2, 2)."""
    shaft = tip - root
    aside = np.array([-shaft[1], shaft[0]]) / np.linalg.norm(shaft) * width / 2
    middles, halves = root + outline[:, :1] * shaft, outline[:, 1:] * aside
    return np.stack([middles + halves, middles - halves], axis=1)


def feathers(fan: Fan) -> list[Array]:
    shafts = zip(along(fan.roots, fan.feathers), along(fan.tips, fan.feathers), strict=True)
    return [blade(root, tip, fan.width) for root, tip in shafts]


def fan_uvs(fan: Fan, points: Array) -> Array:
    """Points (x, z) of a fan as shares of its patch of texture."""
    outline = np.array([*fan.front, *fan.tips])
    low, high = outline.min(axis=0) - fan.width, outline.max(axis=0) + fan.width
    uvs: Array = (points - low) / (high - low)
    return uvs


def _placed(uvs: Array, patch: tuple[float, ...]) -> Array:
    placed: Array = patch[:2] + (0.01 + 0.98 * uvs) * patch[2:]
    return placed


def _body(bird: Species, rings: Array, sides: int) -> Part:
    around = np.arange(sides) / sides * 2 * np.pi
    z, y, wide, tall = (np.repeat(values, sides) for values in rings.T)
    angle = np.tile(around, len(rings))
    radial, spine = np.column_stack([wide * np.sin(angle), tall * np.cos(angle), 0 * z]), np.column_stack([0 * z, y, z])
    neck, head = (smoothstep(bird.neck + start, bird.neck + start + 0.05, z) for start in (-0.05, -0.015))
    puffed = spine + radial * (PUFFED + (1 - PUFFED) * head[:, None])
    tail = smoothstep(-0.09, -0.17, z)
    bones = {"tail": tail, "body": 1 - neck - tail, "neck": neck - head, "head": head}
    uvs = np.column_stack([(z - z.min()) / np.ptp(z), np.abs(angle / np.pi - 1)])
    ring, side = np.divmod(grid_faces(len(rings), sides + 1), sides + 1)
    return Part(spine + radial, _placed(uvs, BODY), (ring * sides + side % sides)[:, ::-1], bones, {"folded": puffed})


def _sheet_faces(sheet: Array, side: int) -> Array:
    """Triangles that face up for side 0 and down for side 1."""
    faces, flat = grid_faces(*sheet.shape[:2]), sheet.reshape(-1, 2)
    first, second = (flat[faces[:, corner]] - flat[faces[:, 0]] for corner in (1, 2))
    faces_up = np.sum(first[:, 1] * second[:, 0] - first[:, 0] * second[:, 1]) > 0
    return faces if faces_up != bool(side) else faces[:, ::-1]


def _wing(bird: Species, sheet: Array, side: int) -> Part:
    flat = sheet.reshape(-1, 2)
    x, z = flat.T
    shoulder, tip = np.array(bird.wing.front[0]), np.array(max(bird.wing.tips))
    camber = 0.026 - 0.9 * (z - 0.03) ** 2 * (1 - x) - 0.03 * x
    spread = np.column_stack([x, camber - 0.0012 * side, z])

    # The wing closes like a fan about the shoulder, and lies along the flank with its tip over the tail.
    out, back = x - shoulder[0], shoulder[1] - z
    reach = np.hypot(out, back) / np.linalg.norm(tip - shoulder)
    opening = np.clip((np.arctan2(back, np.maximum(out, 0) + 0.01) + 0.3) / (np.pi / 2 + 0.3), 0, 1)
    folded_z = shoulder[1] - 0.012 - reach**0.9 * (shoulder[1] - 0.72 * bird.tail.tips[0][1])
    _, y, wide, tall = (np.interp(folded_z, np.array(bird.body)[::-1, 0], row) for row in np.array(bird.body)[::-1].T)
    angle = np.radians(-22 + 105 * opening**0.8 + 25 * reach**3)
    gap = 0.009 + 0.003 * opening - 0.002 * side
    wide, tall = np.maximum(wide * PUFFED, 0.016) + gap, np.maximum(tall * PUFFED, 0.016) + gap
    folded = np.column_stack([wide * np.cos(angle), y + tall * np.sin(angle), folded_z])
    arm, hand = smoothstep(SHOULDER[0] - 0.02, SHOULDER[0] + 0.04, x), smoothstep(WRIST[0] - 0.05, WRIST[0] + 0.07, x)
    bones = {"body": 1 - arm, "left arm": arm - hand, "left hand": hand}
    uvs = _placed(fan_uvs(bird.wing, flat), WINGS[side])
    return Part(spread, uvs, _sheet_faces(sheet, side), bones, {"folded": folded})


def _tail(bird: Species, sheet: Array, side: int) -> Part:
    flat = sheet.reshape(-1, 2)
    x, z = flat.T
    spread = np.column_stack([x, bird.body[-1][1] + 0.004 - 0.12 * np.abs(x) - 0.0012 * side, z])
    # Its feathers swing about its root as it fans.
    swung = (x + 1j * (z + 0.1)) * np.exp(1j * (FANNED - 1) * np.arctan2(x, np.maximum(-0.1 - z, 0.1)))
    morphs = {
        "folded": spread * (CLOSED, 1, 1),
        "fanned": np.column_stack([swung.real, spread[:, 1], swung.imag - 0.1]),
    }
    return Part(spread, _placed(fan_uvs(bird.tail, flat), TAILS[side]), _sheet_faces(sheet, side), {"tail": 1}, morphs)


def _leg(bird: Species) -> list[Part]:
    """A shank, three toes forward and one back, each ending in a claw."""
    girth = bird.body[8][3]
    hip, ankle = np.array([0.02, -0.7 * girth, -0.01]), np.array(ANKLE)
    knee = (hip + ankle) / 2 + (0, 0.008, -0.016)
    limbs = [([hip, knee, ankle], (0.016, 0.0042, 0.0036), (0.0, 0.2, 0.4), (0.0, 0.5, 1.0))]
    for x, z in ((-0.012, 0.026), (0, 0.032), (0.012, 0.026), (0, -0.024)):
        knuckle = ankle + np.array([x, -0.002, z])
        claw = knuckle + np.array([0.25 * x, -0.011, 0.3 * z])
        limbs.append(([ankle, knuckle, claw], (0.0034, 0.0026, 0.0003), (0.4, 0.7, 1.0), (1.0, 1.0, 1.0)))
    parts = []
    for joints, radii, shades, pulls in limbs:
        axis = (joints[-1] - joints[0]) / np.linalg.norm(joints[-1] - joints[0])
        first = np.cross(axis, (1, 0, 0))
        turn = np.linspace(0, 2 * np.pi, 5)[:, None]
        ring = (np.cos(turn) * np.cross(axis, first) + np.sin(turn) * first) / np.linalg.norm(first)
        points = np.vstack([joint + radius * ring for joint, radius in zip(joints, radii, strict=True)])
        uvs, foot = np.column_stack([np.repeat(shades, 5), np.full(15, 0.5)]), np.repeat(pulls, 5)
        parts.append(Part(points, _placed(uvs, LEG), grid_faces(3, 5), {"body": 1 - foot, "left foot": foot}))
    return parts
