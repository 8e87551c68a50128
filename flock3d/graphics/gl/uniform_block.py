"""Uniform blocks. One declaration gives both the buffer's layout and, by `scripts/shader_headers.py`, the GLSL."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.programs import BLOCK_BINDINGS

# The shape and the alignment in bytes of each type under std140. Each row of a matrix's array is a GLSL column.
STD140: dict[str, tuple[tuple[int, ...], int]] = {
    "float": ((), 4),
    "vec2": ((2,), 8),
    "vec3": ((3,), 16),
    "mat4": ((4, 4), 16),
}
BLOCK_ALIGNMENT = 16


class Member(NamedTuple):
    type: Literal["float", "vec2", "vec3", "mat4"]
    name: str
    comment: str = ""


class UniformBlock(NamedTuple):
    name: str
    members: tuple[Member, ...]

    def dtype(self) -> np.dtype[np.void]:
        """The block's std140 layout."""
        formats = []
        offsets = []
        end = 0
        for member in self.members:
            shape, alignment = STD140[member.type]
            formats.append(np.dtype((np.float32, shape)))
            offsets.append(_round_up(end, alignment))
            end = offsets[-1] + formats[-1].itemsize
        names = [member.name for member in self.members]
        itemsize = _round_up(end, BLOCK_ALIGNMENT)
        return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": itemsize})


class UniformBuffer:
    def __init__(self, gl: Context, block: UniformBlock) -> None:
        self._block = block
        self._staging = np.zeros(1, block.dtype())
        self._buffer = gl.buffer(reserve=self._staging.nbytes, dynamic=True)

    def bind(self, **values: ArrayLike) -> None:
        """Upload a value for every member, and bind the buffer to the block."""
        for member in self._block.members:
            self._staging[member.name] = values[member.name]
        self._buffer.write(self._staging.tobytes())
        self._buffer.bind_to_uniform_block(BLOCK_BINDINGS[self._block.name])


def _round_up(offset: int, alignment: int) -> int:
    return offset + -offset % alignment
