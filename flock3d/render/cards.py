"""The key to the colours and a flock's caption, drawn into the picture so that saved pictures have them too."""

from typing import NamedTuple

import moderngl
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from flock3d.geometry.glyphs import FONT
from flock3d.render.coloring import Scale
from flock3d.render.gl import Context, Size, program, release

WIDTH, HEIGHT, MARGIN = 22.0, 4.9, 1.2  # text sizes, of the key
TEXT_SIZE = 1 / 54  # of the picture's height
LINE = 1.4  # text sizes
CAPTION_SIZE = 1.35  # text sizes


class Caption(NamedTuple):
    text: str
    color: tuple[float, ...]  # display RGB from 0 to 1


def legend_image(scale: Scale, em: int) -> Image.Image:
    font = ImageFont.truetype(FONT, em)
    widest = max(map(font.getlength, scale.labels))
    if scale.steps and widest * len(scale.labels) > (WIDTH - 2) * em:
        return _list_image(scale, font, em)
    image, pen = _blank(WIDTH * em, HEIGHT * em, em)
    pen.text((em, 0.45 * em), scale.title, "white", font)
    length, count = image.width - 2 * em, len(scale.labels)
    shares = np.arange(length) * count // length / max(count - 1, 1) if scale.steps else np.linspace(0, 1, length)
    image.paste(Image.fromarray(np.tile(np.rint(255 * scale.at(shares)).astype(np.uint8), (em, 1, 1))), (em, 2 * em))
    for index, label in enumerate(scale.labels):
        share = (index + 0.5) / count if scale.steps else index / (count - 1)
        anchor = "la" if share == 0 else "ra" if share == 1 else "ma"
        pen.text((em + share * length, 3.25 * em), label, "white", font, anchor)
    return image


def _list_image(scale: Scale, font: ImageFont.FreeTypeFont, em: int) -> Image.Image:
    """A line for each class, where their names are too long to stand side by side."""
    widest = max(map(font.getlength, (scale.title, *scale.labels)))
    image, pen = _blank(widest + 3.6 * em, (2.4 + LINE * len(scale.labels)) * em, em)
    pen.text((em, 0.45 * em), scale.title, "white", font)
    for index, (color, label) in enumerate(zip(scale.colors, scale.labels, strict=True)):
        top = (2 + LINE * index) * em
        pen.rectangle((em, top, 2 * em, top + em), color)
        pen.text((2.6 * em, top + em / 2), label, "white", font, "lm")
    return image


def caption_image(caption: Caption, em: int, room: int) -> Image.Image:
    """In smaller type, where that is what it takes to fit so many pixels."""
    text = " ".join(caption.text.split())
    ems = ImageFont.truetype(FONT, 100).getlength(text) / 100 + 1.4
    size = max(min(CAPTION_SIZE * em, room / ems), 4)
    image, pen = _blank(ems * size, 1.8 * size, em)
    color = tuple(round(255 * channel) for channel in caption.color)
    pen.text((image.width / 2, image.height / 2), text, color, ImageFont.truetype(FONT, size), "mm")
    return image


def _blank(width: float, height: float, em: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (round(width), round(height)), (22, 26, 33, 0))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, image.width - 1, image.height - 1), em / 2, (22, 26, 33, 210))
    return image, pen


class Card:
    """A key goes at the bottom right, and a caption at the top in the middle."""

    def __init__(self, gl: Context) -> None:
        self._gl, self._square = gl, gl.vertex_array(program(gl, "present", define="SEE_THROUGH"), [])
        self._texture = gl.texture((1, 1), 4)
        self._shown: tuple[Scale | Caption, Size] | None = None

    def draw(self, content: Scale | Caption, size: Size) -> None:
        em = max(round(size[1] * TEXT_SIZE), 7)
        margin, is_key = round(MARGIN * em), isinstance(content, Scale)
        if (content, size) != self._shown:
            image = (
                legend_image(content, em)
                if isinstance(content, Scale)
                else caption_image(content, em, size[0] - 2 * margin)
            )
            release(self._texture)
            self._texture = self._gl.texture(image.size, 4, image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes())
            self._shown = (content, size)
        width, height = self._texture.size
        corner = (size[0] - width - margin, margin) if is_key else ((size[0] - width) // 2, size[1] - height - margin)
        self._gl.viewport = (*corner, width, height)
        self._texture.use()
        self._square.render(moderngl.TRIANGLE_STRIP, 4)
        self._gl.viewport = (0, 0, *size)
