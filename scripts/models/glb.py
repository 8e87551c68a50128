"""Writing a model as GLB, with its levels of detail, its skeleton and its clips."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pygltflib as gltf
from numpy.typing import ArrayLike, NDArray
from PIL import Image
from scipy.spatial.transform import Rotation

from flock3d.geometry.mesh import smooth_normals
from flock3d.io.exports.gltf_writing import GlbWriter

Array = NDArray[Any]
Point = tuple[float, float, float]


@dataclass(frozen=True)
class Part:
    positions: Array  # (V, 3)
    uvs: Array  # (V, 2), with v up
    faces: Array  # (F, 3)
    bones: Mapping[str, ArrayLike] = field(default_factory=dict)  # each one's pull on the vertices
    morphs: Mapping[str, Array] = field(default_factory=dict)  # the positions in each


class Bone(NamedTuple):
    parent: str | None
    joint: Point  # in the model as it is built


class Move(NamedTuple):
    """Of a bone, about its joint."""

    turn: Point = (0, 0, 0)  # degrees about x, then y, then z
    shift: Point = (0, 0, 0)
    scale: Point = (1, 1, 1)


class Pose(NamedTuple):
    moves: Mapping[str, Move]
    morphs: Mapping[str, float] = {}


class Clip(NamedTuple):
    poses: Sequence[Pose]  # evenly round a loop
    seconds: float
    is_wingbeat: bool = False


@dataclass(frozen=True)
class Model:
    levels: Sequence[Sequence[Part]]  # finest first; the third gets its colours in its vertices
    texture: Image.Image
    skeleton: Mapping[str, Bone] = field(default_factory=dict)
    clips: Mapping[str, Clip] = field(default_factory=dict)
    is_fitted: bool = True
    texture_format: str = "png"


class _Writer(GlbWriter):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model, self._bones = model, list(model.skeleton)
        self._morphs = sorted({name for level in model.levels for part in level for name in part.morphs})

    def add_skeleton(self) -> None:
        skeleton, binds = self._model.skeleton, np.tile(np.eye(4), (len(self._bones), 1, 1))
        binds[:, 3, :3] = [np.negative(bone.joint) for bone in skeleton.values()]
        for name in skeleton:
            children = [index for index, bone in enumerate(skeleton.values()) if bone.parent == name]
            self.tree.nodes.append(gltf.Node(name=name, children=children, translation=self._rest(name).tolist()))
        self.tree.skins.append(gltf.Skin(joints=list(range(len(binds))), inverseBindMatrices=self.accessor(binds)))

    def add_level(self, level: int, parts: Sequence[Part]) -> None:
        firsts = np.cumsum([0] + [len(part.positions) for part in parts])
        faces = np.vstack([part.faces + first for part, first in zip(parts, firsts, strict=False)])
        positions, uvs = np.vstack([part.positions for part in parts]), np.vstack([part.uvs for part in parts])
        attributes = {"POSITION": self.accessor(positions), "NORMAL": self.accessor(_normals(positions, faces))}
        if level < 2:
            attributes["TEXCOORD_0"] = self.accessor(uvs * (1, -1) + (0, 1))
        else:
            blurred = np.asarray(self._model.texture.resize((16, 16), Image.Resampling.BOX)) / 255
            cells = (uvs * 16).astype(int).clip(0, 15)
            attributes["COLOR_0"] = self.accessor(blurred[15 - cells[:, 1], cells[:, 0]] ** 2.2)
        if self._bones:
            pulls = np.hstack(
                [[np.broadcast_to(p.bones.get(b, 0.0), len(p.uvs)) for b in self._bones] for p in parts]
            ).T
            joints = np.argsort(-pulls, axis=1, kind="stable")[:, :4]
            weights = np.take_along_axis(pulls, joints, axis=1).clip(0)
            attributes |= {"JOINTS_0": self.accessor(joints * (weights > 0), "u1"), "WEIGHTS_0": self.accessor(weights)}
        shapes = (np.vstack([part.morphs.get(name, part.positions) for part in parts]) for name in self._morphs)
        primitive = gltf.Primitive(
            attributes=gltf.Attributes(**attributes),
            indices=self.accessor(faces.ravel(), "<u2"),
            material=int(level == 2),
            targets=[{"POSITION": self.accessor(shape - positions)} for shape in shapes],
        )
        self.tree.meshes.append(gltf.Mesh(name=f"lod{level}", primitives=[primitive]))
        self.tree.nodes.append(gltf.Node(name=f"lod{level}", mesh=level, skin=0 if self._bones else None))

    def add_materials(self) -> None:
        kind = self._model.texture_format
        self._model.texture.save(picture := io.BytesIO(), kind, optimize=True)
        self.tree.images.append(gltf.Image(bufferView=self.view(picture.getvalue()), mimeType=f"image/{kind}"))
        self.tree.textures.append(gltf.Texture(source=0))
        # A few pixels of a creature need no texture, and its sheets are seen from both sides.
        for texture in (gltf.TextureInfo(index=0), None):
            surface = gltf.PbrMetallicRoughness(baseColorTexture=texture, metallicFactor=0.0, roughnessFactor=0.9)
            self.tree.materials.append(gltf.Material(pbrMetallicRoughness=surface, doubleSided=texture is None))

    def add_clip(self, name: str, clip: Clip) -> None:
        poses = [*clip.poses, clip.poses[0]] if clip.seconds else clip.poses
        times, played = self.accessor(np.linspace(0, clip.seconds, len(poses))), []
        for node, bone in enumerate(self._bones):
            turns, shifts, scales = zip(*(pose.moves.get(bone, Move()) for pose in poses), strict=True)
            played += [
                (node, "rotation", Rotation.from_euler("xyz", turns, degrees=True).as_quat(), np.any(turns)),
                (node, "translation", self._rest(bone) + shifts, np.any(shifts)),
                (node, "scale", np.array(scales), np.any(np.subtract(scales, 1))),
            ]
        weights = np.array([pose.morphs.get(morph, 0) for pose in poses for morph in self._morphs])
        played += [(len(self._bones) + at, "weights", weights, weights.any()) for at in range(len(self._model.levels))]
        animation = gltf.Animation(name=name, extras={"wingbeat": True} if clip.is_wingbeat else {})
        for node, path, keys, _ in (each for each in played if each[3]):
            self.animate(animation, node, path, times, self.accessor(keys))
        self.tree.animations.append(animation)

    def _rest(self, name: str) -> Array:
        parent, joint = self._model.skeleton[name]
        return np.subtract(joint, self._model.skeleton[parent].joint if parent else 0.0)


def glb_of(model: Model) -> bytes:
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


def _normals(positions: Array, faces: Array) -> Array:
    normals = smooth_normals(positions, faces)
    return np.where(normals.any(axis=1, keepdims=True), normals, (0, 1, 0))
