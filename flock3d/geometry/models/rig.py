"""Posing the vertices of a glTF file, by its node hierarchy, skins and morph targets."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pygltflib
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from flock3d.core.errors import Flock3DError
from flock3d.geometry.models.animation import IDENTITY_TRS, REST_POSE, Animation, read_animations
from flock3d.geometry.models.gltf_data import Attributes, GltfDocument
from flock3d.geometry.vectors import Indices, Rows, Scalars

STILL, DEFORMS = -1, -2  # in place of the node that carries a vertex


class _Primitive(NamedTuple):
    node: int
    positions: Rows  # (V, 3), in the bind pose
    morph_targets: NDArray[Any]  # (T, V, 3) position deltas
    joints: Indices  # (V, J), into the node's skin; J is 0 if it has none
    weights: NDArray[Any]  # (V, J)


class Rig:
    """Numbers the vertices of the primitives that are added to it, and poses any of them by that number.

    A mesh keeps the numbers in `rig_vertices`, so it can still be posed after it is merged or decimated.
    """

    def __init__(self, document: GltfDocument) -> None:
        self._tree = document.tree
        self._parents, self._parents_first = _hierarchy(self._tree.nodes)
        self._inverse_binds = [_inverse_bind_matrices(skin, document) for skin in self._tree.skins]
        self._primitives: list[_Primitive] = []
        self._offsets = [0]  # the number of each primitive's first vertex, and then the total
        self.rest_transforms = self._all_transforms(REST_POSE, np.zeros(1))  # (1, nodes, 4, 4)
        self.animations = read_animations(document)

    @property
    def vertex_count(self) -> int:
        return self._offsets[-1]

    def add_primitive(self, node: int, attributes: Attributes, morph_targets: list[Rows]) -> Indices:
        """Returns the numbers of its vertices."""
        positions = attributes["POSITION"].astype(float)
        count = len(positions)
        is_skinned = self._tree.nodes[node].skin is not None
        sets = [name[-1] for name in attributes if is_skinned and name.startswith("JOINTS_")]
        empty = np.zeros((count, 0))
        joints = np.hstack([empty, *(attributes[f"JOINTS_{each}"] for each in sets)]).astype(int)
        weights = np.hstack([empty, *(attributes[f"WEIGHTS_{each}"] for each in sets)])
        weights /= weights.sum(axis=1, keepdims=True).clip(1e-6)
        deltas = np.reshape(morph_targets, (len(morph_targets), count, 3))
        self._primitives.append(_Primitive(node, positions, deltas, joints, weights))
        first = self.vertex_count
        self._offsets.append(first + count)
        return np.arange(first, first + count)

    def posed_positions(self, vertices: Indices, animation: Animation, times: Scalars) -> NDArray[np.float32]:
        """The positions of V vertices at F times, (V, F, 3)."""
        transforms = self.rest_transforms if animation is REST_POSE else self._all_transforms(animation, times)
        posed = np.empty((len(vertices), len(times), 3), np.float32)
        owners = np.searchsorted(self._offsets, vertices, "right") - 1
        for owner in np.unique(owners):
            primitive = self._primitives[owner]
            is_owned = owners == owner
            rows = vertices[is_owned] - self._offsets[owner]
            morph_weights = self._morph_weights(primitive, animation, times)
            deltas = np.tensordot(primitive.morph_targets[:, rows], morph_weights, (0, 1)).swapaxes(1, 2)
            posed[is_owned] = self._skin(primitive, rows, primitive.positions[rows, None] + deltas, transforms)
        return posed

    def rest_positions(self, vertices: Indices) -> NDArray[np.float32]:
        """The positions of V vertices in the pose in which the file was saved, (V, 1, 3)."""
        return self.posed_positions(vertices, REST_POSE, np.zeros(1))

    @property
    def node_names(self) -> list[str]:
        return [node.name or "" for node in self._tree.nodes]

    def placement(self, node: int, animation: Animation, times: Scalars) -> NDArray[Any]:
        """From one node's space to the file's, at F times, (F, 4, 4)."""
        return self.node_transforms([node], animation, times)[:, 0]

    def node_transforms(self, nodes: Sequence[int], animation: Animation, times: Scalars) -> NDArray[Any]:
        """The placements of N nodes, (F, N, 4, 4)."""
        needed = set(nodes)
        for index in reversed(self._parents_first):
            if index in needed and index in self._parents:
                needed.add(self._parents[index])
        by_node: dict[int, NDArray[Any]] = {}
        for index in filter(needed.__contains__, self._parents_first):
            local = _local_transform(self._tree.nodes[index], index, animation, times)
            by_node[index] = by_node[self._parents[index]] @ local if index in self._parents else local
        transforms = np.empty((len(times), len(nodes), 4, 4))
        for column, index in enumerate(nodes):
            transforms[:, column] = by_node[index]
        return transforms

    def carriers(self, animation: Animation) -> Indices:
        """For each vertex, the nearest node at or above its own that the animation moves; or STILL, or DEFORMS."""
        varying = {key for key, channel in animation.channels.items() if channel.varies}
        by_node: dict[int | None, int] = {None: STILL}
        for index in self._parents_first:
            moves = any((index, name) in varying for name in IDENTITY_TRS)
            by_node[index] = index if moves else by_node[self._parents.get(index)]

        def carrier_of(primitive: _Primitive) -> int:
            if len(primitive.morph_targets) and (primitive.node, "weights") in varying:
                return DEFORMS
            if not primitive.joints.size:
                return by_node[primitive.node]
            joints = np.array(self._tree.skins[self._tree.nodes[primitive.node].skin].joints)
            carriers = {by_node[joint] for joint in np.unique(joints[primitive.joints[primitive.weights > 0]]).tolist()}
            return carriers.pop() if len(carriers) == 1 else DEFORMS

        return np.repeat(list(map(carrier_of, self._primitives)), np.diff(self._offsets))

    def _all_transforms(self, animation: Animation, times: Scalars) -> NDArray[Any]:
        return self.node_transforms(range(len(self._tree.nodes)), animation, times)

    def _morph_weights(self, primitive: _Primitive, animation: Animation, times: Scalars) -> NDArray[Any]:
        """The weight of each morph target, (F, T)."""
        count = len(primitive.morph_targets)
        channel = animation.channels.get((primitive.node, "weights"))
        if channel:
            return channel.sample(times)[:, :count]
        defaults = self._tree.meshes[self._tree.nodes[primitive.node].mesh].weights or np.zeros(count)
        return np.tile(defaults[:count], (len(times), 1))

    def _skin(
        self, primitive: _Primitive, rows: Indices, points: NDArray[Any], transforms: NDArray[Any]
    ) -> NDArray[Any]:
        """Linear blend skinning of points, (V, F, 3). A primitive with no skin has its node as its only joint."""
        if primitive.joints.size:
            skin = self._tree.nodes[primitive.node].skin
            joint_transforms = transforms[:, self._tree.skins[skin].joints] @ self._inverse_binds[skin]
            matrices = joint_transforms[:, :, :3].swapaxes(0, 1)  # (joints, F, 3, 4)
            joints = primitive.joints[rows]
            weights = primitive.weights[rows]
        else:
            matrices = transforms[None, :, primitive.node, :3]
            joints = np.zeros((len(rows), 1), int)
            weights = np.ones((len(rows), 1))
        skinned = np.zeros_like(points)
        for joint in np.unique(joints[weights > 0]):
            influence = (weights * (joints == joint)).sum(axis=1)
            moves = influence > 0
            linear, translation = matrices[joint, :, :, :3], matrices[joint, :, :, 3]
            rotated = (points[moves].swapaxes(0, 1) @ linear.swapaxes(1, 2)).swapaxes(0, 1)
            skinned[moves] += influence[moves, None, None] * (rotated + translation)
        return skinned


def _hierarchy(nodes: list[pygltflib.Node]) -> tuple[dict[int, int], list[int]]:
    """The parent of each node that has one, and all the nodes with parents before their children."""
    parents = {child: index for index, node in enumerate(nodes) for child in node.children or ()}
    order = [index for index in range(len(nodes)) if index not in parents]
    for index in order:
        order.extend(child for child in nodes[index].children or () if parents[child] == index)
    has_cycle = len(order) != len(nodes)
    has_shared_child = len(parents) != sum(len(node.children or ()) for node in nodes)
    if has_cycle or has_shared_child:
        raise Flock3DError("a node appears twice in its hierarchy, or within itself")
    return parents, order


def _inverse_bind_matrices(skin: pygltflib.Skin, document: GltfDocument) -> NDArray[Any]:
    if skin.inverseBindMatrices is None:
        return np.eye(4)
    column_major = document.read_accessor(skin.inverseBindMatrices).reshape(-1, 4, 4)
    return column_major[: len(skin.joints)].swapaxes(1, 2)


def _local_transform(node: pygltflib.Node, index: int, animation: Animation, times: Scalars) -> NDArray[Any]:
    """From a node's space to its parent's, (F, 4, 4)."""
    is_animated = any((index, name) in animation.channels for name in IDENTITY_TRS)
    if node.matrix and not is_animated:
        return np.reshape(node.matrix, (1, 4, 4)).swapaxes(1, 2)

    def values(name: str) -> NDArray[Any]:
        channel = animation.channels.get((index, name))
        if channel:
            return channel.sample(times, is_rotation=name == "rotation")
        return np.array([getattr(node, name) or IDENTITY_TRS[name]], float)

    transform = np.tile(np.eye(4), (len(times), 1, 1))
    transform[:, :3, :3] = Rotation.from_quat(values("rotation")).as_matrix() * values("scale")[:, None]
    transform[:, :3, 3] = values("translation")
    return transform
