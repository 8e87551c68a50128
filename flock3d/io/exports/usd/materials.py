"""The materials of a USD shot, all of them UsdPreviewSurface."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from PIL import Image
from pxr import Gf, Sdf, Usd, UsdGeom, UsdShade

from flock3d.core.files.writing import atomic_write
from flock3d.geometry.mesh import ALPHA_CUTOFF, WHITE, Mesh, is_cutout
from flock3d.io.exports.shots import ROUGHNESS

TYPES = Sdf.ValueTypeNames


def bind_material(mesh: UsdGeom.Mesh, material: UsdShade.Material) -> None:
    UsdShade.MaterialBindingAPI.Apply(mesh.GetPrim()).Bind(material)


def has_vertex_colors(piece: Mesh) -> bool:
    return piece.texture is WHITE and bool(np.ptp(piece.colors, axis=0).any())


class Materials:
    """Textures are written beside the USD file at `path`. Their drafts join `files`, to be replaced along with it."""

    def __init__(self, stage: Usd.Stage, path: Path, files: ExitStack) -> None:
        self._stage = stage
        self._path = path
        self._files = files
        self._by_piece: dict[Mesh, UsdShade.Material] = {}

    def define_plain(self, name: str, color: Iterable[float]) -> UsdShade.Material:
        material = UsdShade.Material.Define(self._stage, f"/Shot/Materials/{name}")
        surface = _define_shader(material, "Surface", "UsdPreviewSurface")
        surface.CreateInput("roughness", TYPES.Float).Set(ROUGHNESS)
        surface.CreateInput("diffuseColor", TYPES.Color3f).Set(Gf.Vec3f(*map(float, color)))
        material.CreateSurfaceOutput().ConnectToSource(surface.ConnectableAPI(), "surface")
        return material

    def define_vertex_colored(self, name: str, fallback_color: Iterable[float]) -> UsdShade.Material:
        material = self.define_plain(name, fallback_color)
        reader = _define_shader(material, "Paint", "UsdPrimvarReader_float3")
        reader.CreateInput("varname", TYPES.String).Set("displayColor")
        _surface_of(material).GetInput("diffuseColor").ConnectToSource(reader.CreateOutput("result", TYPES.Float3))
        return material

    def for_piece(self, name: str, piece: Mesh) -> UsdShade.Material:
        """The piece's material, which is defined under `name` on first use."""
        if piece not in self._by_piece:
            color = piece.colors[:, :3].mean(axis=0).tolist()
            define = self.define_vertex_colored if has_vertex_colors(piece) else self.define_plain
            material = define(name, color)
            if piece.texture is not WHITE:
                self._add_texture(material, f"{self._path.name}.{name}.png", piece, color)
            self._by_piece[piece] = material
        return self._by_piece[piece]

    def _add_texture(self, material: UsdShade.Material, file_name: str, piece: Mesh, tint: list[float]) -> None:
        draft = self._files.enter_context(atomic_write(self._path.with_name(file_name)))
        Image.fromarray(piece.texture).save(draft, "PNG")
        uvs = _define_shader(material, "Uvs", "UsdPrimvarReader_float2")
        image = _define_shader(material, "Image", "UsdUVTexture")
        uvs.CreateInput("varname", TYPES.String).Set("st")
        image.CreateInput("file", TYPES.Asset).Set(f"./{file_name}")
        image.CreateInput("scale", TYPES.Float4).Set(Gf.Vec4f(*tint, 1))
        image.CreateInput("st", TYPES.Float2).ConnectToSource(uvs.CreateOutput("result", TYPES.Float2))
        for axis, wrap in zip("ST", piece.wraps, strict=True):
            image.CreateInput(f"wrap{axis}", TYPES.Token).Set(wrap)
        surface = _surface_of(material)
        surface.GetInput("diffuseColor").ConnectToSource(image.CreateOutput("rgb", TYPES.Float3))
        if is_cutout(piece.texture):
            surface.CreateInput("opacityThreshold", TYPES.Float).Set(ALPHA_CUTOFF / 256)
            surface.CreateInput("opacity", TYPES.Float).ConnectToSource(image.CreateOutput("a", TYPES.Float))


def _define_shader(material: UsdShade.Material, name: str, shader_id: str) -> UsdShade.Shader:
    shader = UsdShade.Shader.Define(material.GetPrim().GetStage(), material.GetPath().AppendChild(name))
    shader.CreateIdAttr(shader_id)
    return shader


def _surface_of(material: UsdShade.Material) -> UsdShade.Shader:
    return UsdShade.Shader(material.GetPrim().GetChild("Surface"))
