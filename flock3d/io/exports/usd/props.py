"""The scene's meshes in a USD shot: those that stand still, rigid parts, and those that deform."""

from collections.abc import Hashable, Iterable

import numpy as np
from pxr import Gf, Usd, UsdGeom
from scipy.spatial.transform import Rotation

from flock3d.geometry.mesh import Mesh
from flock3d.io.exports.usd.materials import Materials
from flock3d.io.exports.usd.meshes import define_textured_mesh, extent_of, vec3_array
from flock3d.io.exports.usd.samples import SparseWriter
from flock3d.scene.world.animated_props import AnimatedProp
from flock3d.scene.world.props import Prop
from flock3d.scene.world.world import World

DOUBLE = UsdGeom.XformOp.PrecisionDouble


class PropWriter:
    def __init__(self, stage: Usd.Stage, materials: Materials, sparse: SparseWriter) -> None:
        self._stage = stage
        self._materials = materials
        self._sparse = sparse
        self._xforms: dict[Hashable, UsdGeom.Xform] = {}  # by index in the world, and asset
        self._quaternions: dict[Hashable, Gf.Quatd] = {}  # the last that each was given

    def write(self, world: World, time: float, time_code: float) -> None:
        shown: list[Hashable] = []
        for index, prop in enumerate(world.props):
            if prop.settings.is_visible:
                shown.append(self._write_still(index, prop, time_code))
        for index, animated in enumerate(world.animated_props):
            if animated.settings.is_visible:
                shown += self._write_rigid(index, animated, time, time_code)
                shown += self._write_deforming(index, animated, time, time_code)
        for key, xform in self._xforms.items():
            self._sparse.set_visible(xform, key in shown, time_code)

    def _write_still(self, index: int, prop: Prop, time_code: float) -> Hashable:
        key = (index, prop.asset)
        if key not in self._xforms:
            self._define(key, prop.asset.pieces, time_code).AddTransformOp()
        self._set_ops(key, [Gf.Matrix4d(np.column_stack([prop.placement.T, (0, 0, 0, 1)]))], time_code)
        return key

    def _write_rigid(self, index: int, prop: AnimatedProp, time: float, time_code: float) -> list[Hashable]:
        """With separate operations, so that a wheel turns between two frames, where a matrix would shrink it."""
        keys: list[Hashable] = []
        poses = (each[0] for each in prop.rigid_poses(np.array([time])))
        for asset, origin, rotation, scale in zip(prop.asset.rigid, *poses, strict=True):
            key = (index, asset)
            if key not in self._xforms:
                xform = self._define(key, asset.centered_pieces, time_code)
                for add in (xform.AddTranslateOp, xform.AddOrientOp, xform.AddScaleOp):
                    add(DOUBLE)
            *vector, real = Rotation.from_matrix(rotation).as_quat()
            quaternion = Gf.Quatd(real, *vector)
            if Gf.Dot(quaternion, self._quaternions.get(key, quaternion)) < 0:  # so that it turns the short way
                quaternion *= -1
            self._quaternions[key] = quaternion
            self._set_ops(key, [Gf.Vec3d(*origin), quaternion, Gf.Vec3d(scale)], time_code)
            keys.append(key)
        return keys

    def _write_deforming(self, index: int, prop: AnimatedProp, time: float, time_code: float) -> list[Hashable]:
        if not prop.deforms:
            return []
        key = (index, prop.asset)
        pieces = prop.deformed(time)
        if key not in self._xforms:
            self._define(key, pieces, time_code)
        for piece, prim in zip(pieces, self._xforms[key].GetPrim().GetChildren(), strict=True):
            mesh = UsdGeom.Mesh(prim)
            self._sparse.set(mesh.GetPointsAttr(), vec3_array(piece.positions), time_code)
            self._sparse.set(mesh.GetNormalsAttr(), vec3_array(piece.normals), time_code)
            self._sparse.set(mesh.GetExtentAttr(), extent_of(piece.positions), time_code)
        return [key]

    def _define(self, key: Hashable, pieces: Iterable[Mesh], time_code: float) -> UsdGeom.Xform:
        name = f"Mesh{len(self._xforms)}"
        UsdGeom.Scope.Define(self._stage, "/Shot/Meshes")
        xform = self._xforms[key] = UsdGeom.Xform.Define(self._stage, f"/Shot/Meshes/{name}")
        self._sparse.hide_until(xform, time_code)
        for index, piece in enumerate(pieces):
            material = self._materials.for_piece(f"{name.lower()}_{index}", piece)
            define_textured_mesh(self._stage, f"{xform.GetPath()}/Piece{index}", piece, material)
        return xform

    def _set_ops(self, key: Hashable, values: list[object], time_code: float) -> None:
        for operation, value in zip(self._xforms[key].GetOrderedXformOps(), values, strict=True):
            self._sparse.set(operation.GetAttr(), value, time_code)
