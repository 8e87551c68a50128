"""A flock of letters, as instanced quads textured from a glyph atlas."""

import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.geometry import glyphs
from flock3d.geometry.vectors import UP
from flock3d.graphics.appearance import Paint
from flock3d.graphics.gl.buffers import VertexStream, interleave, upload
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.scene.world.page import Page
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame

ATTRIBUTES = {"in_position": 3, "in_size": 1, "in_heading": 3, "in_up": 3, "in_paint": 4, "in_cell": 1}


class LetterPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._instances = gl.buffer(reserve=4 * sum(ATTRIBUTES.values()), dynamic=True)
        stream = VertexStream(self._instances, ATTRIBUTES, per_instance=True)
        self._quads = DrawCall(programs, "notebook/letter", stream)
        self._atlas = gl.texture((1, 1), 1)
        self._letters = ""
        self._cells = np.zeros(0, int)  # each letter's cell in the atlas

    def draw(self, page: Page, frame: Frame, birds: Birds, paint: Paint, defines: Defines) -> None:
        if page.letters != self._letters:
            self._load(page.letters)
        ups = np.tile(UP.T, (len(birds), 1)) if frame.world.box.flat else birds.ups
        sizes = glyphs.CELL_EMS * page.em * frame.shows(birds.ids)
        # Recorded tracks may hold only some of the letters. Their ids then give their places in the text.
        cells = self._cells if len(birds) == len(self._cells) else self._cells.take(birds.ids, mode="wrap")
        upload(self._instances, interleave(birds.positions, sizes, birds.headings, ups, paint, cells))
        self._atlas.use()
        self._quads.draw_quads(defines, {"atlas_columns": self._atlas.width / glyphs.CELL}, count=len(birds))

    def _load(self, letters: str) -> None:
        distinct, self._cells = np.unique(list(letters), return_inverse=True)
        image = glyphs.atlas(distinct.tolist())
        self._atlas.release()
        self._atlas = self._gl.texture(image.size, 1, image.tobytes())
        self._atlas.build_mipmaps(max_level=5)
        self._letters = letters
