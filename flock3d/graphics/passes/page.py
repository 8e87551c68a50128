"""The ruled page and the desk under it."""

from flock3d.graphics.gl.draw_call import DrawCall, Uniforms
from flock3d.graphics.gl.programs import ProgramCache
from flock3d.scene.world.box import Box
from flock3d.scene.world.page import LINE_SPACING, Page


class PagePass:
    def __init__(self, programs: ProgramCache) -> None:
        self._quad = DrawCall(programs, "notebook/page")

    def draw(self, page: Page, box: Box) -> None:
        self._quad.draw_quads(uniforms=page_uniforms(page, box))


def page_uniforms(page: Page, box: Box) -> Uniforms:
    return {
        "half_size": (box.high[0, 0], box.high[2, 0]),
        "margin_x": page.margin,
        "first_line_z": page.first_baseline,
        "line_spacing": LINE_SPACING * page.em,
    }
