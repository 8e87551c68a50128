"""The materials of a USD shot."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pxr import Gf, Sdf, UsdShade

from flock3d.core.files import replacing
from flock3d.geometry.mesh import WHITE, Mesh

TYPES = Sdf.ValueTypeNames


def bind(mesh: Any, material: Any) -> None:
    UsdShade.MaterialBindingAPI.Apply(mesh.GetPrim()).Bind(material)


def _shader(material: Any, name: str, kind: str) -> Any:
    shader = UsdShade.Shader.Define(material.GetPrim().GetStage(), material.GetPath().AppendChild(name))
    shader.CreateIdAttr(kind)
    return shader


def is_painted(piece: Mesh) -> bool:
    """Whether its colours are in its vertices."""
    return piece.texture is WHITE and bool(np.ptp(piece.colors, axis=0).any())


class Materials:
    """A texture goes beside the USD file, and is replaced only along with it."""

    def __init__(self, stage: Any, path: Path, files: ExitStack) -> None:
        self._stage, self._path, self._files = stage, path, files
        self._made: dict[Mesh, Any] = {}

    def plain(self, name: str, color: Any) -> Any:
        material = UsdShade.Material.Define(self._stage, f"/Shot/Materials/{name}")
        surface = _shader(material, "Surface", "UsdPreviewSurface")
        surface.CreateInput("roughness", TYPES.Float).Set(0.9)
        surface.CreateInput("diffuseColor", TYPES.Color3f).Set(Gf.Vec3f(*map(float, color)))
        material.CreateSurfaceOutput().ConnectToSource(surface.ConnectableAPI(), "surface")
        return material

    def painted(self, name: str, color: Any) -> Any:
        """By the colours of the vertices."""
        material = self.plain(name, color)
        paint = _shader(material, "Paint", "UsdPrimvarReader_float3")
        paint.CreateInput("varname", TYPES.String).Set("displayColor")
        _surface(material).GetInput("diffuseColor").ConnectToSource(paint.CreateOutput("result", TYPES.Float3))
        return material

    def of(self, name: str, piece: Mesh) -> Any:
        if piece not in self._made:
            color = piece.colors[:, :3].mean(axis=0).tolist()
            self._made[piece] = self.painted(name, color) if is_painted(piece) else self.plain(name, color)
            if piece.texture is not WHITE:
                self._add_texture(self._made[piece], f"{self._path.name}.{name}.png", piece, color)
        return self._made[piece]

    def _add_texture(self, material: Any, file: str, piece: Mesh, color: list[float]) -> None:
        Image.fromarray(piece.texture).save(self._files.enter_context(replacing(self._path.with_name(file))), "PNG")
        uvs, image = _shader(material, "Uvs", "UsdPrimvarReader_float2"), _shader(material, "Image", "UsdUVTexture")
        uvs.CreateInput("varname", TYPES.String).Set("st")
        image.CreateInput("file", TYPES.Asset).Set(f"./{file}")
        image.CreateInput("scale", TYPES.Float4).Set(Gf.Vec4f(*color, 1))
        image.CreateInput("st", TYPES.Float2).ConnectToSource(uvs.CreateOutput("result", TYPES.Float2))
        for axis, wrap in zip("ST", piece.wraps, strict=True):
            image.CreateInput(f"wrap{axis}", TYPES.Token).Set(wrap)
        surface = _surface(material)
        surface.GetInput("diffuseColor").ConnectToSource(image.CreateOutput("rgb", TYPES.Float3))
        if piece.texture[..., 3].min() < 128:
            surface.CreateInput("opacityThreshold", TYPES.Float).Set(0.5)
            surface.CreateInput("opacity", TYPES.Float).ConnectToSource(image.CreateOutput("a", TYPES.Float))


def _surface(material: Any) -> Any:
    return UsdShade.Shader(material.GetPrim().GetChild("Surface"))
