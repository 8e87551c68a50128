"""The spots that birds take in a formation: samples of a text, an image or a mesh, centred and scaled to width 1."""

import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps

from flock3d.behaviors.guidance.formation import SLOT_COUNT
from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import user_path
from flock3d.core.files.reading import check_readable
from flock3d.engine.table import Table
from flock3d.geometry.glyphs import advances, load_font
from flock3d.geometry.models import MAX_MEGABYTES
from flock3d.geometry.models.assets import IMAGE_FORMATS, MAX_TEXTURE_SIDE, UNREADABLE_IMAGE
from flock3d.geometry.vectors import Indices
from flock3d.scene.world.props import load_mesh_asset

EM_PIXELS = 96
LINE_SPACING = 1.15  # ems
LETTER_SPACING = 0.07  # extra ems between letters, since birds blur them sideways
SPACE_ADVANCE = 0.25  # ems, of a kind of space that the font lacks
IMAGE_PIXELS = 512  # along the longer side
MIN_DENSITY = 0.12  # of the greatest; less is background, or JPEG noise

Density = NDArray[Any]  # (H, W), 0 for background, with the top row first


def sample_formation(kind: str, source: str) -> Table:
    """Each spot has a `position`, and the `middle` and `half_width` of the horizontal run of pixels that it lies in."""
    if kind == "mesh":
        return _sample_mesh(source)
    return _sample_density(_text_density(source) if kind == "text" else _image_density(source))


def _sample_mesh(name: str) -> Table:
    asset = load_mesh_asset(name)
    sides = np.ptp(asset.bounds, axis=0)
    width = max(sides[0], 0.05 * sides.max())  # a mesh that is edge-on must not become huge
    points = (asset.sample_surface(SLOT_COUNT) - asset.center) / width
    return Table.of(position=points, middle=points[0], half_width=0 * points[0])


def _text_density(text: str) -> Density:
    """Rasterize the text, with each line centred."""
    lines = unicodedata.normalize("NFC", text).strip().expandtabs(1).splitlines()
    missing = sorted({each for each in "".join(lines) if not each.isspace()} - advances().keys())
    if missing:
        listed = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:12])
        raise Flock3DError(f"formation.text must be in the font, which lacks {listed}; an image can show any writing")
    offsets_by_line = [_letter_offsets(line) for line in lines]
    width = int(max(offsets[-1] for offsets in offsets_by_line)) + 2 * EM_PIXELS
    height = round(EM_PIXELS * (LINE_SPACING * len(lines) + 1))
    image = Image.new("L", (width, height))
    draw = ImageDraw.Draw(image)
    font = load_font(EM_PIXELS)
    for number, (line, offsets) in enumerate(zip(lines, offsets_by_line, strict=True), 1):
        baseline = round(LINE_SPACING * EM_PIXELS * number)
        lefts = offsets[:-1] + (width - offsets[-1]) / 2
        for letter, left in zip(line, lefts, strict=True):
            draw.text((round(left), baseline), letter.strip(), 255, font, "ls", stroke_width=1)
    if not image.getbbox():
        raise Flock3DError("formation.text must have a character that can be seen")
    return np.asarray(image, float)


def _letter_offsets(line: str) -> NDArray[Any]:
    """The left edge of each letter, and then the line's width, in pixels."""
    widths = [advances().get(letter, SPACE_ADVANCE) + LETTER_SPACING for letter in line]
    offsets: NDArray[Any] = EM_PIXELS * np.cumsum([0, *widths])
    return offsets


def _image_density(name: str) -> Density:
    """The image's alpha if any of it is transparent, and otherwise its difference from the colour of its border."""
    path = user_path(name)
    check_readable(path, MAX_MEGABYTES)
    try:
        with Image.open(path, formats=IMAGE_FORMATS) as file:
            if max(file.size) > MAX_TEXTURE_SIDE:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(file)
            if image.mode.startswith("I"):  # 16 bits, which `convert` would clip
                image = image.point(lambda level: level / 256)
            image = image.convert("RGBA").convert("RGBa")
    except Image.DecompressionBombError:
        raise Flock3DError(f"{path} is over the limit of {MAX_TEXTURE_SIDE} pixels a side") from None
    except (OSError, SyntaxError, ValueError):
        raise Flock3DError(f"{path} {UNREADABLE_IMAGE}") from None
    image.thumbnail((IMAGE_PIXELS, IMAGE_PIXELS), Image.Resampling.BOX)
    pixels = np.asarray(image, float)
    alpha = pixels[..., 3]
    if alpha.min() == 0:
        density = alpha
    else:
        background = np.median(np.vstack([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0)
        density = np.abs(pixels - background).max(axis=2)
    if not density.any():
        raise Flock3DError(f"{path} is all one colour, so it has no figure to form")
    return np.where(density > MIN_DENSITY * density.max(), density / density.max(), 0)


def _sample_density(density: Density) -> Table:
    rows, columns = np.nonzero(density)
    # A golden-ratio sequence along the Morton curve leaves no gaps and no clumps, however many spots are used.
    quantiles = np.arange(SLOT_COUNT) * (5**0.5 - 1) / 2 % 1
    order = np.argsort(_spread_bits(rows) * 2 + _spread_bits(columns))
    cumulative = density[rows, columns][order].cumsum()
    chosen = order[np.searchsorted(cumulative, quantiles * cumulative[-1])]

    starts_run = np.diff(rows * (density.shape[1] + 1) + columns, prepend=-2) > 1
    runs = starts_run.cumsum() - 1
    run_lefts = columns[starts_run][runs[chosen]]
    run_widths = np.bincount(runs)[runs[chosen]]

    jitter = np.random.default_rng(0).random((2, SLOT_COUNT))
    x, y = jitter + np.array([columns[chosen], rows[chosen]])
    center_x = (columns.min() + columns.max() + 1) / 2
    center_y = (rows.min() + rows.max() + 1) / 2
    width = np.ptp(columns) + 1
    return Table.of(
        position=np.array([x - center_x, center_y - y, np.zeros(SLOT_COUNT)]) / width,
        middle=(run_lefts + run_widths / 2 - center_x) / width,
        half_width=run_widths / 2 / width,
    )


def _spread_bits(numbers: Indices) -> Indices:
    """Put a 0 before each bit, for a Morton code."""
    spread: Indices = np.sum([(numbers >> bit & 1) << 2 * bit for bit in range(16)], axis=0)
    return spread
