"""A part of the picture that is drawn once and then copied, for as long as what it shows stays the same."""

from collections.abc import Callable

from flock3d.engine.opengl.context import Context
from flock3d.graphics.canvas import Canvas


class Still:
    def __init__(self, gl: Context) -> None:
        self._gl = gl
        self._copy: Canvas | None = None
        self._holds: object = None
        self._last_showed: object = None

    def draw(self, canvas: Canvas, showing: object, draw: Callable[[], object]) -> None:
        """It is kept only once it has been the same twice running. With None for `showing`, it never is."""
        is_at_rest, self._last_showed = showing is not None and showing == self._last_showed, showing
        if self._copy and showing is not None and showing == self._holds:
            self._gl.copy_framebuffer(canvas.target, self._copy.target)
            return
        draw()
        if is_at_rest:
            self._copy, self._holds = self._copy or Canvas(self._gl, canvas.size, canvas.samples), showing
            self._gl.copy_framebuffer(self._copy.target, canvas.target)

    def release(self) -> None:
        """It can be used again, at another size."""
        if self._copy:
            self._copy.release()
        self._copy = self._holds = None
