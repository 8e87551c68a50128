"""What moves the vertices of a glTF file: its nodes, skins and morph targets, and the clips that play on them."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from flock3d.core.errors import Flock3DError
from flock3d.geometry.models.gltf_data import Document
from flock3d.geometry.vectors import Indices, Rows, Scalars

AT_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


@dataclass(frozen=True, eq=False)
class Channel:
    """One property of one node, over time."""

    times: Scalars  # (K,) s
    keys: NDArray[Any]  # (K, W); of a spline (K, 3, W), with the tangents in and out on either side
    interpolation: str

    def at(self, times: Scalars, is_rotation: bool) -> NDArray[Any]:
        """(F, W)"""
        first = (np.searchsorted(self.times, times, side="right") - 1).clip(0)
        second = np.minimum(first + 1, len(self.times) - 1)
        gap = (self.times[second] - self.times[first])[:, None]
        share = ((times - self.times[first])[:, None] / gap.clip(1e-9)).clip(0, 1) * (self.interpolation != "STEP")
        before, after = self.keys[first], self.keys[second]
        values: NDArray[Any]
        if self.interpolation == "CUBICSPLINE":
            bend = gap * share * (1 - share) * ((1 - share) * before[:, 2] - share * after[:, 0])
            values = before[:, 1] + share**2 * (3 - 2 * share) * (after[:, 1] - before[:, 1]) + bend
        elif is_rotation:
            start, end = Rotation.from_quat(before), Rotation.from_quat(after)
            values = (start * Rotation.from_rotvec(share * (start.inv() * end).as_rotvec())).as_quat()
        else:
            values = before + share * (after - before)
        return values


@dataclass(frozen=True, eq=False)
class _Repeated(Channel):
    """A channel of a clip that loops while a longer one plays."""

    start: float  # s, of its own clip
    seconds: float
    rate: float  # near 1, so that a whole number of loops fits

    def at(self, times: Scalars, is_rotation: bool) -> NDArray[Any]:
        return super().at(self.start + self.rate * (times - self.start) % self.seconds, is_rotation)


@dataclass(frozen=True, eq=False)
class Animation:
    channels: dict[tuple[int, str], Channel]  # by node and property
    start: float = 0.0  # s
    seconds: float = 0.0
    is_wingbeat: bool = False  # it is played once for each beat, however long it is in the file


SAVED_POSE = Animation({})


def together(animations: list[Animation]) -> Animation:
    """Clips with no channel in common, as one. It lasts as long as the longest, and the others loop within that."""
    longest = max(animations, key=lambda each: each.seconds)
    channels: dict[tuple[int, str], Channel] = {}
    for each in animations:
        if not each.seconds or (each.start, each.seconds) == (longest.start, longest.seconds):
            channels |= each.channels
            continue
        rate = round(longest.seconds / each.seconds) * each.seconds / longest.seconds
        for key, channel in each.channels.items():
            channels[key] = _Repeated(**vars(channel), start=each.start, seconds=each.seconds, rate=rate)
    return replace(longest, channels=channels)


class _Part(NamedTuple):
    node: int
    positions: Rows  # (V, 3), as modelled
    targets: NDArray[Any]  # (T, V, 3), each morph target's moves
    joints: Indices  # (V, J), into the node's skin; J is 0 without one
    weights: NDArray[Any]  # (V, J)


class Rig:
    """Every vertex that is added gets a number, its source, by which it can be posed."""

    def __init__(self, document: Document) -> None:
        self._tree = tree = document.tree
        self._parents = {child: index for index, node in enumerate(tree.nodes) for child in node.children or ()}
        self._order = [index for index in range(len(tree.nodes)) if index not in self._parents]  # parents first
        for index in self._order:
            self._order += [child for child in tree.nodes[index].children or () if self._parents[child] == index]
        if len(self._order) != len(tree.nodes) or len(self._parents) != sum(len(n.children or ()) for n in tree.nodes):
            raise Flock3DError("a node is in it twice, or within itself")
        self._binds = [
            np.eye(4) if index is None else document.numbers(index).reshape(-1, 4, 4)[: len(joints)].swapaxes(1, 2)
            for index, joints in ((skin.inverseBindMatrices, skin.joints) for skin in tree.skins)
        ]
        self._parts: list[_Part] = []
        self._firsts = [0]
        self.saved = self._placements(SAVED_POSE, np.zeros(1))
        self.animations: dict[str, Animation] = {}
        for number, each in enumerate(tree.animations, 1):
            if animation := _animation(each, document):
                name = each.name or f"clip {number}"
                self.animations[f"{name} {number}" if name in self.animations else name] = animation

    @property
    def count(self) -> int:
        return self._firsts[-1]

    def add(self, node: int, attributes: dict[str, NDArray[Any]], targets: list[Rows]) -> Indices:
        """The sources of a primitive's vertices."""
        positions, sets = attributes["POSITION"].astype(float), []
        if self._tree.nodes[node].skin is not None:
            sets = [name[-1] for name in attributes if name.startswith("JOINTS_")]
        joints, weights = (
            np.hstack([np.zeros((len(positions), 0)), *(attributes[f"{kind}_{each}"] for each in sets)])
            for kind in ("JOINTS", "WEIGHTS")
        )
        weights /= weights.sum(axis=1, keepdims=True).clip(1e-6)
        moves = np.reshape(targets, (len(targets), len(positions), 3))
        self._parts.append(_Part(node, positions, moves, joints.astype(int), weights))
        self._firsts.append(self._firsts[-1] + len(positions))
        return np.arange(*self._firsts[-2:])

    def posed(self, sources: Indices, animation: Animation, times: Scalars) -> NDArray[np.float32]:
        """Where some vertices are at some times, (V, F, 3)."""
        placements = self.saved if animation is SAVED_POSE else self._placements(animation, times)
        posed, owners = (
            np.empty((len(sources), len(times), 3), np.float32),
            np.searchsorted(self._firsts, sources, "right"),
        )
        for owner in np.unique(owners):
            part, rows = self._parts[owner - 1], sources[owners == owner] - self._firsts[owner - 1]
            points = part.positions[rows, None] + np.tensordot(
                part.targets[:, rows], self._morphing(part, animation, times), (0, 1)
            ).swapaxes(1, 2)
            posed[owners == owner] = self._carried(part, rows, points, placements)
        return posed

    def placement(self, node: int, animation: Animation, times: Scalars) -> NDArray[Any]:
        """Of one node in the file's space, (F, 4, 4)."""
        own = _own_placement(self._tree.nodes[node], node, animation, times)
        return self.placement(self._parents[node], animation, times) @ own if node in self._parents else own

    def _morphing(self, part: _Part, animation: Animation, times: Scalars) -> NDArray[Any]:
        """The weight of each morph target, (F, T)."""
        node = self._tree.nodes[part.node]
        if channel := animation.channels.get((part.node, "weights")):
            return channel.at(times, False)[:, : len(part.targets)]
        saved = self._tree.meshes[node.mesh].weights or np.zeros(len(part.targets))
        return np.tile(saved[: len(part.targets)], (len(times), 1))

    def _carried(self, part: _Part, rows: Indices, points: NDArray[Any], placements: NDArray[Any]) -> NDArray[Any]:
        """By the skin's joints, or else by the node."""
        if part.joints.size:
            skin = self._tree.nodes[part.node].skin
            bones = (placements[:, self._tree.skins[skin].joints] @ self._binds[skin])[:, :, :3].swapaxes(0, 1)
            joints, weights = part.joints[rows], part.weights[rows]
        else:
            bones, joints, weights = (
                placements[None, :, part.node, :3],
                np.zeros((len(rows), 1)),
                np.ones((len(rows), 1)),
            )
        carried = np.zeros_like(points)
        for joint in np.unique(joints[weights > 0]).astype(int):
            pull = (weights * (joints == joint)).sum(axis=1)
            moved = (points[pull > 0].swapaxes(0, 1) @ bones[joint, :, :, :3].swapaxes(1, 2)).swapaxes(0, 1)
            carried[pull > 0] += pull[pull > 0, None, None] * (moved + bones[joint, :, :, 3])
        return carried

    def _placements(self, animation: Animation, times: Scalars) -> NDArray[Any]:
        """Of each node in the file's space, (F, N, 4, 4)."""
        nodes = self._tree.nodes
        placements = np.tile(np.eye(4), (len(times), len(nodes), 1, 1))
        for index in self._order:
            own = _own_placement(nodes[index], index, animation, times)
            placements[:, index] = placements[:, self._parents[index]] @ own if index in self._parents else own
        return placements


