"""A ruined tower, block by block, in metres. It has no roof, and arches right through it."""

from itertools import pairwise

import numpy as np
from PIL import Image

from flock3d.graphics.noise import fractal
from scripts.models.glb import Array, Model, Part

RADIUS, THICKNESS = 4.6, 0.9
COURSE, BLOCKS = 0.5, 28  # the height of a course, and the blocks round it
HIGHEST, LOWEST = 21.0, 13.0  # of the broken top
LEDGES = (0, 1, 13, 26, 36)  # the courses that jut out
# Each opening's direction in degrees, its sill, its width, and the height at which its arch springs.
OPENINGS = (
    *((turn, 7.0, 3.6, 10.5) for turn in (0, 180)),
    *((turn, 14.5, 1.3, 16.2) for turn in (215, 275, 335)),
    *((turn, 8.5, 0.7, 10.5) for turn in (90, 270)),
    (40, 0.0, 2.0, 2.4),
)
WALL = ((2, 6.2), (3, 5.2), (5, 4.6), (6, 2.9), (9, 2.4), (10, 1.2), (12, 0.5))  # out from the tower, and how high
TEXTURE, PATCH = 1536, 0.115  # pixels; and the share of that which a metre of stone covers
SIDES = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])


def model() -> Model:
    random = np.random.default_rng(5)
    return Model(
        [[*_courses(random), *_arches(random), *_wall(random), *_rubble(random)]],
        _stone(random),
        is_fitted=False,
        texture_format="jpeg",
    )


def _courses(random: np.random.Generator) -> list[Part]:
    blocks, pitch = [], 360 / BLOCKS
    for course in range(round(HIGHEST / COURSE)):
        bottom, joints = course * COURSE, (np.arange(BLOCKS) + course % 2 / 2 + random.normal(0, 0.12, BLOCKS)) * pitch
        for start, end in zip(joints, [*joints[1:], joints[0] + 360], strict=True):
            middle = np.radians(start + end) / 2
            broken = np.interp(np.cos(middle - 4.9) + 0.22 * np.sin(5 * middle), (-0.9, 0.75), (LOWEST, HIGHEST))
            for turn, sill, width, spring in OPENINGS:
                half = np.degrees(np.sqrt(max((width / 2) ** 2 - max(bottom - spring, 0) ** 2, 0)) / RADIUS) * (
                    bottom >= sill
                )
                near = turn + 360 * round(((start + end) / 2 - turn) / 360)
                if half and start < near + half and end > near - half:
                    start, end = (start, near - half) if start + end < 2 * near else (near + half, end)
            if end - start > 1 and bottom < broken:
                outer = RADIUS + 0.42 * (course in LEDGES) + random.normal(0, 0.025)
                inner = RADIUS - THICKNESS - 0.3 * (course in LEDGES) + random.normal(0, 0.025)
                corners = [(a, y, r) for a in (start, end) for y in (bottom, bottom + COURSE) for r in (inner, outer)]
                blocks.append(_block(_round(np.array(corners)), random, bottom))
    return blocks


def _arches(random: np.random.Generator) -> list[Part]:
    """Wedges round the head of each opening."""
    blocks = []
    for turn, _, width, spring in OPENINGS:
        joints = np.linspace(np.pi, 0, max(round(3.5 * width), 4) + 1)
        for pair in pairwise(joints):
            corners = [
                (turn + np.degrees(out * np.cos(angle) / RADIUS), spring + out * np.sin(angle), radius)
                for angle in pair
                for out in (width / 2 - 0.06, width / 2 + 0.58)
                for radius in (RADIUS - THICKNESS - 0.08, RADIUS + 0.1)
            ]
            blocks.append(_block(_round(np.array(corners)), random, 99))
    return blocks


def _wall(random: np.random.Generator) -> list[Part]:
    blocks = []
    for course in range(12):
        for out in np.arange(-0.5 * (course % 2), 12):
            if course * COURSE < np.interp(out, *np.array(WALL).T):
                half, bottom = 0.5 + random.normal(0, 0.025), course * COURSE
                ends = (-RADIUS - out - 0.7, -RADIUS - out + 0.3)
                corners = [(x, y, z) for x in ends for y in (bottom, bottom + COURSE) for z in (-half, half)]
                blocks.append(_block(np.array(corners), random, bottom))
    return blocks


def _rubble(random: np.random.Generator) -> list[Part]:
    """Below the side that fell."""
    blocks, cube = [], np.indices((2, 2, 2)).reshape(3, -1).T - 0.5
    for _ in range(46):
        (place,) = _round(np.array([[random.normal(100, 38), 0.08, RADIUS + 0.8 + min(random.exponential(1.5), 3.5)]]))
        tumble = np.linalg.qr(random.normal(size=(3, 3)))[0]
        blocks.append(_block(place + cube * random.uniform(0.4, 0.95, 3) @ (tumble * np.linalg.det(tumble)), random, 0))
    return blocks


def _round(places: Array) -> Array:
    """From rows of degrees, height and radius."""
    turn, height, radius = places.T
    return np.column_stack([radius * np.sin(np.radians(turn)), height, radius * np.cos(np.radians(turn))])


def _block(corners: Array, random: np.random.Generator, height: float) -> Part:
    """Each shows its own patch of the stone, a mossier one lower down. Its worn corners open the joints."""
    corners = (
        corners + 0.018 * np.sign(corners.mean(axis=0) - corners) * (0.7, 0.6, 0.7) + random.normal(0, 0.012, (8, 3))
    )
    faces = corners[SIDES]
    sides = np.linalg.norm(faces[:, [1, 3]] - faces[:, :1], axis=2)[:, None]
    start = (random.uniform(0, 0.85), 0.85 * min(random.random() * (0.3 + height / 6), random.random() ** 0.5))
    uvs = start + PATCH * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * sides
    triangles = (4 * np.arange(6)[:, None] + (0, 1, 2, 0, 2, 3)).reshape(-1, 3)
    return Part(faces.reshape(-1, 3), uvs.reshape(-1, 2), triangles)


def _stone(random: np.random.Generator) -> Image.Image:
    broad, rough, fine, moss = (
        fractal(random, (TEXTURE,) * 2, *kind)[..., None] for kind in ((2, 3), (1.2, 14), (0.6, 90), (1.3, 12))
    )
    stone = (np.array([150, 141, 126]) + broad * (13, 11, 9)) * (1 + 0.06 * rough + 0.07 * fine)
    cover = (0.6 * moss + np.linspace(-1.6, 0.5, TEXTURE)[:, None, None]).clip(0, 0.8)
    return Image.fromarray(
        (stone + cover * (np.array([84, 98, 52]) * (1 + 0.1 * fine) - stone)).clip(0, 255).astype(np.uint8)
    )
