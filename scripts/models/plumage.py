"""Painting a bird's texture atlas, feather by feather."""

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from flock3d.engine.vectors import smoothstep
from scripts.models import shape
from scripts.models.lofting import resample
from scripts.models.model import Array
from scripts.models.species import Fan, FeatherColors, Species

ATLAS_PIXELS = 1024
OVERSAMPLING = 2
OUTLINE = resample(tuple(map(tuple, shape.FEATHER_OUTLINE)), 25)
# Rows of coverts overlap toward the leading edge, each shorter and finer than the last.
COVERT_ROWS = ((1.0, 1.2), (0.7, 1.6), (0.48, 2.1), (0.3, 2.6), (0.16, 3.0))  # reach, and coverts per flight feather


class _Patch:
    """One region of the atlas. It is drawn on in coordinates from 0 to 1, with v up."""

    def __init__(self, region: tuple[float, ...], background: Array) -> None:
        left, bottom, width, height = (round(each * ATLAS_PIXELS * OVERSAMPLING) for each in region)
        self.corner = (left, ATLAS_PIXELS * OVERSAMPLING - bottom - height)
        self.image = Image.new("RGB", (width, height), _to_bytes(background))
        self._draw = ImageDraw.Draw(self.image)

    def fill(self, polygon: Array, color: Array, edge: Array | None = None) -> None:
        pixels = ((0.01 + 0.98 * polygon) * (1, -1) + (0, 1)) * self.image.size
        outline = None if edge is None else _to_bytes(edge)
        self._draw.polygon(pixels.ravel().tolist(), _to_bytes(color), outline, width=2)

    def fill_from(self, u: float, color: Array) -> None:
        """Fill everything to the right of `u`."""
        self.fill(np.array([(u, -1), (2, -1), (2, 2), (u, 2)]), color)


def paint(bird: Species) -> Image.Image:
    rng = np.random.default_rng(1)
    patches = [_body(bird, rng), _leg(bird)]
    patches += [_fan(bird.wing, bird.wing_colors[side], shape.WING_REGIONS[side], rng) for side in shape.SIDES]
    patches += [_fan(bird.tail, bird.tail_colors[side], shape.TAIL_REGIONS[side], rng) for side in shape.SIDES]
    atlas = Image.new("RGB", (ATLAS_PIXELS * OVERSAMPLING,) * 2)
    for patch in patches:
        atlas.paste(patch.image, patch.corner)
    return atlas.reduce(OVERSAMPLING)


def _rgb(name: str) -> Array:
    return np.array(ImageColor.getrgb(name), float)


def _to_bytes(color: Array) -> tuple[int, ...]:
    return tuple(int(channel) for channel in color.clip(0, 255))


def _mix(first: Array, second: Array, start: float, end: float, value: float) -> Array:
    """Blend from the first colour to the second as `value` goes from `start` to `end`."""
    mixed: Array = first + (second - first) * smoothstep(start, end, np.asarray(value))
    return mixed


def _polygon(blade: Array) -> Array:
    """Up one edge of a blade and down the other."""
    return np.vstack([blade[:, 0], blade[::-1, 1]])


def _fan(fan: Fan, colors: FeatherColors, region: tuple[float, ...], rng: np.random.Generator) -> _Patch:
    patch = _Patch(region, (_rgb(colors.coverts) + _rgb(colors.quills) + _rgb(colors.tips)) / 3)
    _paint_flight_feathers(patch, fan, colors, rng)
    _paint_coverts(patch, fan, colors, rng)
    return patch


def _paint_flight_feathers(patch: _Patch, fan: Fan, colors: FeatherColors, rng: np.random.Generator) -> None:
    quills, dark = _rgb(colors.quills), _rgb(colors.tips)
    roots, tips = resample(fan.roots, fan.feathers), resample(fan.tips, fan.feathers)
    for index in reversed(range(fan.feathers)):
        root, tip = roots[index], tips[index]
        tone = rng.uniform(0.92, 1.08)
        outboard = index / fan.feathers
        shadow = shape.fan_uvs(fan, shape.blade(root, tip, 1.08 * fan.width, OUTLINE))
        patch.fill(_polygon(shadow), _rgb(colors.fringe) if colors.fringe else quills * 0.62)
        vane = shape.fan_uvs(fan, shape.blade(root, tip, 0.94 * fan.width, OUTLINE))
        for row, along in enumerate(OUTLINE[:-1, 0]):
            color = _mix(quills * tone, dark, 0.85 - 0.4 * outboard**2, 1.05 - 0.25 * outboard**2, along)
            if colors.hand and outboard > 0.68:
                color = _mix(color, _rgb(colors.hand), 1.25, 1.4, outboard + 0.75 * along)
            if row % 3 == 0:
                color = color + (dark - color) * colors.bars
            patch.fill(_polygon(vane[row : row + 2]), color)
        shaft = shape.fan_uvs(fan, shape.blade(root, tip, 0.0016))
        patch.fill(_polygon(shaft), quills * 0.7)


