"""The meshes that stand in a scene: each file is read once, and placed by any number of `[[meshes]]`."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.core.files import bundled
from flock3d.geometry.mesh import Mesh, crossed
from flock3d.geometry.models import model_file
from flock3d.geometry.models.revisions import Revision, revision_of
from flock3d.geometry.vectors import UP, Mask, Vectors, axis_of, column, length, normalize, turned
from flock3d.scene.settings.place import MeshSettings
from flock3d.scene.world.box import Box
from flock3d.scene.world.colliders import SKIN, Contact

if TYPE_CHECKING:
    from flock3d.geometry.bvh import Triangles

SAMPLES = 400
ONE_SIDED = 0.8  # of the area that it shows from above; with more facing one way, it is a sheet
LOW_DOWN = 0.1  # of the box's height; a sheet that comes this low is the ground, and any other a roof
# Up, and four ways that line up with no wall.
RAYS = np.array([(0.0131, 1, 0.0217), (1, 0.11, 0.23), (-0.19, 0.07, 1), (-1, 0.13, -0.29), (0.31, 0.09, -1)])


@cache
def bundled_meshes() -> dict[str, Path]:
    return {path.stem: path for path in sorted((bundled("models") / "scenery").glob("*.glb"))}


@dataclass(frozen=True, eq=False)
class Shape:
    """What a file holds, in its own space. It is a collider there, but for burying, which needs the way up."""

    pieces: tuple[Mesh, ...]

    @cached_property
    def bounds(self) -> NDArray[Any]:
        """(2, 3), low and high."""
        points = np.vstack([piece.positions for piece in self.pieces])
        return np.array([points.min(axis=0), points.max(axis=0)])

    @cached_property
    def middle(self) -> Vectors:
        """Its triangles are kept relative to this, since a survey's coordinates are too large for single precision."""
        middle: Vectors = self.bounds.mean(axis=0)[:, None]
        return middle

    @cached_property
    def triangles(self) -> "Triangles":
        from flock3d.geometry.bvh import Triangles  # numba is slow to import

        return Triangles.of(np.vstack([piece.positions[piece.faces] for piece in self.pieces]) - self.middle.T)

    @cached_property
    def samples(self) -> Vectors:
        return self.spread(SAMPLES)

    def spread(self, count: int) -> Vectors:
        """Points spread over its surface."""
        random, corners = np.random.default_rng(0), np.vstack([piece.positions[piece.faces] for piece in self.pieces])
        areas = length(crossed(corners).T) + 1e-300
        chosen = corners[random.choice(len(areas), count, p=areas / areas.sum())]
        points: Vectors = np.einsum("fc,fcv->vf", random.dirichlet((1, 1, 1), count), chosen)
        return points

    @cached_property
    def facings(self) -> Vectors:
        """The normals of some thousands of its triangles, each as long as twice its area."""
        corners = self.triangles.corners
        return crossed(corners[:: len(corners) // 50_000 + 1].astype(float)).T

    def nearest(self, points: Vectors, reach: float) -> Contact:
        offsets = self.triangles.offsets(points - self.middle, reach)
        gaps = np.minimum(length(offsets), reach)
        return Contact(gaps, np.where((gaps > 0) & (gaps < reach), offsets / gaps.clip(1e-300), UP))


@dataclass(frozen=True, eq=False)
class Prop:
    """A mesh in its place."""

    settings: MeshSettings
    shape: Shape
    box: Box

    @cached_property
    def turn(self) -> NDArray[Any]:
        """(3, 3). It is rounded, so that every processor has the same bits."""
        upright = scipy.spatial.transform.Rotation.align_vectors([[0, 1, 0]], [axis_of(self.settings.up)])[0]
        rotation = scipy.spatial.transform.Rotation.from_euler("xyz", self.settings.rotation, degrees=True) * upright
        turn: NDArray[Any] = rotation.as_matrix().round(12).astype(np.float32).astype(float)
        return turn

    @cached_property
    def placement(self) -> NDArray[Any]:
        """(3, 4), from the file's space to the world's."""
        return np.column_stack([self.turn * self.settings.scale, self.settings.position])

    @cached_property
    def bounds(self) -> Vectors:
        """(3, 2) m, low and high, of a box that holds it."""
        corners = self.to_world(np.where(np.arange(8) & [[1], [2], [4]], *self.shape.bounds[:, :, None]))
        return np.column_stack([corners.min(axis=1), corners.max(axis=1)])

    @cached_property
    def is_ground(self) -> bool:
        rises = turned(self.turn, self.shape.facings)[1]
        is_sheet = abs(rises.sum()) > ONE_SIDED * np.abs(rises).sum() > 0.2 * length(self.shape.facings).sum()
        return bool(is_sheet and self.bounds[1, 0] < LOW_DOWN * self.box.size[1, 0])

    def to_world(self, points: Vectors) -> Vectors:
        placed: Vectors = turned(self.placement[:, :3], points) + self.placement[:, 3:]
        return placed

    def nearest(self, points: Vectors, reach: float) -> Contact:
        """A mesh may have no thickness, so it is given some."""
        found = self.shape.nearest(self._own(points), (reach + SKIN) / self.settings.scale)
        is_near = found.gaps < (reach + SKIN) / self.settings.scale
        return Contact(
            np.where(is_near, found.gaps * self.settings.scale - SKIN, reach), turned(self.turn, found.outward)
        )

    def crossed(self, starts: Vectors, ends: Vectors) -> Mask:
        return self._pierced(starts, ends)[0].astype(bool)

    def buries(self, points: Vectors) -> Mask:
        """A ray from inside leaves more often than it enters. One way may be open, such as a tower's top."""
        low, high = self.bounds[:, :1], self.bounds[:, 1:]
        buried: Mask = np.logical_and.reduce((points < high) & ((points > low) | (UP > 0) & self.is_ground))
        if not self.is_ground and (low <= self.box.low).all() and (high >= self.box.high).all():
            buried[:] = False  # it is a room, and the flight is inside it
        inside, rays = points[:, buried], RAYS[:1] if self.is_ground else RAYS
        far = 2 * length(np.maximum(high - inside, inside - low))
        leaves = sum(self._pierced(inside, inside + far * normalize(column(ray)))[1] != 0 for ray in rays)
        buried[buried] = leaves >= max(len(rays) - 1, 1)
        return buried

    def _own(self, points: Vectors) -> Vectors:
        return turned(self.turn.T / self.settings.scale, points - self.placement[:, 3:])

    def _pierced(self, starts: Vectors, ends: Vectors) -> tuple[NDArray[Any], NDArray[Any]]:
        return self.shape.triangles.pierced(*(self._own(each) - self.shape.middle for each in (starts, ends)))


def shape_of(name: str) -> Shape:
    path = model_file(name, bundled_meshes())
    return _read(path, revision_of(path))


@lru_cache(maxsize=50)
def _read(path: Path, _revision: Revision) -> Shape:
    from flock3d.geometry.models.reading import read_model  # the readers are slow to import

    return Shape(read_model(path).levels[0])
