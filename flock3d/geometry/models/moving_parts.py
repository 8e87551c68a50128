"""Splitting an animated model into what stands still, rigid parts, and what deforms. F counts times, and P parts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.geometry.mesh import Mesh, posed_normals
from flock3d.geometry.models.playback import Playback
from flock3d.geometry.models.poses import Poses, nearest_rotations
from flock3d.geometry.models.proxies import Proxy, fit_proxies, proxy_poses
from flock3d.geometry.models.rig import DEFORMS, STILL
from flock3d.geometry.vectors import Indices, Rows, Scalars

RIGIDITY_SAMPLES = 240
MAX_STRAIN = 1e-4  # of a part that still counts as rigid
MIN_SCALE = 1e-6  # of a part that its animation shrinks to nothing


@dataclass(frozen=True, eq=False)
class RigidPart:
    """All that one animated node carries."""

    node: int
    pieces: tuple[Mesh, ...]  # in the file's space, at the time when the part is largest
    to_node: NDArray[Any]  # (4, 4), from there to the node's space


@dataclass(frozen=True, eq=False)
class MovingParts:
    """Times are in seconds since the file's first frame, and poses are in its space."""

    playback: Playback
    still: tuple[Mesh, ...]
    rigid: tuple[RigidPart, ...]
    deforming: tuple[Mesh, ...]

    @classmethod
    def of(cls, pieces: Sequence[Mesh], playback: Playback, max_rigid: int) -> "MovingParts":
        """A node that shears or stretches its mesh deforms it."""
        carriers = playback.rig.carriers(playback.animation)
        in_use = carriers[np.concatenate([piece.rig_vertices for piece in pieces])]
        nodes = np.setdiff1d(in_use, [STILL, DEFORMS]).tolist()
        if len(nodes) > max_rigid:
            raise Flock3DError(f"{len(nodes):,} of its nodes move, and the limit is {max_rigid}; join some")
        times = playback.sample_times(RIGIDITY_SAMPLES)
        rigid = []
        for node, transforms in zip(nodes, playback.node_transforms(nodes, times).swapaxes(0, 1), strict=True):
            volumes = np.abs(np.linalg.det(transforms))
            largest = np.argmax(volumes >= 0.999 * volumes.max())  # the first, whatever the rounding
            to_node = np.linalg.pinv(transforms[largest])
            linear = (transforms @ to_node)[:, :3, :3]
            rotations, scales = _nearest_similarities(linear)
            if np.abs(linear - rotations * scales[:, None, None]).max() > MAX_STRAIN:
                carriers[carriers == node] = DEFORMS
            else:
                own = _posed(_carried(pieces, carriers, node), playback, times[largest])
                rigid.append(RigidPart(node, own, to_node))
        still = _posed(_carried(pieces, carriers, STILL), playback, 0)
        return cls(playback, still, tuple(rigid), _carried(pieces, carriers, DEFORMS))

    @cached_property
    def proxies(self) -> tuple[Proxy, ...]:
        return fit_proxies(self.deforming, self.playback)

    def deformed(self, time: float) -> tuple[Mesh, ...]:
        return _posed(self.deforming, self.playback, time)

    def rigid_poses(self, centers: Rows, times: Scalars) -> Poses:
        """`centers`, (P, 3), are in the space of the parts' pieces."""
        to_nodes = np.reshape([part.to_node for part in self.rigid], (-1, 4, 4))
        transforms = self.playback.node_transforms([part.node for part in self.rigid], times) @ to_nodes
        linear = transforms[..., :3, :3]
        origins = np.einsum("fpij,pj->fpi", linear, centers) + transforms[..., :3, 3]
        return Poses(origins, *_nearest_similarities(linear))

    def proxy_poses(self, centers: Rows, times: Scalars) -> Poses:
        return proxy_poses(self.proxies, centers, self.playback, times)


def _posed(pieces: Sequence[Mesh], playback: Playback, time: float) -> tuple[Mesh, ...]:
    if not pieces:
        return ()
    positions = playback.positions(np.concatenate([piece.rig_vertices for piece in pieces]), np.array([time], float))
    by_piece = np.split(positions, np.cumsum([len(piece.positions) for piece in pieces[:-1]], dtype=int))
    return tuple(
        replace(piece, positions=pose[:, 0].astype(float), normals=posed_normals(piece, pose)[:, 0])
        for piece, pose in zip(pieces, by_piece, strict=True)
    )


def _nearest_similarities(matrices: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    rotations = nearest_rotations(matrices)
    return rotations, (np.sum(rotations * matrices, axis=(-2, -1)) / 3).clip(MIN_SCALE)


def _carried(pieces: Sequence[Mesh], carriers: Indices, carrier: int) -> tuple[Mesh, ...]:
    """The triangles that have a carrier. A triangle's three vertices share one."""
    faces = (piece.faces[carriers[piece.rig_vertices[piece.faces[:, 0]]] == carrier] for piece in pieces)
    return tuple(replace(piece, faces=own).compacted() for piece, own in zip(pieces, faces, strict=True) if len(own))
