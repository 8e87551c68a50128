"""Encoding a generated model as GLB."""

import io
from collections.abc import Sequence

import numpy as np
import pygltflib as gltf
from PIL import Image
from scipy.spatial.transform import Rotation

from flock3d.engine.vectors import normalize
from flock3d.geometry.mesh import merge_faces, smooth_normals
from flock3d.geometry.vectors import UP
from flock3d.io.exports.gltf_writing import GlbWriter
from scripts.models.model import Array, BonePose, Clip, Model, Part

THUMBNAIL_PIXELS = 32  # a side, of the shrunken texture from which a far level's vertex colours come
JOINTS_PER_VERTEX = 4


def encode_glb(model: Model) -> bytes:
    writer = _Writer(model)
    if model.skeleton:
        writer.add_skeleton()
    for level, parts in enumerate(model.levels):
        writer.add_level(level, parts)
    writer.add_materials()
    for name, clip in model.clips.items():
        writer.add_clip(name, clip)
    writer.tree.asset.extras = {"fitted": True} if model.is_fitted else {}
    return writer.finished()


class _Writer(GlbWriter):
    """The file's nodes are the bones, and then one for each level of detail."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model
        self._bones = list(model.skeleton)
        self._morphs = sorted({name for level in model.levels for part in level for name in part.morphs})

    def add_skeleton(self) -> None:
        skeleton = self._model.skeleton
        for name in skeleton:
            children = [index for index, bone in enumerate(skeleton.values()) if bone.parent == name]
            translation = self._rest_translation(name).tolist()
            self.tree.nodes.append(gltf.Node(name=name, children=children, translation=translation))
        inverse_binds = np.tile(np.eye(4), (len(skeleton), 1, 1))  # column-major
        inverse_binds[:, 3, :3] = [np.negative(bone.joint) for bone in skeleton.values()]
        joints = list(range(len(skeleton)))
        self.tree.skins.append(gltf.Skin(joints=joints, inverseBindMatrices=self.accessor(inverse_binds)))

    def add_level(self, level: int, parts: Sequence[Part]) -> None:
        positions = np.vstack([part.positions for part in parts])
        uvs = np.vstack([part.uvs for part in parts])
        faces = merge_faces([part.faces for part in parts], [len(part.positions) for part in parts])
        attributes = {
            "POSITION": self.accessor(positions),
            "NORMAL": self.accessor(np.vstack(list(map(_normals, parts)))),
        }
        is_far = 0 < level == len(self._model.levels) - 1  # it is a few pixels wide, and is two-sided sheets
        if is_far:
            attributes["COLOR_0"] = self.accessor(self._vertex_colors(uvs))
        else:
            attributes["TEXCOORD_0"] = self.accessor(uvs * (1, -1) + (0, 1))
        if self._bones:
            attributes |= self._skin_attributes(parts)
        morphed = (np.vstack([part.morphs.get(name, part.positions) for part in parts]) for name in self._morphs)
        primitive = gltf.Primitive(
            attributes=gltf.Attributes(**attributes),
            indices=self.accessor(faces.ravel(), "<u2"),
            material=int(is_far),
            targets=[{"POSITION": self.accessor(each - positions)} for each in morphed],
        )
        self.tree.meshes.append(gltf.Mesh(name=f"lod{level}", primitives=[primitive]))
        self.tree.nodes.append(gltf.Node(name=f"lod{level}", mesh=level, skin=0 if self._bones else None))

    def add_materials(self) -> None:
        """Material 0 is textured, and material 1 is for the far level."""
        image_format = self._model.texture_format
        encoded = io.BytesIO()
        self._model.texture.save(encoded, image_format, optimize=True, **self._model.texture_options)
        self.tree.images.append(gltf.Image(bufferView=self.view(encoded.getvalue()), mimeType=f"image/{image_format}"))
        self.tree.textures.append(gltf.Texture(source=0))
        for texture in (gltf.TextureInfo(index=0), None):
            surface = gltf.PbrMetallicRoughness(baseColorTexture=texture, metallicFactor=0.0, roughnessFactor=0.9)
            self.tree.materials.append(gltf.Material(pbrMetallicRoughness=surface, doubleSided=texture is None))

    def add_clip(self, name: str, clip: Clip) -> None:
        """Channels that never leave the bind pose are left out."""
        poses = [*clip.poses, clip.poses[0]] if clip.seconds else clip.poses
        times = self.accessor(np.linspace(0, clip.seconds, len(poses)))
        animation = gltf.Animation(name=name, extras={"wingbeat": True} if clip.is_wingbeat else {})

        def add_channel(node: int, path: str, keys: Array) -> None:
            self.animate(animation, node, path, times, self.accessor(keys))

        for node, bone in enumerate(self._bones):
            rotations, translations, scales = zip(*(pose.bones.get(bone, BonePose()) for pose in poses), strict=True)
            if np.any(rotations):
                add_channel(node, "rotation", Rotation.from_euler("xyz", rotations, degrees=True).as_quat())
            if np.any(translations):
                add_channel(node, "translation", self._rest_translation(bone) + translations)
            if np.any(np.subtract(scales, 1)):
                add_channel(node, "scale", np.array(scales))
        weights = np.array([pose.morphs.get(morph, 0) for pose in poses for morph in self._morphs])
        if weights.any():
            for level in range(len(self._model.levels)):
                add_channel(len(self._bones) + level, "weights", weights)
        self.tree.animations.append(animation)

    def _vertex_colors(self, uvs: Array) -> Array:
        """Linear RGB, from a blurred copy of the texture."""
        size = THUMBNAIL_PIXELS
        blurred = np.asarray(self._model.texture.resize((size, size), Image.Resampling.BOX)) / 255
        columns, rows_up = (uvs * size).astype(int).clip(0, size - 1).T
        colors: Array = blurred[size - 1 - rows_up, columns] ** 2.2
        return colors

    def _skin_attributes(self, parts: Sequence[Part]) -> dict[str, int]:
        """Each vertex keeps its four most influential bones."""
        by_part = [
            [np.broadcast_to(part.weights.get(bone, 0.0), len(part.positions)) for bone in self._bones]
            for part in parts
        ]
        all_weights = np.hstack(by_part).T  # (V, bones)
        joints = np.argsort(-all_weights, axis=1, kind="stable")[:, :JOINTS_PER_VERTEX]
        weights = np.take_along_axis(all_weights, joints, axis=1).clip(0)
        return {"JOINTS_0": self.accessor(np.where(weights > 0, joints, 0), "u1"), "WEIGHTS_0": self.accessor(weights)}

    def _rest_translation(self, name: str) -> Array:
        parent, joint = self._model.skeleton[name]
        return np.subtract(joint, self._model.skeleton[parent].joint if parent else 0.0)


def _normals(part: Part) -> Array:
    """glTF wants unit normals, so a vertex that has none points up."""
    normals = smooth_normals(part.positions, part.faces) if part.normals is None else part.normals
    return normalize(normals.T, UP).T
