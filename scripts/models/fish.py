"""A sardine and a shark. The unit of length is half the body, and the snout points along +z."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PIL import Image, ImageColor

from flock3d.engine.vectors import smoothstep
from scripts.models.lofting import resample, tube_faces
from scripts.models.model import Array, Bone, BonePose, Clip, Model, Part, Points, Pose

JOINTS = np.array([0.45, 0.1, -0.25, -0.52, -0.74])  # the z of each, from the head back
SWAYS = np.array([3, 6, 10, 14, 18])  # degrees that each bends
BONES = ["head", *(f"spine {index}" for index in range(len(JOINTS)))]  # each is the parent of the next
TEXTURE_WIDTH, TEXTURE_HEIGHT = 512, 128
FIN_UV = (0.02, 0.5)  # behind the tail


@dataclass(frozen=True)
class Fish:
    body: Points  # (z, y, half width, half height), from the snout to the root of the tail
    fins: tuple[Points, ...]  # each a triangle fan about its first point; one off the midline is mirrored
    eye: tuple[float, float, float]  # z, degrees down from the back, radius
    gills: tuple[float, ...]  # z
    colors: tuple[str, str, str, str]  # back, flank, belly and fins
    stroke: float  # s, of one beat of the tail


SARDINE = Fish(
    body=(
        (1.0, 0.01, 0.002, 0.002),
        (0.93, 0.008, 0.035, 0.055),
        (0.76, 0, 0.07, 0.125),
        (0.48, -0.01, 0.092, 0.175),
        (0.12, -0.01, 0.096, 0.19),
        (-0.25, 0, 0.072, 0.145),
        (-0.55, 0, 0.038, 0.075),
        (-0.74, 0, 0.004, 0.045),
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
        (1.0, 0.01, 0.002, 0.002),
        (0.92, 0.005, 0.06, 0.035),
        (0.74, 0, 0.11, 0.09),
        (0.45, 0, 0.14, 0.145),
        (0.12, 0, 0.135, 0.15),
        (-0.22, 0, 0.09, 0.105),
        (-0.5, 0.005, 0.045, 0.052),
        (-0.68, 0.02, 0.004, 0.032),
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
    rings = np.array(fish.body)
    tail_fin = fish.fins[0]
    coarse_tail_fin = tail_fin[:1] + tail_fin[2::2]
    levels = [
        [_body(resample(fish.body, 22), 12), *_fins(fish.fins, with_backs=True)],
        [_body(rings[[0, 2, 4, 5, 7]], 4), *_fins(fish.fins[:2], with_backs=True)],
        [_body(rings[[0, 3, 7]] * (1, 1, 1.2, 1.2), 3), *_fins((coarse_tail_fin,), with_backs=False)],
    ]
    skeleton = {"head": Bone(None, (0, 0, 0.3))}
    for (parent, name), z in zip(pairwise(BONES), JOINTS, strict=True):
        skeleton[name] = Bone(parent, (0, 0, z))
    phases = np.arange(16) / 16
    clips = {
        "swim": Clip([_swimming(phase, 1) for phase in phases], fish.stroke),
        "coast": Clip([_swimming(phase, 0.4) for phase in phases], 2 * fish.stroke),
    }
    return Model(levels, _texture(fish), skeleton, clips)


def _swimming(phase: float, amplitude: float) -> Pose:
    """A wave runs back along the spine, and the head yaws a little against it."""
    bends = amplitude * SWAYS * np.sin(2 * np.pi * (phase - 0.42 * (JOINTS[0] - JOINTS)))
    head_yaw = -5 * amplitude * np.sin(2 * np.pi * (phase - 0.12))
    return Pose({bone: BonePose((0, yaw, 0)) for bone, yaw in zip(BONES, [head_yaw, *bends], strict=True)})


def _skinned(points: Array, uvs: Array, faces: Array) -> Part:
    """A bone's weight rises at its own joint, and falls at the next."""
    behind_joints = [smoothstep(z + 0.12, z - 0.12, points[:, 2]) for z in JOINTS]
    weights = -np.diff([np.ones(len(points)), *behind_joints, np.zeros(len(points))], axis=0)
    return Part(points, uvs, faces, dict(zip(BONES, weights, strict=True)))


def _body(rings: Array, sides: int) -> Part:
    z, y, half_width, half_height = (np.repeat(values, sides) for values in rings.T)
    angle = np.tile(np.arange(sides) / sides * 2 * np.pi, len(rings))
    points = np.column_stack([half_width * np.sin(angle), y + half_height * np.cos(angle), z])
    uvs = np.column_stack([(z + 1) / 2, 0.01 + 0.98 * abs(angle / np.pi - 1)])
    return _skinned(points, uvs, tube_faces(len(rings), sides))


def _fins(fins: tuple[Points, ...], with_backs: bool) -> list[Part]:
    """`with_backs` adds a reversed copy of each fin, for a level that is drawn one-sided."""
    parts = []
    for fin in fins:
        uvs = np.tile(FIN_UV, (len(fin), 1))
        faces = np.array([(0, second, second + 1) for second in range(1, len(fin) - 1)])
        is_paired = fin[0][0] != 0
        for side in (1, -1) if is_paired else (1,):
            points = np.array(fin) * (side, 1, 1)
            parts.append(_skinned(points, uvs, faces))
            if with_backs:
                parts.append(_skinned(points, uvs, faces[:, ::-1]))
    return parts


def _texture(fish: Fish) -> Image.Image:
    """The body unrolled, dark above and pale below."""
    z, degrees = np.meshgrid(np.linspace(-1, 1, TEXTURE_WIDTH), np.linspace(0, 180, TEXTURE_HEIGHT))  # from the back
    back, flank, belly, fins = (np.array(ImageColor.getrgb(name), float) for name in fish.colors)
    eye_z, eye_degrees, eye_radius = fish.eye
    arc = np.radians(degrees) * np.interp(eye_z, *np.array(fish.body)[::-1, [0, 3]].T)
    eye_arc = arc[round(eye_degrees / 180 * TEXTURE_HEIGHT), 0]
    from_eye = np.hypot(z - eye_z, arc - eye_arc) / eye_radius
    from_gills = np.min([abs(z - gill - 0.06 * ((degrees - 90) / 60) ** 2) for gill in fish.gills], axis=0)
    scales = 0.07 * (1 + np.sin(130 * z + 2 * np.sin(0.5 * degrees))) * (z < min(fish.gills))
    layers = (
        (flank, smoothstep(38, 66, degrees)),
        (belly, smoothstep(92, 118, degrees)),
        (back, scales),
        (0.6 * back, 0.6 * smoothstep(0.008, 0.002, from_gills) * (abs(degrees - 95) < 42)),
        (belly, smoothstep(1.05, 0.9, from_eye)),
        (0.1 * back, smoothstep(0.72, 0.6, from_eye)),
        (fins, z < -0.82),
    )
    pixels = np.broadcast_to(back, (*z.shape, 3))
    for color, opacity in layers:
        pixels = pixels + (color - pixels) * opacity[..., None]
    return Image.fromarray(pixels.astype(np.uint8))
