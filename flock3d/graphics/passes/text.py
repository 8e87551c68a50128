"""Text on screen. It is drawn after the scene has been scaled up, so it is sharp at any render scale."""

import moderngl
from PIL import Image

from flock3d.engine.opengl.context import Context
from flock3d.graphics.canvas import Framebuffer
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import ProgramCache
from flock3d.graphics.overlays.text_layout import TextLayout


class TextPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._quad = DrawCall(programs, "screen/blit")
        # By id(image). Holding the image too stops its id from being reused.
        self._textures: dict[int, tuple[Image.Image, moderngl.Texture]] = {}

    def draw(self, layout: TextLayout, framebuffer: Framebuffer, left: int, bottom: int) -> None:
        """`left` and `bottom` give the layout's corner in the framebuffer, in pixels."""
        self._update_textures({id(box.image): box.image for box in layout.boxes})
        self._gl.enable_only(moderngl.BLEND)
        top = bottom + layout.size[1]
        for box in layout.boxes:
            framebuffer.viewport = (left + box.left, top - box.top - box.image.height, *box.image.size)
            _, texture = self._textures[id(box.image)]
            texture.use()
            self._quad.draw_quads(("KEEP_ALPHA",))

    def _update_textures(self, images: dict[int, Image.Image]) -> None:
        for key in self._textures.keys() - images.keys():
            _, texture = self._textures.pop(key)
            texture.release()
        for key in images.keys() - self._textures.keys():
            image = images[key]
            pixels = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
            self._textures[key] = (image, self._gl.texture(image.size, 4, pixels))
