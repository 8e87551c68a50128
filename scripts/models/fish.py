"""A sardine and a shark. Lengths are in halves of the body's, and the snout points along +z."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageColor

from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.vectors import smoothstep
from scripts.models.glb import Array, Bone, Clip, Model, Move, Part, Pose
from scripts.models.shape import along
from scripts.models.species import Points

JOINTS = np.array([0.45, 0.1, -0.25, -0.52, -0.74])  # the z of each, from the head back
SWAYS = np.array([3, 6, 10, 14, 18])  # degrees that each bends
TEXTURE = (512, 128)
FIN_UV = (0.02, 0.5)


@dataclass(frozen=True)
class Fish:
    body: Points  # (z, y, half width, half height), from the snout to the root of the tail
    fins: tuple[Points, ...]  # each a fan of triangles about its first point; one off the midline has a twin
    eye: tuple[float, float, float]  # z, degrees down from the back, radius
    gills: tuple[float, ...]  # z
    colors: tuple[str, str, str, str]  # back, flank, belly and fins
    stroke: float  # s


SARDINE = Fish(
    body=(
        *[(1.0, 0.01, 0.002, 0.002), (0.93, 0.008, 0.035, 0.055), (0.76, 0, 0.07, 0.125), (0.48, -0.01, 0.092, 0.175)],
        *[(0.12, -0.01, 0.096, 0.19), (-0.25, 0, 0.072, 0.145), (-0.55, 0, 0.038, 0.075), (-0.74, 0, 0.004, 0.045)],
    ),
    fins=(
        ((0, 0, -0.66), (0, 0.05, -0.7), (0, 0.22, -1.0), (0, 0, -0.84), (0, -0.22, -1.0), (0, -0.05, -0.7)),
        ((0, 0.15, 0.25), (0, 0.32, 0.1), (0, 0.21, -0.03), (0, 0.15, -0.1)),
        ((0, -0.1, -0.3), (0, -0.18, -0.4), (0, -0.06, -0.56)),
        ((0.06, -0.1, 0.56), (0.19, -0.16, 0.34), (0.09, -0.15, 0.4)),
    ),
    eye=(0.85, 74, 0.034),
    gills=(0.62,),
    colors=("#1d4a63", "#c3d3da", "#f0f3f2", "#6f8792"),
    stroke=0.3,
)

SHARK = Fish(
    body=(
        *[(1.0, 0.01, 0.002, 0.002), (0.92, 0.005, 0.06, 0.035), (0.74, 0, 0.11, 0.09), (0.45, 0, 0.14, 0.145)],
        *[(0.12, 0, 0.135, 0.15), (-0.22, 0, 0.09, 0.105), (-0.5, 0.005, 0.045, 0.052), (-0.68, 0.02, 0.004, 0.032)],
    ),
    fins=(
        (
            (0, 0.01, -0.6),
            (0, 0.06, -0.63),
            (0, 0.24, -0.84),
            (0, 0.34, -1.0),
            (0, 0.02, -0.77),
            (0, -0.19, -0.82),
            (0, -0.04, -0.63),
        ),
        ((0, 0.13, 0.3), (0, 0.3, 0.17), (0, 0.39, 0.02), (0, 0.2, 0.05), (0, 0.12, -0.02)),
        ((0, 0.06, -0.36), (0, 0.14, -0.46), (0, 0.05, -0.48)),
        ((0, -0.06, -0.34), (0, -0.13, -0.46), (0, -0.04, -0.47)),
        ((0.1, -0.07, 0.52), (0.32, -0.15, 0.36), (0.48, -0.21, 0.13), (0.2, -0.11, 0.28), (0.11, -0.08, 0.3)),
    ),
    eye=(0.83, 80, 0.014),
    gills=(0.62, 0.59, 0.56, 0.53, 0.5),
    colors=("#4a5a66", "#75858f", "#eceeea", "#46545f"),
    stroke=0.9,
)

FISHES = {"fish": SARDINE, "shark": SHARK}


def model(fish: Fish) -> Model:
    levels = [
        [_body(along(fish.body, 22), 12), *_fins(fish.fins, True)],
        [_body(np.array(fish.body)[[0, 2, 4, 5, 7]], 4), *_fins(fish.fins[:2], True)],
        [
            _body(np.array(fish.body)[[0, 3, 7]] * (1, 1, 1.2, 1.2), 3),
            *_fins((fish.fins[0][:1] + fish.fins[0][2::2],), False),
        ],
    ]
    names = ["head", *(f"spine {index}" for index in range(len(JOINTS)))]
    joints = zip(names[1:], names, JOINTS, strict=False)
    skeleton = {"head": Bone(None, (0, 0, 0.3))} | {name: Bone(parent, (0, 0, z)) for name, parent, z in joints}
    turns = np.arange(16) / 16
    clips = {
        name: Clip([_swimming(share, vigor) for share in turns], seconds)
        for name, vigor, seconds in (("swim", 1, fish.stroke), ("coast", 0.4, 2 * fish.stroke))
    }
    return Model(levels, _skin(fish), skeleton, clips)


def _swimming(share: float, vigor: float) -> Pose:
    """A wave runs back along the spine, and the head yaws a little against it."""
    bends = vigor * SWAYS * np.sin(2 * np.pi * (share - 0.42 * (JOINTS[0] - JOINTS)))
    head = Move((0, -5 * vigor * np.sin(2 * np.pi * (share - 0.12)), 0))
    return Pose({"head": head} | {f"spine {index}": Move((0, bend, 0)) for index, bend in enumerate(bends)})


def _hung(points: Array, uvs: Array, faces: Array) -> Part:
    past = [
        np.ones(len(points)),
        *(smoothstep(z + 0.12, z - 0.12, points[:, 2]) for z in JOINTS),
        np.zeros(len(points)),
    ]
    names = ["head", *(f"spine {index}" for index in range(len(JOINTS)))]
    return Part(points, uvs, faces, dict(zip(names, -np.diff(past, axis=0), strict=True)))


def _body(rings: Array, sides: int) -> Part:
    z, y, wide, tall = (np.repeat(values, sides) for values in rings.T)
    angle = np.tile(np.arange(sides) / sides * 2 * np.pi, len(rings))
    ring, side = np.divmod(grid_faces(len(rings), sides + 1), sides + 1)
    points, uvs = (
        [wide * np.sin(angle), y + tall * np.cos(angle), z],
        [(z + 1) / 2, 0.01 + 0.98 * abs(angle / np.pi - 1)],
    )
    return _hung(np.column_stack(points), np.column_stack(uvs), (ring * sides + side % sides)[:, ::-1])


def _fins(fins: tuple[Points, ...], both_faces: bool) -> list[Part]:
    outlines = [np.array(fin) * (side, 1, 1) for fin in fins for side in ((1, -1) if fin[0][0] else (1,))]
    return [
        _hung(
            points,
            np.tile(FIN_UV, (len(points), 1)),
            np.array([(0, at, at + 1)[::way] for at in range(1, len(points) - 1)]),
        )
        for points in outlines
        for way in (1, -1)[: 1 + both_faces]
    ]


def _skin(fish: Fish) -> Image.Image:
    """The body unrolled, dark above and pale below. The fins take their colour from behind the tail."""
    z, down = np.meshgrid(np.linspace(-1, 1, TEXTURE[0]), np.linspace(0, 180, TEXTURE[1]))
    back, flank, belly, fins = (np.array(ImageColor.getrgb(name), float) for name in fish.colors)
    aside = np.radians(down) * np.interp(fish.eye[0], *np.array(fish.body)[::-1, [0, 3]].T)
    eye = np.hypot(z - fish.eye[0], aside - aside[round(fish.eye[1] / 180 * TEXTURE[1]), 0]) / fish.eye[2]
    gills = np.min([abs(z - each - 0.06 * ((down - 90) / 60) ** 2) for each in fish.gills], axis=0)
    skin = np.broadcast_to(back, (*z.shape, 3))
    for color, cover in (
        (flank, smoothstep(38, 66, down)),
        (belly, smoothstep(92, 118, down)),
        (back, 0.07 * (1 + np.sin(130 * z + 2 * np.sin(0.5 * down))) * (z < min(fish.gills))),
        (0.6 * back, 0.6 * smoothstep(0.008, 0.002, gills) * (abs(down - 95) < 42)),
        (belly, smoothstep(1.05, 0.9, eye)),
        (0.1 * back, smoothstep(0.72, 0.6, eye)),
        (fins, z < -0.82),
    ):
        skin = skin + (color - skin) * cover[..., None]
    return Image.fromarray(skin.astype(np.uint8))
