"""The scene's imported meshes, with their textures."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import Mesh
from flock3d.graphics.gl.base_color import BaseColorTexture
from flock3d.graphics.gl.buffers import VertexStream, interleave, release, upload
from flock3d.graphics.gl.draw_call import DrawCall, Uniforms
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.passes.contact_shade import CLOSED_OPACITY, Occluders, occluders_of
from flock3d.graphics.passes.shadow_maps import Matrix
from flock3d.scene.settings.place import MeshSettings
from flock3d.scene.world.props import MeshAsset, Prop
from flock3d.scene.world.world import World

CLIP_HEIGHT = -0.01  # m; lower parts are underground


class _GpuMesh:
    def __init__(self, gl: Context, programs: ProgramCache, mesh: Mesh) -> None:
        self.base_color = BaseColorTexture(gl, mesh.texture, mesh.wraps)
        self._vertices = gl.buffer(_vertices_of(mesh))
        self._indices = gl.buffer(np.ascontiguousarray(mesh.faces, np.uint32))
        stream = VertexStream(self._vertices, {"in_position": 3, "in_normal": 3, "in_uv": 2, "in_color": 4})
        self.shaded = DrawCall(programs, "scenery/prop", stream, indices=self._indices)
        self.depth = DrawCall(programs, "scenery/depth", stream, indices=self._indices)
        self._later_positions = gl.buffer(reserve=12)  # filled only for a mesh that deforms
        later = VertexStream(self._later_positions, {"in_later_position": 3})
        self.aovs = DrawCall(
            programs, "aovs/prop", stream, later, indices=self._indices, fragment_shader="aovs/surface"
        )

    def deform(self, mesh: Mesh) -> None:
        upload(self._vertices, _vertices_of(mesh))

    def deform_later(self, mesh: Mesh) -> None:
        upload(self._later_positions, interleave(mesh.positions))

    def release(self) -> None:
        release(self.shaded, self.depth, self.aovs, self.base_color)
        release(self._indices, self._vertices, self._later_positions)


class _Part(NamedTuple):
    """Of a scene's mesh, at one time: all that stands still, a rigid part, or all that deforms."""

    key: Hashable  # the same at every time
    settings: MeshSettings
    source: MeshAsset | tuple[Mesh, ...]  # an asset, about its centre; or deformed pieces, in the world
    matrix: Matrix
    is_ground: bool = False


class PropPass:
    """Each file is uploaded once, however many props use it. What deforms is uploaded for each prop and pose."""

    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._programs = programs
        self._meshes: dict[Hashable, list[_GpuMesh]] = {}
        self._parts: list[_Part] = []
        self.visible: list[Prop] = []
        self.pose_key: tuple[object, ...] = ()  # it changes when any of them moves

    def prepare(self, world: World, time: float) -> None:
        pose_key = (world, *(prop.playhead(time) for prop in world.animated_props))
        if pose_key == self.pose_key:
            return
        self.pose_key = pose_key
        self.visible = world.visible_props
        self._parts = [part for part in _parts_at(world, time) if part.settings.is_visible]
        for unused in self._meshes.keys() - set(map(_upload_key, self._parts)):
            release(*self._meshes.pop(unused))
        for part in self._parts:
            source, key = part.source, _upload_key(part)
            if key not in self._meshes:
                # Centred, because a survey's coordinates are too large for single precision.
                pieces = source.centered_pieces if isinstance(source, MeshAsset) else source
                self._meshes[key] = [_GpuMesh(self._gl, self._programs, piece) for piece in pieces]
            elif not isinstance(source, MeshAsset):
                for mesh, piece in zip(self._meshes[key], source, strict=True):
                    mesh.deform(piece)

    def draw(self, defines: Defines, only_holdouts: bool = False) -> None:
        for part, mesh in self._meshes_to_draw():
            if only_holdouts and part.settings.draw != "holdout":
                continue
            uniforms = {
                "model_matrix": part.matrix,
                "clip_height": -np.inf if part.is_ground or only_holdouts else CLIP_HEIGHT,
                "mirrored_repeat": mesh.base_color.mirrored_repeat,
            }
            mesh.shaded.draw(defines, uniforms)

    def draw_depth(self, to_map: Matrix) -> None:
        """Draw into a shadow map."""
        for part, mesh in self._meshes_to_draw():
            mesh.depth.draw(mesh.base_color.depth_defines, {"to_map": to_map @ part.matrix})

    def draw_aovs(self, later_world: World, later_time: float, uniforms: Uniforms) -> None:
        """Of the holdouts, with their motion up to a later moment. A part that is gone by then stands still."""
        later_parts = {part.key: part for part in _parts_at(later_world, later_time)}
        for part in self._parts:
            if part.settings.draw != "holdout":
                continue
            later = later_parts.get(part.key, part)
            matrices = {"model_matrix": part.matrix, "later_model_matrix": later.matrix}
            for index, mesh in enumerate(self._meshes[_upload_key(part)]):
                defines: Defines = ()
                if not isinstance(later.source, MeshAsset):
                    mesh.deform_later(later.source[index])
                    defines = ("DEFORMS",)
                mesh.base_color.bind()
                mesh.aovs.draw(defines, {**uniforms, **matrices, "mirrored_repeat": mesh.base_color.mirrored_repeat})

    def occluders(self) -> Iterator[Occluders]:
        """Of the still props that stand on the ground, and are not the ground themselves."""
        for prop in self.visible:
            for piece in () if prop.is_ground else prop.asset.pieces:
                centers, areas = occluders_of(piece.positions, piece.faces, CLOSED_OPACITY)
                yield Occluders(prop.to_world(centers.T).T, areas * prop.settings.scale**2)

    def _meshes_to_draw(self) -> Iterator[tuple[_Part, _GpuMesh]]:
        """Yield each mesh of each visible part, with its texture bound."""
        for part in self._parts:
            for mesh in self._meshes[_upload_key(part)]:
                mesh.base_color.bind()
                yield part, mesh


def _parts_at(world: World, time: float) -> Iterator[_Part]:
    for index, prop in enumerate(world.props):
        yield _Part((index, prop.asset), prop.settings, prop.asset, placement_of(prop), prop.is_ground)
    for index, animated in enumerate(world.animated_props):
        (matrices,) = animated.rigid_poses(np.array([time])).matrices()
        for asset, matrix in zip(animated.asset.rigid, matrices, strict=True):
            yield _Part((index, asset), animated.settings, asset, matrix)
        if animated.deforms:
            yield _Part((index, animated.asset), animated.settings, animated.deformed(time), np.eye(4))


def _upload_key(part: _Part) -> Hashable:
    return part.source if isinstance(part.source, MeshAsset) else part.key


def _vertices_of(mesh: Mesh) -> NDArray[np.float32]:
    return interleave(mesh.positions, mesh.normals, mesh.uvs, mesh.colors)


def placement_of(prop: Prop) -> Matrix:
    """From offsets from its asset's centre to the world."""
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([prop.placement[:, :3], prop.to_world(prop.asset.center)])
    return matrix
