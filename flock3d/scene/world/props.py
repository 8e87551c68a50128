"""Props: the meshes that stand in a scene. A file is read once, as an asset, and each `[[meshes]]` places one."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.core.files.paths import bundled_folder
from flock3d.engine.vectors import length, normalize
from flock3d.geometry.mesh import Mesh, area_normals
from flock3d.geometry.models.files import resolve_model
from flock3d.geometry.models.revisions import Revision, revision_of
from flock3d.geometry.vectors import UP, Indices, Mask, Vectors, apply_matrix, axis_of, box_corners
from flock3d.scene.settings.place import MeshSettings
from flock3d.scene.world.box import Box
from flock3d.scene.world.colliders import SKIN, Contact, Extent

if TYPE_CHECKING:
    from flock3d.geometry.bvh import BVH
    from flock3d.geometry.models.rig import Rig

PICKING_SAMPLES = 400
MAX_NORMAL_SAMPLES = 50_000
# A mesh is the ground if it is a level sheet that comes near the floor. A higher sheet is a roof.
MIN_LEVEL_FRACTION = 0.25  # its area seen from above, over its whole area
MIN_ONE_SIDEDNESS = 0.8  # the area facing up less that facing down, over their sum; 0 for a closed mesh
MAX_GROUND_HEIGHT = 0.1  # of the box's height
# For the inside test: up, and four directions that line up with no wall.
_RAYS = [(0.0131, 1, 0.0217), (1, 0.11, 0.23), (-0.19, 0.07, 1), (-1, 0.13, -0.29), (0.31, 0.09, -1)]
RAYS = normalize(np.array(_RAYS).T)  # (3, 5)


@cache
def bundled_meshes() -> dict[str, Path]:
    return {path.stem: path for path in sorted((bundled_folder("models") / "scenery").glob("*.glb"))}


@dataclass(frozen=True, eq=False)
class MeshAsset:
    """The contents of a mesh file, in the file's own space."""

    pieces: tuple[Mesh, ...]
    rig: "Rig | None" = None  # if the file has an animation

    @cached_property
    def bounds(self) -> NDArray[Any]:
        """The low and high corner of its bounding box, (2, 3)."""
        points = np.vstack([mesh.positions for mesh in self.pieces])
        return np.array([points.min(axis=0), points.max(axis=0)])

    @cached_property
    def center(self) -> Vectors:
        """(3, 1). The BVH is relative to this, since a survey's coordinates are too large for single precision."""
        center: Vectors = self.bounds.mean(axis=0)[:, None]
        return center

    @property
    def centered_pieces(self) -> list[Mesh]:
        return [replace(piece, positions=piece.positions - self.center.T) for piece in self.pieces]

    @property
    def half_size(self) -> NDArray[Any]:
        """Of its bounding box, (3,)."""
        return np.ptp(self.bounds, axis=0) / 2  # type: ignore[no-any-return]

    @cached_property
    def bvh(self) -> "BVH":
        from flock3d.geometry.bvh import BVH

        return BVH.of(self._corners() - self.center.T)

    @cached_property
    def samples(self) -> Vectors:
        """A few points on its surface, by which the window picks it."""
        return self.sample_surface(PICKING_SAMPLES)

    @cached_property
    def face_normals(self) -> Vectors:
        """The normals of its triangles, or of a sample of many, each with a length of twice the area."""
        corners = self.bvh.corners
        return area_normals(corners[:: len(corners) // MAX_NORMAL_SAMPLES + 1].astype(float)).T

    @property
    def geometry(self) -> bytes:
        """All that its distance field depends on."""
        return self.bounds.tobytes() + self._corners().tobytes()

    def sample_surface(self, count: int) -> Vectors:
        """Uniform random points on its surface, the same each time."""
        rng = np.random.default_rng(0)
        corners = self._corners()
        areas = length(area_normals(corners).T) + 1e-300
        chosen = corners[rng.choice(len(areas), count, p=areas / areas.sum())]
        points: Vectors = np.einsum("fc,fcv->vf", rng.dirichlet((1, 1, 1), count), chosen)
        return points

    def nearest(self, points: Vectors, reach: float) -> Contact:
        """The distances are unsigned."""
        offsets = self.bvh.offsets(points - self.center, reach)
        distances = np.minimum(length(offsets), reach)
        has_direction = (distances > 0) & (distances < reach)
        return Contact(distances, np.where(has_direction, offsets / distances.clip(1e-300), UP))

    def _corners(self) -> NDArray[Any]:
        return np.vstack([mesh.corners for mesh in self.pieces])


@dataclass(frozen=True, eq=False)
class Prop:
    """A mesh asset placed in the world. It is a `Collider`."""

    settings: MeshSettings
    asset: MeshAsset
    box: Box

    @cached_property
    def rotation(self) -> NDArray[Any]:
        """(3, 3)"""
        return rotation_matrix(self.settings.rotation, self.settings.up)

    @cached_property
    def placement(self) -> NDArray[Any]:
        return placement_matrix(self.settings)

    @cached_property
    def bounds(self) -> Vectors:
        """The low and high corner of an axis-aligned box that holds it, (3, 2) m."""
        return np.array([self._corners.min(axis=1), self._corners.max(axis=1)]).T

    @cached_property
    def _corners(self) -> Vectors:
        """Of the asset's bounding box, (3, 8) m."""
        return self.to_world(box_corners(*self.asset.bounds).T)

    @cached_property
    def is_ground(self) -> bool:
        is_low = self.bounds[1, 0] < MAX_GROUND_HEIGHT * self.box.size[1, 0]
        return bool(is_low and _is_level_sheet(self.asset, tuple(self.rotation[1])))

    @cached_property
    def extent(self) -> Extent:
        low, high = self.bounds.T.tolist()
        return Extent([low[0], -np.inf, low[2]] if self.is_ground else low, high)

    @cached_property
    def is_room(self) -> bool:
        """Whether it surrounds the box, so that the whole flight is inside it."""
        surrounds_box = (self.bounds[:, :1] <= self.box.low).all() and (self.bounds[:, 1:] >= self.box.high).all()
        return bool(surrounds_box and not self.is_ground)

    def to_world(self, points: Vectors) -> Vectors:
        in_world: Vectors = apply_matrix(self.placement[:, :3], points) + self.placement[:, 3:]
        return in_world

    def nearest(self, points: Vectors, reach: float) -> Contact:
        """The surface is thickened by the skin, since a mesh may have no thickness of its own."""
        local_reach = (reach + SKIN) / self.settings.scale
        local = self.asset.nearest(self._to_local(points), local_reach)
        distances = np.where(local.distances < local_reach, local.distances * self.settings.scale - SKIN, reach)
        return Contact(distances, apply_matrix(self.rotation, local.outward))

    def intersects(self, starts: Vectors, ends: Vectors) -> Mask:
        counts, _ = self._count_crossings(starts, ends)
        return counts.astype(bool)

    def contains(self, points: Vectors) -> Mask:
        return np.zeros(points.shape[1], bool) if self.is_room else self.encloses(points, self.is_ground)

    def touch(self, points: Vectors, margin: float) -> Mask:
        return self.contains(points) | (self.nearest(points, margin).distances < margin)

    def displacement_from(self, other: object) -> float:
        if not isinstance(other, Prop) or other.asset is not self.asset:
            return np.inf
        metres = float(length(self._corners - other._corners).max())
        # All that is below a ground is inside it, so its open sides can pass over a point far from its surface.
        inside_jumps = (metres and (self.is_ground or other.is_ground)) or self.is_room != other.is_room
        return np.inf if inside_jumps else metres

    def may_have_swept(self, points: Vectors, displacement: float) -> Mask:
        if displacement == np.inf:
            return self.touch(points, 0)
        is_close: Mask = self.nearest(points, displacement).distances < displacement
        return is_close

    def encloses(self, points: Vectors, is_ground: bool) -> Mask:
        """A point is inside if rays from it have a nonzero winding number. One may escape, as by a tower's open top."""
        low, high = self.bounds[:, :1], self.bounds[:, 1:]
        above_low = points > low
        if is_ground:
            above_low[1] = True  # the ground reaches down for ever
        is_inside: Mask = np.logical_and.reduce(above_low & (points < high))
        rays = RAYS[:, :1] if is_ground else RAYS
        starts = points[:, None, is_inside]  # (3, 1, N)
        ends = starts + 2 * length(np.maximum(high[:, None] - starts, starts - low[:, None])) * rays[:, :, None]
        _, windings = self._count_crossings(np.broadcast_to(starts, ends.shape).reshape(3, -1), ends.reshape(3, -1))
        votes = np.count_nonzero(windings.reshape(ends.shape[1:]), axis=0)
        is_inside[is_inside] = votes >= max(rays.shape[1] - 1, 1)
        return is_inside

    def _to_local(self, points: Vectors) -> Vectors:
        return apply_matrix(self.rotation.T / self.settings.scale, points - self.placement[:, 3:])

    def _count_crossings(self, starts: Vectors, ends: Vectors) -> tuple[Indices, Indices]:
        center = self.asset.center
        return self.asset.bvh.count_crossings(self._to_local(starts) - center, self._to_local(ends) - center)


def placement_matrix(settings: MeshSettings) -> NDArray[Any]:
    """From the file's space to the world's, (3, 4)."""
    return np.column_stack([rotation_matrix(settings.rotation, settings.up) * settings.scale, settings.position])


@lru_cache(maxsize=100)
def rotation_matrix(degrees: tuple[float, float, float], up: str = "+y") -> NDArray[Any]:
    """Turn an axis up, and then rotate about x, y and z. It is rounded, so that every processor gets the same bits."""
    exact = scipy.spatial.transform.Rotation.from_euler("xyz", degrees, degrees=True) * _upright(up)
    matrix: NDArray[Any] = exact.as_matrix().round(12).astype(np.float32).astype(float)
    return matrix


@cache
def _upright(axis: str) -> Any:
    return scipy.spatial.transform.Rotation.align_vectors([[0, 1, 0]], [axis_of(axis)])[0]


@lru_cache(maxsize=100)
def _is_level_sheet(asset: MeshAsset, up: tuple[float, ...]) -> bool:
    """`up` is in the file's space."""
    normals = asset.face_normals
    upward = apply_matrix(np.array([up]), normals)
    area_from_above = np.abs(upward).sum()
    is_level = area_from_above > MIN_LEVEL_FRACTION * length(normals).sum()
    return bool(is_level and abs(upward.sum()) > MIN_ONE_SIDEDNESS * area_from_above)


def load_mesh_asset(name: str) -> MeshAsset:
    """Load a bundled mesh or a file. An unchanged file gives the same object."""
    path = resolve_model(name, bundled_meshes())
    return _read(path, revision_of(path))


@lru_cache(maxsize=50)
def _read(path: Path, _revision: Revision) -> MeshAsset:
    from flock3d.geometry.models.reading import read_model  # the readers are slow to import

    model = read_model(path)
    return MeshAsset(model.levels[0], model.rig if model.rig and model.rig.animations else None)
