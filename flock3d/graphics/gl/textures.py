"""Textures from images."""

import moderngl
from PIL import Image

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.programs import TEXTURE_UNITS

Textures = dict[str, moderngl.Texture]  # by the name of the sampler in GLSL


def image_texture(gl: Context, image: Image.Image) -> moderngl.Texture:
    """It repeats, and has no mipmaps. Its first row is at v = 0."""
    if image.mode == "RGB":  # a software renderer would pad it to four bytes more slowly
        return gl.texture(image.size, 4, image.tobytes("raw", "RGBX"))
    return gl.texture(image.size, len(image.mode), image.tobytes())


def bind_textures(textures: Textures) -> None:
    for name, texture in textures.items():
        texture.use(TEXTURE_UNITS[name])
