"""Meshes and arrays as USD has them."""

from typing import Any

import numpy as np
from pxr import Sdf, UsdGeom, Vt

from flock3d.geometry.mesh import Mesh
from flock3d.geometry.vectors import Indices, Rows
from flock3d.io.exports.seams import JUMP_AT
from flock3d.io.exports.usd.materials import bind, is_painted


def vectors(rows: Rows) -> Any:
    return Vt.Vec3fArray.FromNumpy(np.ascontiguousarray(rows, np.float32))


def extent_of(points: Rows, margin: float = 0.0) -> Any:
    return vectors(
        np.array([points.min(axis=0) - margin, points.max(axis=0) + margin] if len(points) else np.zeros((2, 3)))
    )


def jump_samples(before: Rows, after: Rows, jumps: Rows, number: float) -> dict[float, Rows]:
    """Positions by time code, on either side of the jumps across a seam that lead to this frame."""
    time, leaving = number - 1 + JUMP_AT, before + JUMP_AT * (after - before - jumps)
    return {time: leaving, time + 1e-6: leaving + jumps}


def geometry(points: Rows, normals: Rows, faces: Indices) -> dict[str, Any]:
    """The attributes of a mesh, by name."""
    return {
        "points": vectors(points),
        "extent": extent_of(points),
        "normals": vectors(normals),
        "faceVertexCounts": Vt.IntArray.FromNumpy(np.full(len(faces), 3, np.int32)),
        "faceVertexIndices": Vt.IntArray.FromNumpy(faces.ravel().astype(np.int32)),
    }


def new_mesh(stage: Any, place: str, attributes: dict[str, Any], two_sided: bool = True) -> Any:
    mesh = UsdGeom.Mesh.Define(stage, place)
    mesh.CreateDoubleSidedAttr(two_sided)
    mesh.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
    for name, value in attributes.items():
        mesh.GetPrim().GetAttribute(name).Set(value)
    return mesh


def textured(stage: Any, place: str, piece: Mesh, material: Any) -> Any:
    mesh = new_mesh(stage, place, geometry(piece.positions, piece.normals, piece.faces), piece.two_sided)
    uvs = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", Sdf.ValueTypeNames.TexCoord2fArray, "vertex")
    uvs.Set(Vt.Vec2fArray.FromNumpy(np.ascontiguousarray(piece.uvs, np.float32)))
    if is_painted(piece):
        mesh.CreateDisplayColorPrimvar("vertex").Set(vectors(piece.colors[:, :3]))
    bind(mesh, material)
    return mesh


class Changing:
    """Gives attributes a value at each frame, but stores samples only where the value changes."""

    def __init__(self) -> None:
        self._latest: dict[Any, tuple[Any, float]] = {}

    def set(self, attribute: Any, value: Any, number: float) -> None:
        before, since = self._latest.get(attribute.GetPath(), (None, number))
        if before is None:
            attribute.Set(value)
        elif value != before:
            if since < number - 1 or not attribute.GetNumTimeSamples():  # or it would drift there all the while
                attribute.Set(before, number - 1)
            attribute.Set(value, number)
        if before is None or value != before:
            self._latest[attribute.GetPath()] = (value, number)
