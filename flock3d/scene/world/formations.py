"""The spots that birds take in a formation, in a figure that is 1 wide and centred on the origin."""

import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, ImageOps

from flock3d.behaviors.guidance.formation import SPOTS
from flock3d.core.errors import Flock3DError
from flock3d.core.files import check_readable, user_path
from flock3d.engine.table import Table
from flock3d.geometry.glyphs import FONT, advances
from flock3d.geometry.models import MOST_MEGABYTES
from flock3d.geometry.models.assets import LARGEST_TEXTURE, PICTURES, UNREADABLE
from flock3d.scene.world.props import shape_of

EM = 96  # pixels
SPACING = 0.07  # ems more between letters, since birds blur them sideways
GRID = 512  # pixels along the longer side of an image
FAINTEST = 0.12  # of the strongest ink; less is paper, or JPEG's noise

Ink = NDArray[Any]  # (H, W) from 0 for none, with the top row first


def spots_of(kind: str, source: str) -> Table:
    """Each has a `position`, and the `middle` and `half_width` along x of the stroke that it lies in."""
    if kind != "mesh":
        return _spots_in(_written(source) if kind == "text" else _pictured(source))
    shape = shape_of(source)
    sides = np.ptp(shape.bounds, axis=0)
    points = (shape.spread(SPOTS) - shape.middle) / max(sides[0], 0.05 * sides.max())
    return Table.of(position=points, middle=points[0], half_width=0 * points[0])


def _written(text: str) -> Ink:
    lines = unicodedata.normalize("NFC", text).strip().expandtabs(1).splitlines()
    if lacking := sorted({each for each in "".join(lines) if not each.isspace()} - advances().keys()):
        listed = ", ".join(f"{each} (U+{ord(each):04X})" for each in lacking[:12])
        raise Flock3DError(f"formation.text must be in the font, which lacks {listed}; an image can show any writing")
    lefts = [EM * np.cumsum([0, *(advances().get(each, 0.25) + SPACING for each in line)]) for line in lines]
    image = Image.new("L", (int(max(each[-1] for each in lefts)) + 2 * EM, round(EM * (1.15 * len(lines) + 1))))
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, EM, layout_engine=ImageFont.Layout.BASIC)
    for row, (line, places) in enumerate(zip(lines, lefts, strict=True)):
        for letter, left in zip(line, places + (image.width - places[-1]) / 2, strict=False):
            pen.text((round(left), round(1.15 * EM * (row + 1))), letter.strip(), 255, font, "ls", stroke_width=1)
    if not image.getbbox():
        raise Flock3DError("formation.text must have a character that can be seen")
    return np.asarray(image, float)


def _pictured(name: str) -> Ink:
    check_readable(path := user_path(name), MOST_MEGABYTES)
    try:
        with Image.open(path, formats=PICTURES) as file:
            if max(file.size) > LARGEST_TEXTURE:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(file)
            image = image.point(lambda level: level / 256) if image.mode.startswith("I") else image
            image = image.convert("RGBA").convert("RGBa")
    except Image.DecompressionBombError:
        raise Flock3DError(f"{path} is over the limit of {LARGEST_TEXTURE} pixels a side") from None
    except (OSError, SyntaxError, ValueError):
        raise Flock3DError(f"{path} {UNREADABLE}") from None
    image.thumbnail((GRID, GRID), Image.Resampling.BOX)
    pixels = np.asarray(image, float)
    border = np.vstack([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    # Where any of it is clear, that is the paper, even if the figure reaches the border.
    ink = pixels[..., 3] if pixels[..., 3].min() == 0 else np.abs(pixels - np.median(border, axis=0)).max(axis=2)
    if not ink.any():
        raise Flock3DError(f"{path} is all one colour, so it has no figure to form")
    return np.where(ink > FAINTEST * ink.max(), ink / ink.max(), 0)


def _spots_in(ink: Ink) -> Table:
    rows, columns = np.nonzero(ink)
    # Steps of the golden ratio through the ink leave no gaps and no clumps.
    shares = np.arange(SPOTS) * (5**0.5 - 1) / 2 % 1
    order = np.argsort(_interleaved(rows) * 2 + _interleaved(columns))
    totals = ink[rows, columns][order].cumsum()
    chosen = order[np.searchsorted(totals, shares * totals[-1])]

    begins = np.diff(rows * (ink.shape[1] + 1) + columns, prepend=-2) > 1
    strokes = begins.cumsum() - 1
    lefts, widths = columns[begins][strokes[chosen]], np.bincount(strokes)[strokes[chosen]]
    across, down = np.random.default_rng(0).random((2, SPOTS)) + np.array([columns[chosen], rows[chosen]])
    width, middle = np.ptp(columns) + 1, [(each.min() + each.max() + 1) / 2 for each in (columns, rows)]
    return Table.of(
        position=np.array([across - middle[0], middle[1] - down, 0 * down]) / width,
        middle=(lefts + widths / 2 - middle[0]) / width,
        half_width=widths / 2 / width,
    )


def _interleaved(numbers: NDArray[Any]) -> NDArray[Any]:
    """With a 0 before each bit. Pixels that are close in that order are close in the picture."""
    return np.sum([(numbers >> bit & 1) << 2 * bit for bit in range(16)], axis=0)  # type: ignore[no-any-return]
