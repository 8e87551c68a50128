"""The scene's meshes in a glTF shot: those that stand still, rigid parts, and those that deform. F counts frames."""

import numpy as np
import pygltflib as gltf
from scipy.spatial.transform import Rotation

from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Scalars, sign_continuous
from flock3d.io.exports.glb.meshes import MeshBuilder
from flock3d.io.exports.gltf_writing import GlbWriter
from flock3d.scene.world.animated_props import AnimatedProp
from flock3d.scene.world.world import World

MAX_DEFORMED_VERTICES = 5_000_000  # vertices times frames, of one mesh
MAX_DEFORMED_FRAMES = 2000  # each is a morph target, with a weight in every frame


def check_deformed_size(world: World, frame_count: int, alternatives: str) -> None:
    for prop in filter(lambda each: each.deforms, world.visible_animated_props):
        vertices = sum(len(piece.positions) for piece in prop.asset.parts.deforming)
        max_frames = min(MAX_DEFORMED_VERTICES // vertices, MAX_DEFORMED_FRAMES)
        if frame_count > max_frames:
            raise Flock3DError(
                f"{vertices:,} vertices of {prop.settings.path} deform, and a .glb can hold {max_frames:,} frames of "
                f"those; {alternatives}"
            )


class PropBuilder:
    def __init__(self, file: GlbWriter, meshes: MeshBuilder, animation: gltf.Animation, frame_times: int) -> None:
        """`frame_times` is an accessor."""
        self._file = file
        self._meshes = meshes
        self._animation = animation
        self._frame_times = frame_times

    def add(self, world: World, times: Scalars) -> None:
        """`times`, (F,) s, are the scene's."""
        props = world.visible_props
        assets = dict.fromkeys(prop.asset for prop in props)
        meshes = {asset: self._meshes.add_static("mesh", asset.pieces) for asset in assets}
        for index, prop in enumerate(props):
            node = gltf.Node(
                name=f"mesh {index}",
                mesh=meshes[prop.asset],
                translation=list(prop.settings.position),
                rotation=Rotation.from_matrix(prop.rotation).as_quat().tolist(),
                scale=[prop.settings.scale] * 3,
            )
            self._file.add_node(node)
        for index, animated in enumerate(world.visible_animated_props):
            parts = self._add_rigid(animated, times)
            if animated.deforms:
                parts.append(self._add_deforming(animated, times))
            self._file.add_node(gltf.Node(name=f"animated mesh {index}", children=parts))

    def _add_rigid(self, prop: AnimatedProp, times: Scalars) -> list[int]:
        nodes = []
        poses = (each.swapaxes(0, 1) for each in prop.rigid_poses(times))
        for name, asset, origins, rotations, scales in zip(prop.asset.names, prop.asset.rigid, *poses, strict=True):
            keys = {
                "translation": origins,
                "rotation": sign_continuous(Rotation.from_matrix(rotations).as_quat()),
                "scale": np.column_stack([scales] * 3),
            }
            mesh = self._meshes.add_static(name, asset.centered_pieces)
            first = {path: values[0].tolist() for path, values in keys.items()}
            nodes.append(self._file.add_node(gltf.Node(name=name, mesh=mesh, **first)))
            for path, values in keys.items():
                self._file.animate(self._animation, nodes[-1], path, self._frame_times, self._file.accessor(values))
        return nodes

    def _add_deforming(self, prop: AnimatedProp, times: Scalars) -> int:
        """Each distinct pose after the first is a morph target."""
        _, first_frames, pose_of_frame = np.unique(
            list(map(prop.playhead, times)), return_index=True, return_inverse=True
        )
        first, *later = map(prop.deformed, times[first_frames])
        mesh = self._meshes.add_posed("deforming", first, later)
        node = self._file.add_node(gltf.Node(name="deforming", mesh=mesh))
        if later:
            weights = 255 * (pose_of_frame[:, None] == 1 + np.arange(len(later)))
            keys = self._file.accessor(weights.ravel(), "u1")
            self._file.animate(self._animation, node, "weights", self._frame_times, keys)
        return node
