"""The key to the colours, drawn into the picture so that saved pictures have it too."""

import moderngl
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from flock3d.geometry.glyphs import font_path
from flock3d.render.coloring import Scale
from flock3d.render.gl import Context, Size, program, release

WIDTH, HEIGHT, MARGIN = 22.0, 4.9, 1.2  # text sizes
TEXT_SIZE = 1 / 54  # of the picture's height


def legend_image(scale: Scale, em: int) -> Image.Image:
    image = Image.new("RGBA", (round(WIDTH * em), round(HEIGHT * em)), (22, 26, 33, 0))
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(font_path(), em)
    pen.rounded_rectangle((0, 0, image.width - 1, image.height - 1), em / 2, (22, 26, 33, 210))
    pen.text((em, 0.45 * em), scale.title, "white", font)
    length, count = image.width - 2 * em, len(scale.labels)
    shares = np.arange(length) * count // length / (count - 1) if scale.steps else np.linspace(0, 1, length)
    image.paste(Image.fromarray(np.tile(np.rint(255 * scale.at(shares)).astype(np.uint8), (em, 1, 1))), (em, 2 * em))
    for index, label in enumerate(scale.labels):
        share = (index + 0.5) / count if scale.steps else index / (count - 1)
        pen.text((em + share * length, 3.25 * em), label, "white", font, {0: "la", 1: "ra"}.get(share, "ma"))  # type: ignore[call-overload]
    return image


class Legend:
    def __init__(self, gl: Context) -> None:
        self._gl, self._square = gl, gl.vertex_array(program(gl, "present", define="SEE_THROUGH"), [])
        self._texture = gl.texture((1, 1), 4)
        self._shown: tuple[Scale, int] | None = None

    def draw(self, scale: Scale, size: Size) -> None:
        """At the bottom right."""
        em = max(round(size[1] * TEXT_SIZE), 7)
        if (scale, em) != self._shown:
            image = legend_image(scale, em).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            release(self._texture)
            self._shown, self._texture = (scale, em), self._gl.texture(image.size, 4, image.tobytes())
        margin = round(MARGIN * em)
        self._gl.viewport = (size[0] - self._texture.width - margin, margin, self._texture.width, self._texture.height)
        self._texture.use()
        self._square.render(moderngl.TRIANGLE_STRIP, 4)
        self._gl.viewport = (0, 0, *size)
