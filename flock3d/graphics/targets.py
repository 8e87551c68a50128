"""The canvases that a renderer draws into, which are remade when the size or the quality changes."""

from flock3d.engine.opengl.context import Context
from flock3d.graphics.canvas import Canvas, Size
from flock3d.graphics.gl.buffers import release
from flock3d.graphics.gl.cached_layer import CachedLayer


class Targets:
    def __init__(self, gl: Context, size: Size, samples: int, is_hdr: bool) -> None:
        self._gl = gl
        self.format = (size, samples, is_hdr)
        self.display = Canvas(gl, size, 0 if is_hdr else samples)
        # Without HDR, the scene is drawn straight into the display's canvas.
        self.scene = Canvas(gl, size, samples, is_hdr=True, depth_of=self.display) if is_hdr else self.display
        self.background = CachedLayer(gl)
        self._reflection: Canvas | None = None

    @property
    def reflection(self) -> Canvas:
        """For the scene mirrored in the water. Without HDR it has half the columns and half the rows."""
        if self._reflection is None:
            (width, height), _, is_hdr = self.format
            size = (width, height) if is_hdr else ((width + 1) // 2, (height + 1) // 2)
            self._reflection = Canvas(self._gl, size, is_hdr=is_hdr)
        return self._reflection

    def release(self) -> None:
        release(self.background, *{self.scene, self.display, self._reflection or self.display})
