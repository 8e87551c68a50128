"""The typeface of the flock of letters: which characters it has, how wide they are, and their pictures."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from flock3d.core.files import bundled

MISSING = "\ufffd"  # stands in for a character that the font lacks
CELL = 128  # pixels
CELL_EMS = 1.6  # the side of the square round each glyph
BASELINE = 0.32  # ems from the middle of that square down to the baseline
FONT = bundled("fonts") / "Roboto-Regular.ttf"


@cache
def advances() -> dict[str, float]:
    """The width of each character that the font has, in ems."""
    from fontTools.ttLib import TTFont

    with TTFont(FONT) as font:
        em = font["head"].unitsPerEm
        return {chr(code): font["hmtx"][name][0] / em for code, name in font.getBestCmap().items()}


def atlas(glyphs: Sequence[str]) -> Image.Image:
    """A square grid of cells, row by row from the top, each with one glyph in white on black."""
    across = int(max(len(glyphs) - 1, 0) ** 0.5) + 1
    image, em = Image.new("L", (across * CELL, across * CELL)), CELL / CELL_EMS
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, em, layout_engine=ImageFont.Layout.BASIC)
    for index, glyph in enumerate(glyphs):
        row, column = divmod(index, across)
        pen.text(((column + 0.5) * CELL, (row + 0.5) * CELL + BASELINE * em), glyph, 255, font, anchor="ms")
    return image
