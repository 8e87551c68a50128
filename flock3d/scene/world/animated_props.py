"""Animated props: the moving parts of a mesh whose file has an animation. Its still parts are an ordinary `Prop`."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.geometry.mesh import Mesh, convex_hull, plain_mesh, transform_mesh
from flock3d.geometry.models.poses import Poses
from flock3d.geometry.vectors import Rows, Scalars, box_corners
from flock3d.scene.settings.place import MeshSettings
from flock3d.scene.world.box import Box
from flock3d.scene.world.props import MeshAsset, Prop, placement_matrix, rotation_matrix

if TYPE_CHECKING:
    from flock3d.geometry.models.moving_parts import MovingParts

MAX_RIGID_PARTS = 256  # of one file
MAX_PART_SPEED = 200.0  # m/s; a part that moves faster has been cut to another place, and sweeps nothing on the way
REACH_SAMPLES = 120


@dataclass(frozen=True, eq=False)
class AnimatedAsset:
    """A file's parts as assets. All times are in seconds since its first frame, and all poses in its space."""

    parts: "MovingParts"

    @property
    def moves(self) -> bool:
        """An animation may only pose the meshes, or move a camera."""
        return bool(self.parts.rigid or self.parts.deforming)

    @cached_property
    def still(self) -> MeshAsset | None:
        return MeshAsset(self.parts.still) if self.parts.still else None

    @cached_property
    def rigid(self) -> tuple[MeshAsset, ...]:
        return tuple(MeshAsset(part.pieces) for part in self.parts.rigid)

    @property
    def names(self) -> list[str]:
        """Of the rigid parts' nodes."""
        names = self.parts.playback.rig.node_names
        return [names[part.node] or "part" for part in self.parts.rigid]

    @cached_property
    def colliders(self) -> tuple[MeshAsset, ...]:
        """The rigid parts, and then the proxies of what deforms."""
        return self.rigid + tuple(MeshAsset((proxy.hull,)) for proxy in self.parts.proxies)

    @cached_property
    def sample_times(self) -> Scalars:
        return self.parts.playback.sample_times(REACH_SAMPLES)

    @cached_property
    def max_scale(self) -> float:
        return float(self.rigid_poses(self.sample_times).scales.max(initial=1))

    def rigid_poses(self, times: Scalars) -> Poses:
        return self.parts.rigid_poses(_centers(self.rigid), times)

    def collider_poses(self, times: Scalars) -> Poses:
        proxies = self.parts.proxy_poses(_centers(self.colliders[len(self.rigid) :]), times)
        return Poses.join([self.rigid_poses(times), proxies])

    def bounding_boxes(self, time: float) -> MeshAsset:
        """Of its moving parts, which is far quicker than posing their vertices."""
        (matrices,) = self.collider_poses(np.array([time])).matrices()
        corners = box_corners(-np.ones(3), np.ones(3))
        cube = plain_mesh(corners, corners, convex_hull(corners))
        to_cubes = (np.diag([*part.half_size, 1]) for part in self.colliders)
        return MeshAsset(tuple(transform_mesh(cube, (a @ b)[:3]) for a, b in zip(matrices, to_cubes, strict=True)))


@dataclass(frozen=True)
class AnimatedProp:
    """An animated asset placed in the world. Its methods take the scene's time, s."""

    settings: MeshSettings
    asset: AnimatedAsset
    starts_at: float  # s

    @property
    def concerns_birds(self) -> bool:
        return bool(self.settings.avoid or self.settings.startle)

    @property
    def deforms(self) -> bool:
        return bool(self.asset.parts.deforming)

    def playhead(self, time: float) -> float:
        """The time in the animation, s, which stands still before and after it."""
        return float(np.clip(time - self.starts_at, 0, self.asset.sample_times[-1]))

    def rigid_poses(self, times: Scalars) -> Poses:
        return self._in_world(self.asset.rigid_poses(times - self.starts_at))

    def collider_poses(self, times: Scalars) -> Poses:
        """They are rounded, so that every processor gets the same bits."""
        poses = self._in_world(self.asset.collider_poses(times - self.starts_at))
        return Poses(*(each.round(9).astype(np.float32).astype(float) for each in poses))

    def deformed(self, time: float) -> tuple[Mesh, ...]:
        """The pieces that are not rigid, in the world."""
        placement = placement_matrix(self.settings)
        return tuple(transform_mesh(piece, placement) for piece in self.asset.parts.deformed(self.playhead(time)))

    def frozen(self, time: float, box: Box) -> Prop:
        """A prop that stands where this one is at a time, with its proxies, for placing birds outside them."""
        return Prop(self.settings, _frozen_asset(self.asset, self.playhead(time)), box)

    @cached_property
    def bounds(self) -> Rows:
        """The low and high corner of a box that holds all its motion, (2, 3) m."""
        asset = self.asset
        poses = self._in_world(asset.collider_poses(asset.sample_times))
        low, high = poses.bounds(np.array([each.half_size for each in asset.colliders]))
        return np.array([low.min(axis=(0, 1)), high.max(axis=(0, 1))])

    def _in_world(self, poses: Poses) -> Poses:
        settings = self.settings
        return poses.placed(rotation_matrix(settings.rotation, settings.up), settings.scale, settings.position)


def animated_asset(settings: MeshSettings, asset: MeshAsset) -> AnimatedAsset | None:
    """None if the mesh is to stand as its file was saved."""
    if not (settings.animate and (settings.clips or asset.rig)):
        return None
    try:
        animated = _split(asset, settings.clips)
        if settings.perches and not animated.still:
            raise Flock3DError("all of it moves, and a perch must stand still; set perches = 0")
    except Flock3DError as error:
        raise Flock3DError(f"cannot animate the mesh {settings.path}: {error}, or set animate = false") from error
    return animated


@lru_cache(maxsize=50)
def _split(asset: MeshAsset, clips: tuple[str, ...]) -> AnimatedAsset:
    from flock3d.geometry.models.moving_parts import MovingParts  # the readers are slow to import
    from flock3d.geometry.models.playback import Playback

    if not asset.rig:
        raise Flock3DError("it has no clips; delete the key clip")
    return AnimatedAsset(MovingParts.of(asset.pieces, Playback.of(asset.rig, clips), MAX_RIGID_PARTS))


@lru_cache(maxsize=8)
def _frozen_asset(asset: AnimatedAsset, time: float) -> MeshAsset:
    (matrices,) = asset.collider_poses(np.array([time])).matrices()
    pieces = [
        transform_mesh(piece, matrix[:3])
        for part, matrix in zip(asset.colliders, matrices, strict=True)
        for piece in part.centered_pieces
    ]
    rounded = (replace(each, positions=each.positions.round(6)) for each in (*pieces, *asset.parts.deformed(time)))
    return MeshAsset(tuple(rounded))


def _centers(assets: tuple[MeshAsset, ...]) -> Rows:
    return np.reshape([each.center for each in assets], (-1, 3))