def _paint_coverts(patch: _Patch, fan: Fan, colors: FeatherColors, rng: np.random.Generator) -> None:
    for reach, density in COVERT_ROWS:
        count = round(density * fan.feathers)
        front, roots, tips = (resample(points, count) for points in (fan.front, fan.roots, fan.tips))
        ends = roots + shape.COVERT_OVERLAP * (tips - roots)
        width = 0.75 * fan.width / density
        row_color = _mix(_rgb(colors.coverts), _rgb(colors.quills), 0.5, 1.6, reach)
        for start, end in zip(front[::-1], ends[::-1], strict=True):
            span = (end - start) * rng.uniform(0.95, 1.05)
            feather = shape.blade(start + (reach - 0.55) * span, start + reach * span, width, OUTLINE)
            color = row_color * rng.uniform(0.88, 1.12)
            patch.fill(
                _polygon(shape.fan_uvs(fan, feather)), color, _rgb(colors.fringe) if colors.fringe else color * 0.8
            )


def _body(bird: Species, rng: np.random.Generator) -> _Patch:
    """The body unrolled: u runs from rump to beak, and v from belly to back."""
    back, breast, belly = _rgb(bird.back), _rgb(bird.breast), _rgb(bird.belly)
    speck_color, speck_fraction = bird.specks
    patch = _Patch(shape.BODY_REGION, back)
    rump = bird.body[-1][0]
    length = bird.body[0][0] - rump
    spangles = []
    for u in np.linspace(0, 1, 64):
        z = rump + u * length
        for v in rng.permutation(np.linspace(-0.02, 1.02, 36)) + rng.normal(0, 0.006, 36):
            border = 0.47 + 0.1 * np.exp(-(((z - 0.06) / 0.05) ** 2)) + rng.normal(0, 0.012)
            underside = _mix(belly, breast, -0.06, 0.04, z + 0.12 * v - 0.02)
            color = _mix(underside, back, border - 0.04, border + 0.04, v) * rng.uniform(0.94, 1.06)
            feather = shape.blade(np.array([u + 0.03, v]), np.array([u - 0.03, v]), 0.05, OUTLINE)
            patch.fill(_polygon(feather), color, color * 0.92)
            if v < border and rng.random() < speck_fraction * np.exp(-((z / 0.08) ** 2)):
                speck = shape.blade(np.array([u, v]), np.array([u - 0.03, v]), 0.022, OUTLINE)
                patch.fill(_polygon(speck), _rgb(speck_color))
            if bird.spangles and rng.random() < bird.spangles:
                size = np.interp(z, (0, bird.neck), (1, 0.55))  # they are finest on the head
                spangle = shape.blade(
                    np.array([u - 0.004, v]), np.array([u - 0.004 - 0.013 * size, v]), 0.016 * size, OUTLINE
                )
                spangles.append((spangle, _rgb(speck_color) * rng.uniform(0.55, 1)))
    for spangle, color in spangles:
        patch.fill(_polygon(spangle), color)
    _paint_beak(patch, bird, (bird.beak - rump) / length)
    _paint_eye(patch, bird, rump, length)
    return patch


def _paint_beak(patch: _Patch, bird: Species, base_u: float) -> None:
    tip_color, base_color = map(_rgb, bird.beak_colors)
    for u in np.linspace(base_u, 1, 16):
        patch.fill_from(u, _mix(base_color, tip_color, base_u, (base_u + 1) / 2, u))
    gape = np.array([(base_u - 0.02, 0.42), (1, 0.45), (1, 0.5), (base_u - 0.02, 0.44)])
    patch.fill(gape, tip_color * 0.4)


def _paint_eye(patch: _Patch, bird: Species, rump: float, length: float) -> None:
    back, belly = _rgb(bird.back), _rgb(bird.belly)
    z, degrees, radius = bird.eye
    half_width = np.interp(z, *np.array(bird.body)[::-1, [0, 2]].T)
    angles = np.linspace(0, 2 * np.pi, 32)
    # The face slopes, so a round eye is narrower along z.
    circle = radius * np.column_stack([0.85 * np.cos(angles) / length, np.sin(angles) / (np.pi * half_width)])
    center = np.array([(z - rump) / length, 1 - degrees / 180])
    for scale, color in ((1.25, belly * 0.75), (1.08, back * 0.2), (0.92, _rgb(bird.iris)), (0.56, back * 0.05)):
        patch.fill(center + scale * circle, color)
    highlight = center + 0.45 * circle[5] + 0.2 * circle
    patch.fill(highlight, _rgb("white"))


def _leg(bird: Species) -> _Patch:
    """Along u: feathers, scales and the claw."""
    patch = _Patch(shape.LEG_REGION, _rgb(bird.belly))
    for index, u in enumerate(np.linspace(0.16, 0.72, 24)):
        patch.fill_from(u, _rgb(bird.legs) * (1 - 0.15 * (index % 2)))
    patch.fill_from(0.74, _rgb("#141210"))
    return patch
