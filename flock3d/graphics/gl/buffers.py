"""Filling buffers, and describing their contents to a vertex shader."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

import moderngl
import numpy as np
from numpy.typing import NDArray


class Resource(Protocol):
    def release(self) -> None: ...


class VertexStream(NamedTuple):
    """A buffer of interleaved float32 attributes."""

    buffer: moderngl.Buffer
    widths: Mapping[str, int]  # floats in each attribute, by its name in GLSL, in the buffer's order
    per_instance: bool = False

    def bindings(self, program: moderngl.Program) -> list[tuple[moderngl.Buffer | str, ...]]:
        """The `content` for moderngl's `vertex_array`. Attributes that the program does not read are skipped."""
        active = [name for name in self.widths if name in program]
        if not active:
            return []
        formats = [f"{width}f" if name in active else f"{width}x4" for name, width in self.widths.items()]
        divisor = "/i" if self.per_instance else ""
        return [(self.buffer, " ".join(formats) + divisor, *active)]


def interleave(*arrays: NDArray[Any]) -> NDArray[np.float32]:
    """Join arrays of shape (N,) or (N, k) into the rows of a vertex stream."""
    return np.ascontiguousarray(np.column_stack(arrays), np.float32)


def upload(buffer: moderngl.Buffer, values: NDArray[Any]) -> None:
    """Replace a buffer's contents, growing it if needed. Orphaning avoids a wait for draws that read the old ones."""
    buffer.orphan(max(buffer.size, values.nbytes))
    buffer.write(np.ascontiguousarray(values))


def release(*resources: Resource) -> None:
    for resource in resources:
        resource.release()