def _own_placement(node: Any, index: int, animation: Animation, times: Scalars) -> NDArray[Any]:
    """Within its parent, (F, 4, 4)."""
    played = {name: each for name in AT_REST if (each := animation.channels.get((index, name)))}
    if node.matrix and not played:
        return np.reshape(node.matrix, (1, 4, 4)).swapaxes(1, 2)
    shift, turn, scale = (
        played[name].at(times, name == "rotation") if name in played else np.array([getattr(node, name) or rest], float)
        for name, rest in AT_REST.items()
    )
    placement = np.tile(np.eye(4), (len(times), 1, 1))
    placement[:, :3, :3], placement[:, :3, 3] = Rotation.from_quat(turn).as_matrix() * scale[:, None], shift
    return placement


def channel_of(sampler: Any, document: Document) -> Channel:
    times, keys = document.numbers(sampler.input)[:, 0].astype(float), document.numbers(sampler.output)
    shape = (len(times), 3, -1) if sampler.interpolation == "CUBICSPLINE" else (len(times), -1)
    if not (np.isfinite(times).all() and np.isfinite(keys).all()):
        raise Flock3DError("a key of an animation is not a finite number")
    return Channel(times, keys.reshape(shape), sampler.interpolation)


def _animation(stored: Any, document: Document) -> Animation | None:
    """None if it moves no node."""
    channels = {}
    for each in stored.channels or ():
        if each.target.node is not None and each.target.path in (*AT_REST, "weights"):
            channels[each.target.node, each.target.path] = channel_of(stored.samplers[each.sampler], document)
    if not channels:
        return None
    start, end = min(each.times[0] for each in channels.values()), max(each.times[-1] for each in channels.values())
    return Animation(channels, float(start), float(end - start), stored.extras == {"wingbeat": True})
