"""A hawthorn bush of height 1 at the origin: as sprays of leaves, and as an impostor, which is one picture of them."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from flock3d.engine.vectors import normalize
from flock3d.geometry.foliage import DARK_LEAF, LIGHT_LEAF, Sprays, spray_frames
from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.scenery import Surface
from flock3d.geometry.vectors import UP

LOBES = 22
SPRAYS = 1500
SPRAY_LENGTH = 0.13
IMPOSTOR_HALF_WIDTH, IMPOSTOR_HEIGHT = 0.85, 1.0
IMPOSTOR_PIXELS = 256
IMPOSTOR_GRID = 4  # vertices along each side
DOTS_PER_SPRAY = 4
DOT_RADIUS = 1.3  # pixels


@cache
def bush_sprays() -> Sprays:
    """A heap of lobes."""
    rng = np.random.default_rng(7)
    lobes = normalize(rng.normal(size=(3, LOBES))) * rng.uniform(0.5, 1, LOBES)
    lobes[1] = abs(lobes[1])
    members = rng.integers(LOBES, size=SPRAYS)
    in_lobe = normalize(rng.normal(size=(3, SPRAYS)))
    origins = lobes[:, members] * [[0.62], [0.72], [0.5]] + 0.13 * in_lobe + 0.06 * UP
    directions = normalize(in_lobe + rng.normal(size=(3, SPRAYS)), UP)
    frames = spray_frames(directions, np.full(SPRAYS, SPRAY_LENGTH), rng)
    outward = normalize(normalize(lobes)[:, members] + 0.9 * in_lobe, UP)
    hues = 0.35 * rng.random(LOBES)[members] + 0.3 * rng.random(SPRAYS)
    openness = (0.35 + 0.8 * origins[1]).clip(0.3, 1)
    colors = np.column_stack([DARK_LEAF + np.outer(hues, LIGHT_LEAF - DARK_LEAF), openness])
    return Sprays(origins.T - 0.5 * frames[:, 0], frames, outward.T, colors)


def impostor_mesh() -> Surface:
    """A card that faces +z, with the normals of a dome, so that the sun lights one side of it."""
    u, v = (each.ravel() for each in np.meshgrid(*2 * [np.linspace(0, 1, IMPOSTOR_GRID)]))
    x, y = IMPOSTOR_HALF_WIDTH * (2 * u - 1), IMPOSTOR_HEIGHT * v
    albedo = bush_sprays().colors[:, :3].mean(axis=0)
    return Surface(
        positions=np.column_stack([x, y, 0 * x]),
        normals=normalize(np.array([1.5 * x, 1.3 * y, np.full_like(x, 0.5)])).T,
        colors=np.column_stack([np.tile(albedo, (len(x), 1)), 0.35 + 0.65 * v]),
        grain=np.column_stack([u, v]),
        faces=grid_faces(IMPOSTOR_GRID, IMPOSTOR_GRID),
    )


@cache
def impostor_image() -> Image.Image:
    """The bush seen from +z. Its RGB is half the factor on the leaves' colour, as that of a spray's card is."""
    sprays = bush_sprays()
    in_spray = np.random.default_rng(7).uniform((0.1, -0.4, 0), (1, 0.4, 0), (DOTS_PER_SPRAY, 3))
    x, y, z = sprays.place(in_spray).reshape(-1, 3).T
    pixels = IMPOSTOR_PIXELS * np.column_stack([0.5 + 0.5 * x / IMPOSTOR_HALF_WIDTH, 1 - y / IMPOSTOR_HEIGHT])
    tones = np.rint(95 + 70 * sprays.outward[:, 1]).astype(int).repeat(DOTS_PER_SPRAY)
    image = Image.new("RGBA", (IMPOSTOR_PIXELS, IMPOSTOR_PIXELS), (110, 110, 110, 0))
    draw = ImageDraw.Draw(image)
    for dot in np.argsort(z):
        draw.circle(pixels[dot].tolist(), DOT_RADIUS, (*3 * [tones[dot]], 255))
    return image
