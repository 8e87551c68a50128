"""The meshes, materials and textures of a glTF shot."""

import io
from collections.abc import Iterable, Sequence

import pygltflib as gltf
from PIL import Image

from flock3d.engine.vectors import normalize
from flock3d.geometry.mesh import WHITE, Mesh, is_cutout
from flock3d.geometry.models.gltf import WRAPS
from flock3d.geometry.vectors import UP, Rows
from flock3d.io.exports.gltf_writing import GlbWriter
from flock3d.io.exports.shots import ROUGHNESS
from flock3d.scene.creatures.morphs import Morphs

WRAP_CODES = {name: code for code, name in WRAPS.items()}


class MeshBuilder:
    """Adds meshes to a file, and stores each texture once."""

    def __init__(self, file: GlbWriter) -> None:
        self._file = file
        self._textures: dict[tuple[int, tuple[str, str]], int] = {}  # by the image's identity and its wrap modes

    def add_static(self, name: str, pieces: Iterable[Mesh]) -> int:
        return self._add_mesh(name, [self._add_primitive(piece) for piece in pieces])

    def add_morphing(self, name: str, morphs: Morphs) -> int:
        primitives = [
            self._add_primitive(piece, zip(offsets, normal_offsets, strict=True))
            for piece, offsets, normal_offsets in zip(morphs.pieces, morphs.moves, morphs.turns, strict=True)
        ]
        return self._add_mesh(name, primitives)

    def add_posed(self, name: str, pieces: Sequence[Mesh], poses: Sequence[Sequence[Mesh]]) -> int:
        """With a morph target for each further pose of the same pieces."""
        primitives = [
            self._add_primitive(
                piece, ((own.positions - piece.positions, own.normals - piece.normals) for own in later)
            )
            for piece, *later in zip(pieces, *poses, strict=True)
        ]
        return self._add_mesh(name, primitives)

    def _add_mesh(self, name: str, primitives: list[gltf.Primitive]) -> int:
        meshes = self._file.tree.meshes
        meshes.append(gltf.Mesh(name=name, primitives=primitives))
        return len(meshes) - 1

    def _add_primitive(self, piece: Mesh, morph_targets: Iterable[tuple[Rows, Rows]] = ()) -> gltf.Primitive:
        """A morph target is the offsets of the positions and of the normals, each (V, 3)."""
        normals = normalize(piece.normals.T, UP).T
        attributes = self._add_attributes(POSITION=piece.positions, NORMAL=normals, COLOR_0=piece.colors.clip(0, 1))
        if piece.texture is not WHITE:
            attributes |= self._add_attributes(TEXCOORD_0=piece.uvs * (1, -1) + (0, 1))  # glTF's v runs downward
        material = self._add_material(piece)
        indices = self._file.accessor(piece.faces.ravel(), "<u4", gltf.ELEMENT_ARRAY_BUFFER)
        targets = [
            self._add_attributes(POSITION=offsets, NORMAL=normal_offsets) for offsets, normal_offsets in morph_targets
        ]
        return gltf.Primitive(
            attributes=gltf.Attributes(**attributes), indices=indices, material=material, targets=targets
        )

    def _add_attributes(self, **arrays: Rows) -> dict[str, int]:
        return {name: self._file.accessor(values, target=gltf.ARRAY_BUFFER) for name, values in arrays.items()}

    def _add_material(self, piece: Mesh) -> int:
        surface = gltf.PbrMetallicRoughness(metallicFactor=0.0, roughnessFactor=ROUGHNESS)
        material = gltf.Material(pbrMetallicRoughness=surface, doubleSided=piece.two_sided, alphaCutoff=None)
        if piece.texture is not WHITE:
            surface.baseColorTexture = gltf.TextureInfo(index=self._add_texture(piece))
            material.alphaMode = "MASK" if is_cutout(piece.texture) else "OPAQUE"
        materials = self._file.tree.materials
        materials.append(material)
        return len(materials) - 1

    def _add_texture(self, piece: Mesh) -> int:
        key = (id(piece.texture), piece.wraps)
        if key not in self._textures:
            document = self._file.tree
            index = len(document.textures)
            png = io.BytesIO()
            Image.fromarray(piece.texture).save(png, "PNG")
            wrap_s, wrap_t = piece.wraps
            document.images.append(gltf.Image(bufferView=self._file.view(png.getvalue()), mimeType="image/png"))
            document.samplers.append(gltf.Sampler(wrapS=WRAP_CODES[wrap_s], wrapT=WRAP_CODES[wrap_t]))
            document.textures.append(gltf.Texture(source=index, sampler=index))
            self._textures[key] = index
        return self._textures[key]
