"""Anti-aliased lines of any width."""

import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.buffers import VertexStream, upload
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import ProgramCache
from flock3d.graphics.lines import SEGMENT_COLUMNS, Lines


class LinePass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._segments = gl.buffer(reserve=4 * sum(SEGMENT_COLUMNS.values()), dynamic=True)
        stream = VertexStream(self._segments, SEGMENT_COLUMNS, per_instance=True)
        self._quads = DrawCall(programs, "screen/line", stream)

    def draw(self, groups: list[Lines]) -> None:
        count = sum(len(group) for group in groups)
        if count:
            upload(self._segments, np.vstack(groups))
            self._quads.draw_quads(count=count)
