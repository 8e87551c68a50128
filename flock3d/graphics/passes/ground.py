"""The live ground: the meadow's hill, the marsh's water and reed beds, or the sea's bed."""

import math

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.vectors import Scalars
from flock3d.graphics.gl.buffers import VertexStream, interleave
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.gl.textures import bind_textures
from flock3d.graphics.stage import hill
from flock3d.graphics.stage.baked import FARMLAND_TILE, GROUND_TILES
from flock3d.graphics.stage.stage import Stage
from flock3d.graphics.stage.textures import stage_textures
from flock3d.graphics.view import View
from flock3d.scene.camera.orbit import Point

HILL_RADII = np.array([0, 20, *np.geomspace(hill.PLATEAU_RADIUS, hill.LIVE_RADIUS, 26)])  # m
HILL_SEGMENTS = 72
PLANE_RADII = np.array([0, *np.geomspace(2, 6000, 9)])  # heights of the eye
PLANE_SEGMENTS = 24
FARMLAND_SCALES = (1.3, 2.0)  # of the hill; between these, fields appear beyond its first pasture
RING_COLUMNS = {"in_position": 3, "in_normal": 3, "in_remoteness": 1, "in_mist": 1}


class GroundPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._hill = _Rings(programs, HILL_RADII, HILL_SEGMENTS, is_hill=True)
        self._plane = _Rings(programs, PLANE_RADII, PLANE_SEGMENTS, is_hill=False)

    def draw(self, stage: Stage, view: View, defines: Defines) -> None:
        self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        bind_textures(stage_textures(self._gl).ground_maps(stage))
        uniforms: dict[str, object] = {"ground_tile": GROUND_TILES[stage.name], "shore_distance": stage.shore_distance}
        if stage.name != "meadow":
            x, y, z = view.eye
            self._plane.call.draw(defines, uniforms | {"origin": (x, 0, z), "scale": max(y, 1)})
            return
        farmland_share = np.interp(stage.scale, FARMLAND_SCALES, (0, 1))
        if farmland_share:
            defines = (*defines, "FARMLAND")
            bind_textures({"farmland": stage_textures(self._gl).tile(stage.name, "farmland")})
            uniforms |= {
                "farmland_tile": FARMLAND_TILE,
                "farmland_share": farmland_share,
                "pasture_radius": hill.FOOT_RADIUS,
            }
        self._hill.cast_hill_shadow(stage.light.to_light)
        self._hill.call.draw(defines, uniforms | {"origin": (0, 0, 0), "scale": stage.scale})


class _Rings:
    def __init__(self, programs: ProgramCache, radii: Scalars, segments: int, is_hill: bool) -> None:
        gl = programs.gl
        rows = ring_vertices(radii, segments, is_hill)
        self._xz = rows[:, 0].astype(float), rows[:, 2].astype(float)
        vertices = gl.buffer(rows)
        self._horizons = gl.buffer(np.zeros(len(rows), np.float32))
        self._bearing: tuple[float, ...] = ()
        self.call = DrawCall(
            programs,
            "stage/ground",
            VertexStream(vertices, RING_COLUMNS),
            VertexStream(self._horizons, {"in_horizon": 1}),
            indices=gl.buffer(grid_faces(len(radii), segments + 1).astype(np.uint32)),
        )

    def cast_hill_shadow(self, to_light: Point) -> None:
        azimuth = math.atan2(to_light[2], to_light[0])
        bearing = (math.cos(azimuth), math.sin(azimuth))
        if bearing != self._bearing:
            self._bearing = bearing
            self._horizons.write(hill.hill_horizon(*self._xz, bearing).astype(np.float32))


def ring_vertices(radii: Scalars, segments: int, is_hill: bool) -> NDArray[np.float32]:
    """Rows of RING_COLUMNS, for a grid of rings by `segments` + 1."""
    azimuths = np.linspace(0, 2 * np.pi, segments + 1)
    x, z = np.outer(radii, np.sin(azimuths)).ravel(), np.outer(radii, np.cos(azimuths)).ravel()
    normals = np.insert(-hill.hill_gradient(x, z) * is_hill, 1, 1, axis=1)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    remoteness = is_hill * np.hypot(x, z) / hill.FOOT_RADIUS
    y = hill.hill_height(x, z) * is_hill
    mist = hill.mist(y + hill.HEIGHT) if is_hill else np.ones_like(y)
    return interleave(x, y, z, normals, remoteness, mist)
