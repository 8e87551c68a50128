"""A ruined tower, block by block, in metres. It has no roof, and arches right through it."""

from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from PIL import Image

from flock3d.graphics.noise import fractal
from scripts.models.model import Array, Model, Part


class Opening(NamedTuple):
    azimuth: float  # degrees
    sill: float  # its height
    width: float
    springline: float  # the height at which its arch begins


RADIUS, THICKNESS = 4.6, 0.9
COURSE_HEIGHT = 0.5
BLOCKS_PER_COURSE = 28
MIN_HEIGHT, MAX_HEIGHT = 13.0, 21.0  # of the broken top
LEDGE_COURSES = (0, 1, 13, 26, 36)  # these jut out
OPENINGS = (
    *(Opening(azimuth, 7.0, 3.6, 10.5) for azimuth in (0, 180)),
    *(Opening(azimuth, 14.5, 1.3, 16.2) for azimuth in (215, 275, 335)),
    *(Opening(azimuth, 8.5, 0.7, 10.5) for azimuth in (90, 270)),
    Opening(40, 0.0, 2.0, 2.4),
)
# The adjoining wall's height by its distance from the tower.
WALL_PROFILE = ((2, 6.2), (3, 5.2), (5, 4.6), (6, 2.9), (9, 2.4), (10, 1.2), (12, 0.5))
TEXTURE_PIXELS = 1536
UV_PER_METER = 0.115
BLOCK_QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])


def model() -> Model:
    rng = np.random.default_rng(5)
    blocks = [*_courses(rng), *_arches(rng), *_wall(rng), *_rubble(rng)]
    return Model([blocks], _stone_texture(rng), is_fitted=False, texture_format="jpeg")


def _courses(rng: np.random.Generator) -> list[Part]:
    blocks = []
    for course in range(round(MAX_HEIGHT / COURSE_HEIGHT)):
        bottom = course * COURSE_HEIGHT
        top = bottom + COURSE_HEIGHT
        jut_out, jut_in = (0.42, 0.3) if course in LEDGE_COURSES else (0, 0)
        staggered = np.arange(BLOCKS_PER_COURSE) + course % 2 / 2
        joints = (staggered + rng.normal(0, 0.12, BLOCKS_PER_COURSE)) * (360 / BLOCKS_PER_COURSE)  # degrees
        for start, end in pairwise([*joints, joints[0] + 360]):
            is_standing = bottom < _broken_height(np.radians(start + end) / 2)
            start, end = _trim_to_openings(start, end, bottom)
            if is_standing and end - start > 1:
                outer = RADIUS + jut_out + rng.normal(0, 0.025)
                inner = RADIUS - THICKNESS - jut_in + rng.normal(0, 0.025)
                corners = np.array(list(product((start, end), (bottom, top), (inner, outer))))
                blocks.append(_block(_from_cylindrical(corners), rng, bottom))
    return blocks


def _broken_height(azimuth: float) -> float:
    """The azimuth is in radians."""
    return float(np.interp(np.cos(azimuth - 4.9) + 0.22 * np.sin(5 * azimuth), (-0.9, 0.75), (MIN_HEIGHT, MAX_HEIGHT)))


def _trim_to_openings(start: float, end: float, height: float) -> tuple[float, float]:
    """Shorten a block, given by its azimuths in degrees, so that it stays out of the openings."""
    for opening in OPENINGS:
        if height < opening.sill:
            continue
        half_width = np.sqrt(max((opening.width / 2) ** 2 - max(height - opening.springline, 0) ** 2, 0))
        half_angle = np.degrees(half_width / RADIUS)
        center = opening.azimuth + 360 * round(((start + end) / 2 - opening.azimuth) / 360)
        if half_angle and start < center + half_angle and end > center - half_angle:
            if start + end < 2 * center:
                end = center - half_angle
            else:
                start = center + half_angle
    return start, end


