"""The scene's imported meshes, with their textures."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import Mesh
from flock3d.graphics.gl.base_color import BaseColorTexture
from flock3d.graphics.gl.buffers import VertexStream, interleave, release
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.passes.contact_shade import CLOSED_OPACITY, Occluders, occluders_of
from flock3d.graphics.passes.shadow_maps import Matrix
from flock3d.scene.world.props import MeshAsset, Prop

CLIP_HEIGHT = -0.01  # m; lower parts are underground


class _GpuMesh:
    def __init__(self, gl: Context, programs: ProgramCache, mesh: Mesh) -> None:
        self.base_color = BaseColorTexture(gl, mesh.texture, mesh.wraps)
        self._vertices = gl.buffer(interleave(mesh.positions, mesh.normals, mesh.uvs, mesh.colors))
        self._indices = gl.buffer(np.ascontiguousarray(mesh.faces, np.uint32))
        stream = VertexStream(self._vertices, {"in_position": 3, "in_normal": 3, "in_uv": 2, "in_color": 4})
        self.shaded = DrawCall(programs, "scenery/prop", stream, indices=self._indices)
        self.depth = DrawCall(programs, "scenery/depth", stream, indices=self._indices)

    def release(self) -> None:
        release(self.shaded, self.depth, self.base_color, self._indices, self._vertices)


class PropPass:
    """Each file is uploaded once, however many props use it."""

    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._programs = programs
        self._meshes: dict[MeshAsset, list[_GpuMesh]] = {}
        self.visible: list[Prop] = []

    def prepare(self, props: tuple[Prop, ...]) -> None:
        self.visible = [prop for prop in props if prop.settings.draw != "hidden"]
        assets = {prop.asset for prop in self.visible}
        for unused in self._meshes.keys() - assets:
            release(*self._meshes.pop(unused))
        for asset in assets - self._meshes.keys():
            # Centred, because a survey's coordinates are too large for single precision.
            centered = [replace(piece, positions=piece.positions - asset.center.T) for piece in asset.pieces]
            self._meshes[asset] = [_GpuMesh(self._gl, self._programs, piece) for piece in centered]

    def draw(self, defines: Defines, only_holdouts: bool = False) -> None:
        for prop, mesh, model_matrix in self._meshes_to_draw():
            if only_holdouts and prop.settings.draw != "holdout":
                continue
            uniforms = {
                "model_matrix": model_matrix,
                "clip_height": -np.inf if prop.is_ground or only_holdouts else CLIP_HEIGHT,
                "mirrored_repeat": mesh.base_color.mirrored_repeat,
            }
            mesh.shaded.draw(defines, uniforms)

    def draw_depth(self, to_map: Matrix) -> None:
        """Draw into a shadow map."""
        for _, mesh, model_matrix in self._meshes_to_draw():
            mesh.depth.draw(mesh.base_color.depth_defines, {"to_map": to_map @ model_matrix})

    def occluders(self) -> Iterator[Occluders]:
        """Of the props that stand on the ground, and are not the ground themselves."""
        for prop in self.visible:
            for piece in () if prop.is_ground else prop.asset.pieces:
                centers, areas = occluders_of(piece.positions, piece.faces, CLOSED_OPACITY)
                yield Occluders(prop.to_world(centers.T).T, areas * prop.settings.scale**2)

    def _meshes_to_draw(self) -> Iterator[tuple[Prop, _GpuMesh, Matrix]]:
        """Yield each mesh of each visible prop, with its texture bound."""
        for prop in self.visible:
            model_matrix = placement_of(prop)
            for mesh in self._meshes[prop.asset]:
                mesh.base_color.bind()
                yield prop, mesh, model_matrix


def placement_of(prop: Prop) -> Matrix:
    """From offsets from its asset's centre to the world."""
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([prop.placement[:, :3], prop.to_world(prop.asset.center)])
    return matrix
