"""The OpenGL context for drawing without a window."""

from functools import cache

from flock3d.core.errors import Flock3DError
from flock3d.engine.errors import ContextError
from flock3d.engine.opengl.context import Context, new_context

GRAPHICS_ADVICE = (
    "On Debian or Ubuntu, run: sudo apt-get install libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libegl-mesa0. "
    "Elsewhere, update the graphics driver. `flock3d run` needs no graphics."
)


@cache
def headless_context() -> Context:
    try:
        return new_context()
    except ContextError as error:
        raise Flock3DError(f"OpenGL 3.3 is not available ({error}). {GRAPHICS_ADVICE}") from error