def _arches(rng: np.random.Generator) -> list[Part]:
    """The wedge-shaped blocks round the head of each opening."""
    blocks = []
    for azimuth, _, width, springline in OPENINGS:
        joints = np.linspace(np.pi, 0, max(round(3.5 * width), 4) + 1)
        for angles in pairwise(joints):
            corners = [
                (azimuth + np.degrees(rise * np.cos(angle) / RADIUS), springline + rise * np.sin(angle), radius)
                for angle in angles
                for rise in (width / 2 - 0.06, width / 2 + 0.58)
                for radius in (RADIUS - THICKNESS - 0.08, RADIUS + 0.1)
            ]
            blocks.append(_block(_from_cylindrical(np.array(corners)), rng, height=99))  # as little moss as any
    return blocks


def _wall(rng: np.random.Generator) -> list[Part]:
    blocks = []
    for course in range(12):
        bottom = course * COURSE_HEIGHT
        for distance in np.arange(-0.5 * (course % 2), 12):
            if bottom < np.interp(distance, *np.array(WALL_PROFILE).T):
                half_thickness = 0.5 + rng.normal(0, 0.025)
                ends = (-RADIUS - distance - 0.7, -RADIUS - distance + 0.3)
                corners = product(ends, (bottom, bottom + COURSE_HEIGHT), (-half_thickness, half_thickness))
                blocks.append(_block(np.array(list(corners)), rng, bottom))
    return blocks


def _rubble(rng: np.random.Generator) -> list[Part]:
    """Blocks on the ground, below the side that fell."""
    blocks = []
    cube = np.indices((2, 2, 2)).reshape(3, -1).T - 0.5
    for _ in range(46):
        azimuth = rng.normal(100, 38)
        radius = RADIUS + 0.8 + min(rng.exponential(1.5), 3.5)
        (position,) = _from_cylindrical(np.array([[azimuth, 0.08, radius]]))
        orthogonal, _ = np.linalg.qr(rng.normal(size=(3, 3)))
        rotation = orthogonal * np.linalg.det(orthogonal)
        blocks.append(_block(position + cube * rng.uniform(0.4, 0.95, 3) @ rotation, rng, height=0))
    return blocks


def _from_cylindrical(rows: Array) -> Array:
    """From rows of azimuth in degrees, height and radius."""
    azimuth, height, radius = rows.T
    return np.column_stack([radius * np.sin(np.radians(azimuth)), height, radius * np.cos(np.radians(azimuth))])


def _block(corners: Array, rng: np.random.Generator, height: float) -> Part:
    """Each block shows its own patch of the texture, a mossier one lower down. Its worn corners open the joints."""
    wear = 0.018 * np.sign(corners.mean(axis=0) - corners) * (0.7, 0.6, 0.7)
    quads = (corners + wear + rng.normal(0, 0.012, (8, 3)))[BLOCK_QUADS]
    sides = np.linalg.norm(quads[:, [1, 3]] - quads[:, :1], axis=2)[:, None]
    u = rng.uniform(0, 0.85)
    v = 0.85 * min(rng.random() * (0.3 + height / 6), rng.random() ** 0.5)
    uvs = np.array([u, v]) + UV_PER_METER * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * sides
    faces = (4 * np.arange(6)[:, None] + (0, 1, 2, 0, 2, 3)).reshape(-1, 3)
    return Part(quads.reshape(-1, 3), uvs.reshape(-1, 2), faces)


def _stone_texture(rng: np.random.Generator) -> Image.Image:
    """Moss thickens toward the bottom."""
    broad, rough, fine, moss = (
        fractal(rng, (TEXTURE_PIXELS,) * 2, *spectrum)[..., None]
        for spectrum in ((2, 3), (1.2, 14), (0.6, 90), (1.3, 12))
    )
    stone = (np.array([150, 141, 126]) + broad * (13, 11, 9)) * (1 + 0.06 * rough + 0.07 * fine)
    moss_color = np.array([84, 98, 52]) * (1 + 0.1 * fine)
    moss_cover = (0.6 * moss + np.linspace(-1.6, 0.5, TEXTURE_PIXELS)[:, None, None]).clip(0, 0.8)
    pixels = stone + moss_cover * (moss_color - stone)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
