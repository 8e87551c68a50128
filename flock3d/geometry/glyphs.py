"""The font of the flock of letters: its characters, their advance widths and a glyph atlas."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from flock3d.core.files.paths import bundled_folder

MISSING = "\ufffd"  # stands in for a character that the font lacks
CELL = 128  # the side of a glyph's cell in the atlas
CELL_EMS = 1.6  # the same side, in ems
BASELINE = 0.32  # ems from the centre of a cell down to the baseline
FONT = bundled_folder("fonts") / "Roboto-Regular.ttf"


@cache
def advances() -> dict[str, float]:
    """The advance width of each character that the font has, in ems."""
    from fontTools.ttLib import TTFont

    with TTFont(FONT) as font:
        em = font["head"].unitsPerEm
        return {chr(code): font["hmtx"][name][0] / em for code, name in font.getBestCmap().items()}


def load_font(em_pixels: float) -> ImageFont.FreeTypeFont:
    """The basic layout engine is in every build of Pillow, so text looks the same everywhere."""
    return ImageFont.truetype(FONT, em_pixels, layout_engine=ImageFont.Layout.BASIC)


def atlas(glyphs: Sequence[str]) -> Image.Image:
    """A square grid of cells, row by row from the top, each with one glyph in white on black."""
    columns = int(max(len(glyphs) - 1, 0) ** 0.5) + 1
    image = Image.new("L", (columns * CELL, columns * CELL))
    draw = ImageDraw.Draw(image)
    em = CELL / CELL_EMS
    font = load_font(em)
    for index, glyph in enumerate(glyphs):
        row, column = divmod(index, columns)
        origin = ((column + 0.5) * CELL, (row + 0.5) * CELL + BASELINE * em)
        draw.text(origin, glyph, 255, font, anchor="ms")
    return image
