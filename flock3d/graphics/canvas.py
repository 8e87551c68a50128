"""A picture on the GPU to draw into."""

import moderngl
from PIL import Image

from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.programs import Size, release

LARGEST_SIDE = 8192  # pixels


class Canvas:
    def __init__(self, gl: Context, size: Size, samples: int = 0) -> None:
        largest = min(LARGEST_SIDE, gl.info["GL_MAX_RENDERBUFFER_SIZE"])
        if max(size) > largest:
            raise Flock3DError(f"a picture of {size[0]}x{size[1]} is too large: the limit is {largest} pixels a side")
        self._gl, self.size, self.samples = gl, size, samples
        samples = min(samples, gl.max_samples)
        self.texture = gl.texture(size, 4)
        self.texture.repeat_x = self.texture.repeat_y = False
        self._buffers = [gl.depth_renderbuffer(size, samples=samples)]
        self._buffers += [gl.renderbuffer(size, samples=samples)] if samples else []
        try:
            self._resolved = gl.framebuffer(self.texture)
            self.target: moderngl.Framebuffer = gl.framebuffer(self._buffers[1:] or self.texture, self._buffers[0])
        except moderngl.Error as error:  # a buffer that got no memory shows only here
            release(self.texture, *self._buffers)
            raise Flock3DError(
                f"there is not enough graphics memory for a picture of {size[0]}x{size[1]}: "
                "use a smaller size, or a lower look.quality"
            ) from error

    def finish(self) -> None:
        """Merge the samples into the texture."""
        if self._buffers[1:]:
            self._gl.copy_framebuffer(self._resolved, self.target)

    def read(self, transparent: bool = False) -> Image.Image:
        picture = Image.frombytes(
            "RGBa" if transparent else "RGB", self.size, self._resolved.read(components=3 + transparent)
        )
        return picture.convert("RGBA" if transparent else "RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def release(self) -> None:
        release(self.target, self._resolved, self.texture, *self._buffers)
