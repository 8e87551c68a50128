"""The ruled page on its desk, and the letters, instanced from an atlas of glyphs."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry import glyphs
from flock3d.geometry.vectors import UP
from flock3d.graphics.gl.programs import interleaved, layout, program, refill, release
from flock3d.scene.world.box import Box
from flock3d.scene.world.page import LINE_SPACING, Page
from flock3d.sim.birds import Birds


class Notebook:
    def __init__(self, gl: Context) -> None:
        self._gl, built = gl, program(gl, "notebook/letter")
        self._page = gl.vertex_array(program(gl, "notebook/page"), [])
        self._instances = gl.buffer(reserve=60, dynamic=True)
        widths = {"in_place": 4, "in_heading": 3, "in_up": 3, "in_paint": 4, "in_cell": 1}
        self._squares = gl.vertex_array(built, [layout(built, self._instances, "/i", **widths)])
        self._atlas = gl.texture((1, 1), 1)
        self._letters, self._cells = "", np.zeros(0, int)

    def draw_page(self, page: Page, box: Box) -> None:
        self._page.program["half_size"] = (box.high[0, 0], box.high[2, 0])
        self._page.program["ruling"] = (page.margin, page.first_baseline, LINE_SPACING * page.em)
        self._page.render(moderngl.TRIANGLE_STRIP, 4)

    def draw_letters(self, page: Page, box: Box, birds: Birds, paint: NDArray[Any]) -> None:
        if page.letters != self._letters:
            self._load(page.letters)
        ups = np.tile(UP.T, (len(birds), 1)) if box.flat else birds.ups
        sides = np.full(len(birds), glyphs.CELL_EMS * page.em)
        # Recorded tracks may hold only some of the letters, which were numbered in the order of the text.
        cells = self._cells if len(birds) == len(self._cells) else self._cells.take(birds.ids, mode="wrap")
        refill(self._instances, interleaved(birds.positions, sides, birds.headings, ups, paint, cells))
        self._atlas.use()
        self._squares.render(moderngl.TRIANGLE_STRIP, 4, instances=len(birds))

    def _load(self, letters: str) -> None:
        distinct, self._cells = np.unique(list(letters), return_inverse=True)
        image = glyphs.atlas(distinct.tolist())
        release(self._atlas)
        self._letters, self._atlas = letters, self._gl.texture(image.size, 1, image.tobytes())
        self._atlas.build_mipmaps(max_level=5)
        self._squares.program["cells_across"] = image.width / glyphs.CELL
