"""Text in the picture: the key to the colours, a flock's caption and labels. Saved pictures have them too."""

from functools import lru_cache
from typing import NamedTuple

import moderngl
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from flock3d.engine.opengl.context import Context
from flock3d.geometry.glyphs import FONT
from flock3d.graphics.coloring import Scale
from flock3d.graphics.gl.programs import Size, program, release

WIDTH, HEIGHT, MARGIN = 22.0, 4.9, 1.2  # text sizes, of the key
TEXT_SIZE = 1 / 54  # of the picture's height
LINE = 1.4  # text sizes
CAPTION_SIZE = 1.2  # text sizes
DARK = (22, 26, 33, 210)


class Caption(NamedTuple):
    text: str
    color: tuple[float, ...]  # display RGB from 0 to 1


class Label(NamedTuple):
    text: str
    color: tuple[float, ...]  # display RGB from 0 to 1
    tip: tuple[float, float] = (0, 0)  # what it names, in pixels from the top left
    away: tuple[float, float] = (0, 0)  # the unit direction from there in which it stands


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
    image, pen = _blank(ems * size, 1.5 * size, em)
    color = tuple(round(255 * channel) for channel in caption.color)
    pen.text((image.width / 2, image.height / 2), text, color, ImageFont.truetype(FONT, size), "mm")
    return image


def label_image(label: Label, em: int) -> Image.Image:
    font, color = ImageFont.truetype(FONT, em), tuple(round(255 * channel) for channel in label.color[:3])
    image, pen = _blank(font.getlength(label.text) + 0.8 * em, 1.4 * em, em, (*color, 255))
    is_light = np.dot(np.square(label.color[:3]), (0.21, 0.72, 0.07)) > 0.25
    pen.text((image.width / 2, image.height / 2), label.text, "black" if is_light else "white", font, "mm")
    return image


@lru_cache(maxsize=64)
def _image(content: Scale | Caption | Label, em: int, room: int) -> Image.Image:
    if isinstance(content, Scale):
        return legend_image(content, max(min(em, int(room / WIDTH)), 4))
    return caption_image(content, em, room) if isinstance(content, Caption) else label_image(content, em)


def _blank(
    width: float, height: float, em: int, color: tuple[int, ...] = DARK
) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (round(width), round(height)), (*color[:3], 0))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, image.width - 1, image.height - 1), em / 2, color)
    return image, pen


class _Placed(NamedTuple):
    image: Image.Image
    left: int  # pixels
    top: int

    def overlaps(self, other: "_Placed") -> bool:
        across = -self.image.width < self.left - other.left < other.image.width
        return across and -self.image.height < self.top - other.top < other.image.height


class Cards:
    """They are laid over the finished picture, so they stay sharp at any resolution of that."""

    def __init__(self, gl: Context) -> None:
        self._gl, self._square = gl, gl.vertex_array(program(gl, "screen/blit", "screen/blit", "SEE_THROUGH"), [])
        self._textures: dict[int, tuple[Image.Image, moderngl.Texture]] = {}  # by the image's identity
        self.begin((1, 1), None)

    def begin(self, size: Size, text_size: float | None) -> None:
        self.size, self.em = size, max(round(text_size or size[1] * TEXT_SIZE), 7)
        self._placed: list[_Placed] = []

    def add(self, content: Scale | Caption | Label) -> None:
        """A key goes at the bottom right, a caption at the top in the middle, and a label at the nearest free spot."""
        (width, height), margin = self.size, round(MARGIN * self.em)
        if isinstance(content, Label):
            self._placed.append(self._beside(content, _image(Label(*content[:2]), self.em, 0)))
            return
        image = _image(content, self.em, width - 2 * margin)
        in_corner = (width - image.width - margin, height - image.height - margin)
        self._placed.append(
            _Placed(image, *(in_corner if isinstance(content, Scale) else ((width - image.width) // 2, margin // 4)))
        )

    def present(self, target: moderngl.Framebuffer, left: int, bottom: int) -> None:
        """Over a picture whose corner is there in the target."""
        shown = {id(each.image): each.image for each in self._placed}
        release(*(self._textures.pop(key)[1] for key in self._textures.keys() - shown))
        for key in shown - self._textures.keys():
            pixels = shown[key].transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
            self._textures[key] = shown[key], self._gl.texture(shown[key].size, 4, pixels)
        self._gl.enable_only(moderngl.BLEND)
        for image, x, y in self._placed:
            target.viewport = (left + x, bottom + self.size[1] - y - image.height, *image.size)
            self._textures[id(image)][1].use()
            self._square.render(moderngl.TRIANGLE_STRIP, 4)

    def laid_on(self, picture: Image.Image) -> Image.Image:
        for image, left, top in self._placed:
            picture.paste(image, (left, top), image)
        return picture

    def _beside(self, label: Label, image: Image.Image) -> _Placed:
        half, away = np.array(image.size) / 2, np.array(label.away)
        corner = label.tip + away * (half + 0.3 * self.em) / max(abs(away).max(), 1e-6) - half
        rows = np.array([0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5]) * (1 if away[1] > 0 else -1)
        corners = corner + np.outer(rows, (0, 0.6 * image.height))
        spots = [_Placed(image, *each) for each in corners.clip(0, self.size - 2 * half).astype(int).tolist()]
        return next((spot for spot in spots if not any(map(spot.overlaps, self._placed))), spots[0])
