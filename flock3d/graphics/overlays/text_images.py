"""Rasterizing legends, scale bars, captions and labels, each on a rounded box. `em` is the text size in pixels."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from flock3d.geometry.glyphs import FONT
from flock3d.graphics.color_scales import ColorScale
from flock3d.graphics.lines import Color
from flock3d.graphics.overlays.scale_bar import ScaleBar

# In ems.
LEGEND_WIDTH = 22.0
LEGEND_HEIGHT = 4.9
LINE_HEIGHT = 1.4
CAPTION_SIZE = 1.2

MIN_FONT_SIZE = 4  # pixels
BOX_COLOR = (22, 26, 33, 210)
LUMINANCE_WEIGHTS = (0.21, 0.72, 0.07)


class Theme(NamedTuple):
    """The colours of a legend."""

    box: tuple[int, int, int, int]
    ink: str


DARK = Theme(BOX_COLOR, "white")
LIGHT = Theme((255, 255, 255, 225), "#121729")  # for the plain stage, whose dark colours would be lost on a dark box


class Caption(NamedTuple):
    text: str
    color: Color


class Label(NamedTuple):
    text: str
    color: Color
    anchor: tuple[float, float]  # the point that it names, in pixels from the top left
    direction: tuple[float, float]  # a unit vector from the anchor toward the label


@lru_cache(maxsize=16)
def legend_image(scale: ColorScale, em: int, max_width: int, theme: Theme = DARK) -> Image.Image:
    """A colour bar, or a list if the names of the classes are too long to stand side by side."""
    em = max(min(em, int(max_width / LEGEND_WIDTH)), MIN_FONT_SIZE)
    font = ImageFont.truetype(FONT, em)
    widest = max(map(font.getlength, scale.labels))
    if scale.categorical and widest * len(scale.labels) > (LEGEND_WIDTH - 2) * em:
        return _swatch_list(scale, font, em, theme)
    return _color_bar(scale, font, em, theme)


@lru_cache(maxsize=16)
def scale_bar_image(bar: ScaleBar, em: int) -> Image.Image:
    """The length above the bar, and in smaller type below it the depth at which it is true."""
    font, small_font = (ImageFont.truetype(FONT, size * em) for size in (1.2, 0.9))
    width = max(bar.pixels, font.getlength(bar.length), small_font.getlength(bar.depth))
    image, draw = _rounded_box(width + 2 * em, LEGEND_HEIGHT * em, em, LIGHT.box)
    draw.text((em, 0.45 * em), bar.length, LIGHT.ink, font)
    draw.rectangle((em, round(2.3 * em), em + bar.pixels - 1, round(2.7 * em)), LIGHT.ink)
    draw.text((em, 3.25 * em), bar.depth, LIGHT.ink, small_font)
    return image


@lru_cache(maxsize=16)
def caption_image(caption: Caption, em: int, max_width: int) -> Image.Image:
    """One line, whose type shrinks if it would be wider than `max_width` pixels."""
    text = " ".join(caption.text.split())
    width_in_ems = ImageFont.truetype(FONT, 100).getlength(text) / 100 + 1.4
    font_size = max(min(CAPTION_SIZE * em, max_width / width_in_ems), MIN_FONT_SIZE)
    image, draw = _rounded_box(width_in_ems * font_size, 1.5 * font_size, em)
    font = ImageFont.truetype(FONT, font_size)
    draw.text((image.width / 2, image.height / 2), text, _to_bytes(caption.color), font, "mm")
    return image


@lru_cache(maxsize=64)
def label_image(text: str, color: Color, em: int) -> Image.Image:
    """Black or white text, whichever is clearer, on a box of the colour."""
    font = ImageFont.truetype(FONT, em)
    image, draw = _rounded_box(font.getlength(text) + 0.8 * em, 1.4 * em, em, (*_to_bytes(color[:3]), 255))
    is_light = np.dot(np.square(color[:3]), LUMINANCE_WEIGHTS) > 0.25
    draw.text((image.width / 2, image.height / 2), text, "black" if is_light else "white", font, "mm")
    return image


def _color_bar(scale: ColorScale, font: ImageFont.FreeTypeFont, em: int, theme: Theme) -> Image.Image:
    image, draw = _rounded_box(LEGEND_WIDTH * em, LEGEND_HEIGHT * em, em, theme.box)
    draw.text((em, 0.45 * em), scale.title, theme.ink, font)
    width = image.width - 2 * em
    count = len(scale.labels)
    if scale.categorical:
        fractions = np.arange(width) * count // width / max(count - 1, 1)
        ticks = [(index + 0.5) / count for index in range(count)]
    else:
        fractions = np.linspace(0, 1, width)
        ticks = [index / (count - 1) for index in range(count)]
    row = np.rint(255 * scale.sample(fractions)).astype(np.uint8)
    image.paste(Image.fromarray(np.tile(row, (em, 1, 1))), (em, 2 * em))
    for tick, label in zip(ticks, scale.labels, strict=True):
        alignment = "la" if tick == 0 else "ra" if tick == 1 else "ma"
        draw.text((em + tick * width, 3.25 * em), label, theme.ink, font, alignment)
    return image


def _swatch_list(scale: ColorScale, font: ImageFont.FreeTypeFont, em: int, theme: Theme) -> Image.Image:
    widest = max(map(font.getlength, (scale.title, *scale.labels)))
    image, draw = _rounded_box(widest + 3.6 * em, (2.4 + LINE_HEIGHT * len(scale.labels)) * em, em, theme.box)
    draw.text((em, 0.45 * em), scale.title, theme.ink, font)
    for index, (color, label) in enumerate(zip(scale.colors, scale.labels, strict=True)):
        top = (2 + LINE_HEIGHT * index) * em
        draw.rectangle((em, top, 2 * em, top + em), color)
        draw.text((2.6 * em, top + em / 2), label, theme.ink, font, "lm")
    return image


def _rounded_box(
    width: float, height: float, em: int, color: tuple[int, ...] = BOX_COLOR
) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (round(width), round(height)), (*color[:3], 0))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, image.width - 1, image.height - 1), em / 2, color)
    return image, draw


def _to_bytes(color: Color) -> tuple[int, ...]:
    return tuple(round(255 * channel) for channel in color)
