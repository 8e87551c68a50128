"""Getting an OpenGL context, and building programs and vertex arrays in it."""

import sys
from functools import cache
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.errors import Flock3DError
from flock3d.files import bundled

Context = moderngl.Context
Size = tuple[int, int]  # width and height, pixels

GRAPHICS_ADVICE = (
    "On Debian or Ubuntu, run: sudo apt-get install libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libegl-mesa0. "
    "Elsewhere, update the graphics driver. `flock3d run` needs no graphics."
)
NOISE_UNIT = 1  # the texture unit that holds the noise; unit 0 is each pass's own


@cache
def headless_context() -> Context:
    """A context that needs no screen."""
    options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return moderngl.create_context(require=330, standalone=True, **options)
    except Exception as error:  # moderngl raises nothing more specific
        raise Flock3DError(f"OpenGL 3.3 is not available ({error}). {GRAPHICS_ADVICE}") from error


def program(gl: Context, vertex: str, fragment: str | None = None, define: str = "") -> moderngl.Program:
    """Compile `shaders/<vertex>.vert` with `shaders/<fragment>.frag`, which by default has the same name."""
    folder = bundled("shaders")
    gl.includes.update({path.name: path.read_text("utf-8") for path in folder.glob("*.glsl")})
    header = "#version 330\n" + (f"#define {define}\n" if define else "")
    paths = (folder / f"{vertex}.vert", folder / f"{fragment or vertex}.frag")
    vertex_source, fragment_source = (header + path.read_text("utf-8").split("\n", 1)[1] for path in paths)
    built = gl.program(vertex_source, fragment_source)
    if "noise" in built:
        built["noise"] = NOISE_UNIT
    return built


def interleaved(*arrays: NDArray[Any]) -> NDArray[np.float32]:
    """Arrays of one length, side by side, as a buffer takes them."""
    return np.ascontiguousarray(np.column_stack(arrays), np.float32)


def layout(built: moderngl.Program, buffer: moderngl.Buffer, step: str = "", **widths: int) -> tuple[Any, ...]:
    """How a buffer of floats feeds a program, skipping what it does not read. `step` is "/i" for instances."""
    formats = (f"{width}f" if name in built else f"{width}x4" for name, width in widths.items())
    return (buffer, " ".join(formats) + step, *(name for name in widths if name in built))


def refill(buffer: moderngl.Buffer, values: NDArray[Any]) -> None:
    """Replace a buffer's contents, without waiting for the draws that still read the old ones."""
    buffer.orphan(max(buffer.size, values.nbytes))
    buffer.write(values)


def release(*resources: Any) -> None:
    for resource in resources:
        resource.release()
