"""The materials of a USD shot."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pxr import Gf, Sdf, UsdShade

from flock3d.files import replacing
from flock3d.geometry.mesh import WHITE, Mesh


def bind(mesh: Any, material: Any) -> None:
    UsdShade.MaterialBindingAPI.Apply(mesh.GetPrim()).Bind(material)


def _shader(material: Any, name: str, kind: str) -> Any:
    shader = UsdShade.Shader.Define(material.GetPrim().GetStage(), material.GetPath().AppendChild(name))
    shader.CreateIdAttr(kind)
    return shader


def plain_material(stage: Any, name: str, color: tuple[float, ...]) -> Any:
    material, types = UsdShade.Material.Define(stage, f"/Shot/Materials/{name}"), Sdf.ValueTypeNames
    surface = _shader(material, "Surface", "UsdPreviewSurface")
    surface.CreateInput("roughness", types.Float).Set(0.9)
    surface.CreateInput("diffuseColor", types.Color3f).Set(Gf.Vec3f(*map(float, color)))
    material.CreateSurfaceOutput().ConnectToSource(surface.ConnectableAPI(), "surface")
    return material


def is_painted(piece: Mesh) -> bool:
    """Whether its colours are in its vertices."""
    return piece.texture is WHITE and bool(np.ptp(piece.colors, axis=0).any())


def plumage(stage: Any, name: str, piece: Mesh, path: Path, files: ExitStack) -> Any:
    """A texture goes beside the USD file, and is replaced only along with it."""
    color, types = piece.colors[:, :3].mean(axis=0).tolist(), Sdf.ValueTypeNames
    material = plain_material(stage, name, color)
    surface = UsdShade.Shader(material.GetPrim().GetChild("Surface"))
    if is_painted(piece):
        paint = _shader(material, "Paint", "UsdPrimvarReader_float3")
        paint.CreateInput("varname", types.String).Set("displayColor")
        surface.GetInput("diffuseColor").ConnectToSource(paint.CreateOutput("result", types.Float3))
    elif piece.texture is not WHITE:
        texture = f"{path.name}.{name}.png"
        Image.fromarray(piece.texture).save(files.enter_context(replacing(path.with_name(texture))), "PNG")
        uvs, image = _shader(material, "Uvs", "UsdPrimvarReader_float2"), _shader(material, "Image", "UsdUVTexture")
        uvs.CreateInput("varname", types.String).Set("st")
        image.CreateInput("file", types.Asset).Set(f"./{texture}")
        image.CreateInput("scale", types.Float4).Set(Gf.Vec4f(*color, 1))
        image.CreateInput("st", types.Float2).ConnectToSource(uvs.CreateOutput("result", types.Float2))
        for axis, wrap in zip("ST", piece.wraps, strict=True):
            image.CreateInput(f"wrap{axis}", types.Token).Set(wrap)
        surface.GetInput("diffuseColor").ConnectToSource(image.CreateOutput("rgb", types.Float3))
        if piece.texture[..., 3].min() < 128:
            surface.CreateInput("opacityThreshold", types.Float).Set(0.5)
            surface.CreateInput("opacity", types.Float).ConnectToSource(image.CreateOutput("a", types.Float))
    return material
