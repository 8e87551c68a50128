"""Hawthorn scrub on the flanks of the meadow's hill, which gives the picture its middle distance."""

from functools import cache

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.foliage import bush_sprays, card_image, card_mesh
from flock3d.graphics.gl import blending
from flock3d.graphics.gl.base_color import BaseColorTexture
from flock3d.graphics.gl.buffers import VertexStream, interleave, upload
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.stage import hill
from flock3d.graphics.stage.stage import Stage
from flock3d.graphics.view import View

# Around the crest, each is an azimuth in degrees, a radius and a spread in m, a count and the greatest height in m.
THICKETS = ((-62, 62, 5, 6, 5.5), (-44, 84, 4, 3, 9), (5, 70, 6, 7, 8), (24, 58, 3, 3, 4), (72, 66, 7, 8, 7))
MORE_THICKETS = 26  # anywhere on the flanks, but where the bundled scenes' cameras stand
# The number and the length of a bush's cards, with and without high effects. Few may overlap on a software renderer.
CARDS = {True: (1100, 0.18), False: (56, 0.4)}
MESH_COLUMNS = {"in_position": 3, "in_normal": 3, "in_color": 4, "in_uv": 2}
BUSH_COLUMNS = {"in_root": 3, "in_shape": 2, "in_slope": 2, "in_crest": 1}
SIGHT_STEPS = np.linspace(0.1, 0.97, 14)  # along the way from the eye to a bush


class ScrubPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._programs = programs
        self._bushes = gl.buffer(reserve=4 * sum(BUSH_COLUMNS.values()), dynamic=True)
        self._card = BaseColorTexture(gl, np.asarray(card_image()))
        self._call = cache(self._upload)

    def draw(self, stage: Stage, view: View, defines: Defines, has_high_effects: bool) -> None:
        bushes = _visible_bushes(stage.scale, view)
        if not len(bushes):
            return
        upload(self._bushes, bushes)
        self._card.bind()
        call = self._call(*CARDS[has_high_effects])
        if has_high_effects:
            self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
            self._gl.blend_func = blending.MULTIPLY
            call.draw((*defines, "SHADOW"), instances=len(bushes))
            self._gl.blend_func = blending.OVER
        self._gl.enable_only(moderngl.DEPTH_TEST)
        call.draw(defines, instances=len(bushes))

    def _upload(self, cards: int, length: float) -> DrawCall:
        mesh = card_mesh(bush_sprays(cards, length))
        vertices = self._gl.buffer(interleave(mesh.positions, mesh.normals, mesh.colors, mesh.grain))
        streams = VertexStream(vertices, MESH_COLUMNS), VertexStream(self._bushes, BUSH_COLUMNS, per_instance=True)
        return DrawCall(self._programs, "stage/scrub", *streams, indices=self._gl.buffer(mesh.faces.astype(np.uint32)))


def _visible_bushes(scale: float, view: View) -> NDArray[np.float32]:
    """Rows of BUSH_COLUMNS. The ground hides nothing by its depth, so each has the height that the crest cuts it at."""
    rows = _bushes().copy()
    rows[:, :3] *= scale
    roots, heights = rows[:, :3], rows[:, 3]
    rows = rows[view.may_see(roots, 4 * heights)]
    offsets = rows[:, :3] - view.eye
    x, z = (view.eye[axis] + np.outer(offsets[:, axis], SIGHT_STEPS) for axis in (0, 2))
    crests = view.eye[1] + ((scale * hill.hill_height(x / scale, z / scale) - view.eye[1]) / SIGHT_STEPS).max(axis=1)
    is_above_crest = crests < rows[:, 1] + rows[:, 3]
    return interleave(rows[is_above_crest], crests[is_above_crest])


@cache
def _bushes() -> NDArray[np.float32]:
    """Rows of a root, a height, a turn and the ground's slope, at a stage scale of 1."""
    rng = np.random.default_rng(5)
    thickets = list(THICKETS)
    for azimuth, radius in rng.uniform((0, 66), (360, 330), (MORE_THICKETS, 2)):
        is_behind_camera = 130 < azimuth < 200 and radius < 120
        thickets.append(
            (azimuth, radius + 60 * is_behind_camera, 0.05 * radius, int(rng.integers(2, 9)), 4 + radius / 40)
        )
    azimuths, radii, spreads, _, tallest = np.repeat(thickets, [count for *_, count, _ in thickets], axis=0).T
    azimuths = np.radians(azimuths) + rng.normal(0, spreads / radii)
    radii = (radii + rng.normal(0, spreads)).clip(1.25 * hill.PLATEAU_RADIUS)
    x, z = radii * np.sin(azimuths), -radii * np.cos(azimuths)
    heights = tallest * rng.uniform(0.3, 1, len(x))
    turns = rng.uniform(0, 2 * np.pi, len(x))
    return interleave(x, hill.hill_height(x, z), z, heights, turns, hill.hill_gradient(x, z))
