"""The scene's meshes, with their textures."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import Mesh
from flock3d.graphics.gl.base_color import Picture
from flock3d.graphics.gl.programs import Defines, Drawing, Shaders, interleaved, release
from flock3d.graphics.passes.shadow_maps import Matrix
from flock3d.scene.world.props import Prop, Shape


class _Piece:
    def __init__(self, gl: Context, shaders: Shaders, mesh: Mesh) -> None:
        self._vertices = gl.buffer(interleaved(mesh.positions, mesh.normals, mesh.uvs, mesh.colors))
        self._faces, self.picture = gl.buffer(np.ascontiguousarray(mesh.faces, np.uint32)), Picture(gl, mesh)
        inputs = (self._vertices, "", {"in_position": 3, "in_normal": 3, "in_uv": 2, "in_color": 4})
        self.solid, self.caster = (
            Drawing(shaders, name, name, inputs, self._faces) for name in ("scenery/prop", "scenery/depth")
        )

    def release(self) -> None:
        release(self.solid, self.caster, self.picture, self._faces, self._vertices)


class PropPass:
    """A file is uploaded once, wherever and however often it stands."""

    def __init__(self, gl: Context, shaders: Shaders) -> None:
        self._gl, self._shaders = gl, shaders
        self._pieces: dict[Shape, list[_Piece]] = {}
        self.shown: list[Prop] = []

    def prepare(self, props: tuple[Prop, ...]) -> None:
        self.shown = [prop for prop in props if prop.settings.draw != "hidden"]
        shapes = {prop.shape for prop in self.shown}
        for gone in self._pieces.keys() - shapes:
            release(*self._pieces.pop(gone))
        for shape in shapes - self._pieces.keys():
            centered = (replace(piece, positions=piece.positions - shape.middle.T) for piece in shape.pieces)
            self._pieces[shape] = [_Piece(self._gl, self._shaders, piece) for piece in centered]

    def cast(self, to_map: Matrix) -> None:
        for _, piece, placement in self._each():
            piece.caster.render(piece.picture.defines, to_map=to_map @ placement)

    def draw(self, defines: Defines, only_holdouts: bool = False) -> None:
        for prop, piece, placement in self._each():
            if prop.settings.draw == "holdout" or not only_holdouts:
                lowest = -np.inf if prop.is_ground or only_holdouts else -0.01
                piece.solid.render(defines, placement=placement, lowest=lowest, mirrored=piece.picture.mirrored)

    def _each(self) -> Iterator[tuple[Prop, _Piece, Matrix]]:
        for prop in self.shown:
            placement = np.eye(4)
            placement[:3] = np.column_stack([prop.placement[:, :3], prop.to_world(prop.shape.middle)])
            for piece in self._pieces[prop.shape]:
                piece.picture.use()
                yield prop, piece, placement
