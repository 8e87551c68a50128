"""A background layer that is drawn once and then copied, for as long as it does not change."""

from collections.abc import Callable

from flock3d.engine.opengl.context import Context
from flock3d.graphics.canvas import Canvas


class CachedLayer:
    def __init__(self, gl: Context) -> None:
        self._gl = gl
        self._cache: Canvas | None = None
        self._cached_key: object = None
        self._previous_key: object = None

    def draw(self, target: Canvas, key: object, redraw: Callable[[], object]) -> None:
        """Copy the layer's colour and depth into the target, or call `redraw` if `key` is not the cached one.

        A layer is cached only when its key repeats, so a moving camera pays for no copy. A key of None never is.
        """
        is_repeat = key is not None and key == self._previous_key
        self._previous_key = key
        if self._cache and key is not None and key == self._cached_key:
            self._gl.copy_framebuffer(target.framebuffer, self._cache.framebuffer)
            return
        redraw()
        if is_repeat:
            self._cache = self._cache or Canvas(self._gl, target.size, target.samples, target.is_hdr)
            self._cached_key = key
            self._gl.copy_framebuffer(self._cache.framebuffer, target.framebuffer)

    def release(self) -> None:
        """Drop the cache. The layer stays usable, with a target of any size."""
        if self._cache:
            self._cache.release()
        self._cache = None
        self._cached_key = None
