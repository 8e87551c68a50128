"""Painting a bird's texture, feather by feather."""

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from flock3d.geometry.vectors import smoothstep
from scripts.models import shape
from scripts.models.shape import Array
from scripts.models.species import Fan, Plumes, Species

SIZE = 1024  # pixels
OVERSAMPLING = 2
OUTLINE = shape.along(tuple(map(tuple, shape.FEATHER_OUTLINE)), 25)


class _Patch:
    """A rectangle of the texture, drawn on in shares of its size, with v up."""

    def __init__(self, place: tuple[float, ...], ground: Array) -> None:
        left, bottom, width, height = (round(share * SIZE * OVERSAMPLING) for share in place)
        self.corner = (left, SIZE * OVERSAMPLING - bottom - height)
        self.image = Image.new("RGB", (width, height), _ink(ground))
        self.pen = ImageDraw.Draw(self.image)

    def fill(self, uvs: Array, color: Array, edge: Array | None = None) -> None:
        pixels = ((0.01 + 0.98 * uvs) * (1, -1) + (0, 1)) * self.image.size
        self.pen.polygon(pixels.ravel().tolist(), _ink(color), None if edge is None else _ink(edge), width=2)


def paint(bird: Species) -> Image.Image:
    random = np.random.default_rng(1)
    patches = [_body(bird, random), _leg(bird)]
    for fan, colors, places in ((bird.wing, bird.wing_colors, shape.WINGS), (bird.tail, bird.tail_colors, shape.TAILS)):
        patches += [_fan(fan, plumes, place, random) for plumes, place in zip(colors, places, strict=True)]
    atlas = Image.new("RGB", (SIZE * OVERSAMPLING,) * 2)
    for patch in patches:
        atlas.paste(patch.image, patch.corner)
    return atlas.reduce(OVERSAMPLING)


def _rgb(name: str) -> Array:
    return np.array(ImageColor.getrgb(name), float)


def _ink(color: Array) -> tuple[int, ...]:
    return tuple(int(channel) for channel in color.clip(0, 255))


def _mix(first: Array, second: Array, start: float, end: float, value: float) -> Array:
    mixed: Array = first + (second - first) * smoothstep(start, end, np.asarray(value))
    return mixed


def _loop(blade: Array) -> Array:
    return np.vstack([blade[:, 0], blade[::-1, 1]])


def _fan(fan: Fan, plumes: Plumes, place: tuple[float, ...], random: np.random.Generator) -> _Patch:
    coverts, quills, dark = _rgb(plumes.coverts), _rgb(plumes.quills), _rgb(plumes.tips)
    patch = _Patch(place, (coverts + quills + dark) / 3)
    roots, tips = shape.along(fan.roots, fan.feathers), shape.along(fan.tips, fan.feathers)
    for index in reversed(range(fan.feathers)):
        blade = shape.fan_uvs(fan, shape.blade(roots[index], tips[index], 1.08 * fan.width, OUTLINE))
        tone, outer = random.uniform(0.92, 1.08), index / fan.feathers
        patch.fill(_loop(blade), quills * 0.62)
        vane = shape.fan_uvs(fan, shape.blade(roots[index], tips[index], 0.94 * fan.width, OUTLINE))
        for row, share in enumerate(OUTLINE[:-1, 0]):
            color = _mix(quills * tone, dark, 0.85 - 0.4 * outer**2, 1.05 - 0.25 * outer**2, share)
            if plumes.hand:
                color = _mix(color, _rgb(plumes.hand), 1.25, 1.4, outer + 0.75 * share * (outer > 0.68))
            patch.fill(_loop(vane[row : row + 2]), color + (dark - color) * plumes.bars * (row % 3 == 0))
        patch.fill(_loop(shape.fan_uvs(fan, shape.blade(roots[index], tips[index], 0.0016))), quills * 0.7)
    # Rows of coverts overlap toward the leading edge, each shorter and finer than the last.
    for reach, count in ((1.0, 1.2), (0.7, 1.6), (0.48, 2.1), (0.3, 2.6), (0.16, 3.0)):
        front, roots, tips = (shape.along(p, round(count * fan.feathers)) for p in (fan.front, fan.roots, fan.tips))
        ends = roots + shape.COVERED * (tips - roots)
        for start, end in zip(front[::-1], ends[::-1], strict=True):
            span = (end - start) * random.uniform(0.95, 1.05)
            feather = shape.blade(
                start + (reach - 0.55) * span, start + reach * span, 0.75 * fan.width / count, OUTLINE
            )
            color = _mix(coverts, quills, 0.5, 1.6, reach) * random.uniform(0.88, 1.12)
            patch.fill(_loop(shape.fan_uvs(fan, feather)), color, color * 0.8)
    return patch


