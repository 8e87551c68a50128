"""Props: the meshes that stand in a scene. A file is read once, as an asset, and each `[[meshes]]` places one."""

from dataclasses import dataclass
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
from flock3d.geometry.vectors import UP, Indices, Mask, Vectors, apply_matrix, axis_of, column
from flock3d.scene.settings.place import MeshSettings
from flock3d.scene.world.box import Box
from flock3d.scene.world.colliders import SKIN, Contact

if TYPE_CHECKING:
    from flock3d.geometry.bvh import BVH

PICKING_SAMPLES = 400
MAX_NORMAL_SAMPLES = 50_000
# A mesh is the ground if it is a level sheet that comes near the floor. A higher sheet is a roof.
MIN_LEVEL_FRACTION = 0.25  # its area seen from above, over its whole area
MIN_ONE_SIDEDNESS = 0.8  # the area facing up less that facing down, over their sum; 0 for a closed mesh
MAX_GROUND_HEIGHT = 0.1  # of the box's height
# For the inside test: up, and four directions that line up with no wall.
RAYS = np.array([(0.0131, 1, 0.0217), (1, 0.11, 0.23), (-0.19, 0.07, 1), (-1, 0.13, -0.29), (0.31, 0.09, -1)])


@cache
def bundled_meshes() -> dict[str, Path]:
    return {path.stem: path for path in sorted((bundled_folder("models") / "scenery").glob("*.glb"))}


@dataclass(frozen=True, eq=False)
class MeshAsset:
    """The contents of a mesh file, in the file's own space."""

    pieces: tuple[Mesh, ...]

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
        """(3, 3), rounded so that every processor gets the same bits."""
        rotations = scipy.spatial.transform.Rotation
        upright, _ = rotations.align_vectors([[0, 1, 0]], [axis_of(self.settings.up)])
        exact = rotations.from_euler("xyz", self.settings.rotation, degrees=True) * upright
        matrix: NDArray[Any] = exact.as_matrix().round(12).astype(np.float32).astype(float)
        return matrix

    @cached_property
    def placement(self) -> NDArray[Any]:
        """From the file's space to the world's, (3, 4)."""
        return np.column_stack([self.rotation * self.settings.scale, self.settings.position])

    @cached_property
    def bounds(self) -> Vectors:
        """The low and high corner of an axis-aligned box that holds it, (3, 2) m."""
        low, high = self.asset.bounds[0, :, None], self.asset.bounds[1, :, None]
        corner_bits = np.arange(8) & [[1], [2], [4]]
        corners = self.to_world(np.where(corner_bits, low, high))
        return np.column_stack([corners.min(axis=1), corners.max(axis=1)])

    @cached_property
    def is_ground(self) -> bool:
        normals = self.asset.face_normals
        upward = apply_matrix(self.rotation, normals)[1]
        area_from_above = np.abs(upward).sum()
        is_level = area_from_above > MIN_LEVEL_FRACTION * length(normals).sum()
        is_sheet = abs(upward.sum()) > MIN_ONE_SIDEDNESS * area_from_above
        return bool(is_level and is_sheet and self.bounds[1, 0] < MAX_GROUND_HEIGHT * self.box.size[1, 0])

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
        """A point is inside if rays from it have a nonzero winding number. One may escape, as by a tower's open top."""
        low, high = self.bounds[:, :1], self.bounds[:, 1:]
        is_room = not self.is_ground and (low <= self.box.low).all() and (high >= self.box.high).all()
        if is_room:  # the whole flight is inside it
            return np.zeros(points.shape[1], bool)
        above_low = points > low
        if self.is_ground:
            above_low[1] = True  # the ground reaches down for ever
        is_inside: Mask = np.logical_and.reduce(above_low & (points < high))
        starts = points[:, is_inside]
        ray_lengths = 2 * length(np.maximum(high - starts, starts - low))
        rays = RAYS[:1] if self.is_ground else RAYS
        votes = np.zeros(starts.shape[1], int)
        for ray in rays:
            _, winding = self._count_crossings(starts, starts + ray_lengths * normalize(column(ray)))
            votes += winding != 0
        is_inside[is_inside] = votes >= max(len(rays) - 1, 1)
        return is_inside

    def _to_local(self, points: Vectors) -> Vectors:
        return apply_matrix(self.rotation.T / self.settings.scale, points - self.placement[:, 3:])

    def _count_crossings(self, starts: Vectors, ends: Vectors) -> tuple[Indices, Indices]:
        center = self.asset.center
        return self.asset.bvh.count_crossings(self._to_local(starts) - center, self._to_local(ends) - center)


def load_mesh_asset(name: str) -> MeshAsset:
    """Load a bundled mesh or a file. An unchanged file gives the same object."""
    path = resolve_model(name, bundled_meshes())
    return _read(path, revision_of(path))


@lru_cache(maxsize=50)
def _read(path: Path, _revision: Revision) -> MeshAsset:
    from flock3d.geometry.models.reading import read_model  # the readers are slow to import

    return MeshAsset(read_model(path).levels[0])
