"""Choosing each bird's level of detail (LOD).

LOD 0 is the finest mesh, and a bird too small for the last is a point sprite. The choice goes by the LOD metric,
which is 1 / (the bird's length in pixels), and so grows with distance.
"""

from typing import NamedTuple

import numpy as np

from flock3d.behaviors.rng import trait
from flock3d.engine.vectors import length
from flock3d.geometry.vectors import Indices, Scalars
from flock3d.graphics.quality import Quality
from flock3d.scene.camera.orbit import Camera
from flock3d.sim.birds import Birds

LOD_MIN_PIXELS = (60.0, 6.5)  # a smaller bird gets the next LOD
MESH_MIN_PIXELS = 4.5  # a smaller bird is a sprite


class LodParameters(NamedTuple):
    camera: Camera
    image_height: int  # pixels
    quality: Quality
    triangles: list[int]  # of one bird, by LOD
    longest_side: float  # of a bird as it is drawn, wingspans

    @property
    def limits(self) -> list[float]:
        """By LOD, the metric from which a bird is too small for it."""
        sprite_limit = 1 / MESH_MIN_PIXELS
        thresholds = LOD_MIN_PIXELS[: len(self.triangles) - 1]
        return [*(min(self.quality.lod_bias / pixels, sprite_limit) for pixels in thresholds), sprite_limit]

    @property
    def capacities(self) -> list[int]:
        """By LOD, how many birds fit its share of the triangle budget. The farthest overflow into the next."""
        budget = self.quality.triangle_budget // len(self.triangles)
        return [max(budget // triangles, 1) for triangles in self.triangles]

    @property
    def metric_scale(self) -> float:
        """Converts a distance in wingspans to the metric."""
        return 2 * self.camera.tan_half_fov / self.image_height / self.longest_side


def lod_jitter(birds: Birds) -> Scalars:
    """A factor on each bird's metric, (N,), so that a flock does not switch LOD all at once."""
    factors: Scalars = 0.85 + 0.3 * trait(birds.ids, 1)
    return factors


def sort_by_lod(birds: Birds, spans: Scalars, parameters: LodParameters) -> tuple[Indices, Indices]:
    """The order of the birds by LOD, (N,), and how many have each LOD, with the sprites last."""
    eye = parameters.camera.eye.astype(np.float32)[:, None]
    metric = length(birds.positions.T - eye) / spans
    metric *= parameters.metric_scale * lod_jitter(birds)
    lods = np.zeros(len(birds), np.uint8)
    assigned = 0
    for limit, capacity in zip(parameters.limits, parameters.capacities, strict=True):
        max_assigned = assigned + capacity
        if np.count_nonzero(metric < limit) > max_assigned:
            limit = np.partition(metric, max_assigned)[max_assigned]
        lods += metric >= limit
        assigned = int(np.count_nonzero(metric < limit))
    return np.argsort(lods, kind="stable"), np.bincount(lods, minlength=len(parameters.triangles) + 1)