def _body(bird: Species, random: np.random.Generator) -> _Patch:
    """The body unrolled: u runs from rump to beak, and v from belly to back."""
    back, breast, belly = _rgb(bird.back), _rgb(bird.breast), _rgb(bird.belly)
    patch, rump, length = _Patch(shape.BODY, back), bird.body[-1][0], bird.body[0][0] - bird.body[-1][0]
    for u in np.linspace(0, 1, 64):
        z = rump + u * length
        for v in random.permutation(np.linspace(-0.02, 1.02, 36)) + random.normal(0, 0.006, 36):
            border = 0.47 + 0.1 * np.exp(-(((z - 0.06) / 0.05) ** 2)) + random.normal(0, 0.012)
            under = _mix(belly, breast, -0.06, 0.04, z + 0.12 * v - 0.02)
            color = _mix(under, back, border - 0.04, border + 0.04, v) * random.uniform(0.94, 1.06)
            feather = shape.blade(np.array([u + 0.03, v]), np.array([u - 0.03, v]), 0.05, OUTLINE)
            patch.fill(_loop(feather), color, color * 0.92)
            if v < border and random.random() < bird.specks[1] * np.exp(-((z / 0.08) ** 2)):
                speck = shape.blade(np.array([u, v]), np.array([u - 0.03, v]), 0.022, OUTLINE)
                patch.fill(_loop(speck), _rgb(bird.specks[0]))

    face, (tip, base) = (bird.beak - rump) / length, map(_rgb, bird.beak_colors)
    for u in np.linspace(face, 1, 16):
        patch.fill(np.array([(u, -1), (2, -1), (2, 2), (u, 2)]), _mix(base, tip, face, (face + 1) / 2, u))
    patch.fill(np.array([(face - 0.02, 0.42), (1, 0.45), (1, 0.5), (face - 0.02, 0.44)]), tip * 0.4)

    z, degrees, radius = bird.eye
    girth = np.interp(z, *np.array(bird.body)[::-1, [0, 2]].T)
    turn = np.linspace(0, 2 * np.pi, 32)
    # The face slopes, so a round eye is narrower along z.
    circle = radius * np.column_stack([0.85 * np.cos(turn) / length, np.sin(turn) / (np.pi * girth)])
    middle = np.array([(z - rump) / length, 1 - degrees / 180])
    for scale, color in ((1.25, belly * 0.75), (1.08, back * 0.2), (0.92, _rgb(bird.iris)), (0.56, back * 0.05)):
        patch.fill(middle + scale * circle, color)
    patch.fill(middle + 0.45 * circle[5] + 0.2 * circle, _rgb("white"))
    return patch


def _leg(bird: Species) -> _Patch:
    patch, skin = _Patch(shape.LEG, _rgb(bird.belly)), _rgb(bird.legs)
    for scale, u in enumerate(np.linspace(0.16, 0.72, 24)):
        patch.fill(np.array([(u, -1), (2, -1), (2, 2), (u, 2)]), skin * (1 - 0.15 * (scale % 2)))
    patch.fill(np.array([(0.74, -1), (2, -1), (2, 2), (0.74, 2)]), _rgb("#141210"))
    return patch
