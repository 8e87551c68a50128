"""An offscreen colour and depth buffer, optionally multisampled, and optionally of half floats."""

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.context import Context

Framebuffer = moderngl.Framebuffer
Size = tuple[int, int]  # width and height, pixels

MAX_IMAGE_SIDE = 8192  # pixels


class Canvas:
    """Draw into `framebuffer` and call `resolve`. The image is then in `texture`."""

    def __init__(
        self, gl: Context, size: Size, samples: int = 0, is_hdr: bool = False, depth_of: "Canvas | None" = None
    ) -> None:
        """With `depth_of`, a canvas of the same size that is not multisampled, its depth ends up in that one."""
        width, height = size
        max_side = min(MAX_IMAGE_SIDE, gl.info["GL_MAX_RENDERBUFFER_SIZE"])
        if max(size) > max_side:
            raise Flock3DError(f"a picture of {width}x{height} is too large: the limit is {max_side} pixels a side")
        self._gl = gl
        self.size = size
        self.samples = samples  # as requested; the driver may allow fewer
        self.is_hdr = is_hdr
        dtype = "f2" if is_hdr else "f1"
        samples = min(samples, gl.max_samples)
        self.texture = gl.texture(size, 4, dtype=dtype)
        self.texture.repeat_x = self.texture.repeat_y = False
        self._depth = gl.depth_renderbuffer(size, samples=samples)
        self._multisampled = gl.renderbuffer(size, samples=samples, dtype=dtype) if samples else None
        shared_depth = depth_of._depth if depth_of else None
        try:
            self._resolved = gl.framebuffer(self.texture, shared_depth)
            depth = shared_depth if shared_depth and not samples else self._depth
            self.framebuffer = gl.framebuffer(self._multisampled or self.texture, depth)
        except moderngl.Error as error:  # an attachment that got no memory fails only here
            self._release_attachments()
            raise Flock3DError(
                f"there is not enough graphics memory for a picture of {width}x{height}: "
                "use a smaller size, or a lower look.quality"
            ) from error

    def resolve(self) -> None:
        """Average each pixel's samples into the texture."""
        if self._multisampled:
            self._gl.copy_framebuffer(self._resolved, self.framebuffer)

    def read(self, transparent: bool = False) -> Image.Image:
        if transparent:
            premultiplied = Image.frombytes("RGBa", self.size, self._resolved.read(components=4))
            image = premultiplied.convert("RGBA")
        else:
            image = Image.frombytes("RGB", self.size, self._resolved.read(components=3))
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def read_hdr(self) -> NDArray[np.float16]:
        """(rows, columns, 4), from the top row down."""
        width, height = self.size
        return np.frombuffer(self.texture.read(), np.float16).reshape(height, width, 4)[::-1]

    def release(self) -> None:
        self.framebuffer.release()
        self._resolved.release()
        self._release_attachments()

    def _release_attachments(self) -> None:
        self.texture.release()
        self._depth.release()
        if self._multisampled:
            self._multisampled.release()
