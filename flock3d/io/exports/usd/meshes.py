"""Converting arrays and meshes to USD."""

import numpy as np
from pxr import Sdf, Usd, UsdGeom, UsdShade, Vt

from flock3d.geometry.mesh import Mesh
from flock3d.geometry.vectors import Indices, Rows
from flock3d.io.exports.usd.materials import bind_material, has_vertex_colors


def vec3_array(rows: Rows) -> Vt.Vec3fArray:
    return Vt.Vec3fArray.FromNumpy(np.ascontiguousarray(rows, np.float32))


def extent_of(points: Rows, margin: float = 0.0) -> Vt.Vec3fArray:
    """The two corners of the bounding box, widened by `margin`."""
    if not len(points):
        return vec3_array(np.zeros((2, 3)))
    return vec3_array(np.array([points.min(axis=0) - margin, points.max(axis=0) + margin]))


def mesh_attributes(points: Rows, normals: Rows, faces: Indices) -> dict[str, object]:
    return {
        "points": vec3_array(points),
        "extent": extent_of(points),
        "normals": vec3_array(normals),
        "faceVertexCounts": Vt.IntArray.FromNumpy(np.full(len(faces), 3, np.int32)),
        "faceVertexIndices": Vt.IntArray.FromNumpy(faces.ravel().astype(np.int32)),
    }


def define_mesh(stage: Usd.Stage, path: str, attributes: dict[str, object], two_sided: bool = True) -> UsdGeom.Mesh:
    mesh = UsdGeom.Mesh.Define(stage, path)
    mesh.CreateDoubleSidedAttr(two_sided)
    mesh.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
    for name, value in attributes.items():
        mesh.GetPrim().GetAttribute(name).Set(value)
    return mesh


def define_textured_mesh(stage: Usd.Stage, path: str, piece: Mesh, material: UsdShade.Material) -> UsdGeom.Mesh:
    mesh = define_mesh(stage, path, mesh_attributes(piece.positions, piece.normals, piece.faces), piece.two_sided)
    uvs = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", Sdf.ValueTypeNames.TexCoord2fArray, "vertex")
    uvs.Set(Vt.Vec2fArray.FromNumpy(np.ascontiguousarray(piece.uvs, np.float32)))
    if has_vertex_colors(piece):
        mesh.CreateDisplayColorPrimvar("vertex").Set(vec3_array(piece.colors[:, :3]))
    bind_material(mesh, material)
    return mesh
