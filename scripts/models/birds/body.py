"""A bird's body: a surface lofted through its stations, in flight and perched."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import CubicSpline

from flock3d.engine.vectors import smoothstep
from flock3d.geometry.mesh import grid_faces, normalize_last_axis
from scripts.models.birds import atlas
from scripts.models.birds.anatomy import BREAST, EYES, MIDDLE, NAPE, NECK, RUMP_END, STATIONS, VENT, Species
from scripts.models.birds.species import STARLING
from scripts.models.model import Array, Part

# A perched starling from the side, with its neck drawn in. The other species are bent as it is.
PERCHED_OUTLINE = np.array(
    [
        # at each station: z and y of the back, z and y of the underside, and the half width
        (0.146, 0.135, 0.145, 0.113, 0.0095),
        (0.129, 0.145, 0.132, 0.104, 0.0175),
        (0.101, 0.156, 0.123, 0.089, 0.029),
        (0.064, 0.150, 0.118, 0.066, 0.038),
        (0.034, 0.119, 0.114, 0.034, 0.047),
        (-0.002, 0.089, 0.099, -0.007, 0.059),
        (-0.043, 0.056, 0.058, -0.056, 0.066),
        (-0.083, 0.014, 0.001, -0.086, 0.060),
        (-0.116, -0.030, -0.058, -0.099, 0.046),
        (-0.146, -0.072, -0.112, -0.112, 0.029),
        (-0.182, -0.128, -0.179, -0.132, 0.004),
    ]
)
STEP = 1e-3  # for differences, in stations and in radians


@dataclass(frozen=True)
class Loft:
    """Elliptical rings. A place on it is a fractional station, and an angle from the back toward the left, in rad."""

    centers: Array  # (S, 3)
    dorsals: Array  # (S, 3), from the centre to the back
    half_widths: Array  # (S,)

    @cached_property
    def _rings(self) -> CubicSpline:
        """From a station to its centre, and its half axes to the back and to the left, (3, 3)."""
        return CubicSpline(STATIONS, np.stack([self.centers, self.dorsals, np.outer(self.half_widths, (1, 0, 0))], 1))

    def at(self, stations: Array, angles: Array, lifts: ArrayLike = 0.0) -> Array:
        """Points, (..., 3), so far above the surface."""
        center, dorsal, left = np.moveaxis(self._rings(stations), -2, 0)
        radial = dorsal * np.cos(angles)[..., None] + left * np.sin(angles)[..., None]
        points: Array = center + radial + np.asarray(lifts)[..., None] * normalize_last_axis(radial)
        return points

    def tangents(self, stations: Array, angles: Array) -> tuple[Array, Array]:
        """The derivatives by the station, which points aft, and by the angle."""
        here = self.at(stations, angles)
        return (self.at(stations + STEP, angles) - here) / STEP, (self.at(stations, angles + STEP) - here) / STEP

    def normals(self, stations: Array, angles: Array) -> Array:
        return normalize_last_axis(np.cross(*self.tangents(stations, angles)[::-1]))


@cache
def flying_loft(bird: Species) -> Loft:
    z, y, half_width, half_height = np.array(bird.body).T
    return Loft(np.column_stack([0 * z, y, z]), np.outer(half_height, (0, 1, 0)), half_width)


@cache
def perched_loft(bird: Species) -> Loft:
    """Each of the outline's segments and rings is scaled by the ratio of this bird's to the starling's."""
    own, model = np.array(bird.body), np.array(STARLING.body)
    back, underside = (np.insert(PERCHED_OUTLINE[:, columns], 0, 0, axis=1) for columns in ([1, 0], [3, 2]))
    middles = (back + underside) / 2
    segments = np.diff(middles, axis=0) * (np.diff(own[:, 0]) / np.diff(model[:, 0]))[:, None]
    centers = np.vstack([np.zeros(3), segments.cumsum(axis=0)])
    width_ratios, height_ratios = (own[:, 2:] / model[:, 2:]).T
    return Loft(
        centers - centers[MIDDLE] + middles[MIDDLE],
        (back - middles) * height_ratios[:, None],
        PERCHED_OUTLINE[:, 4] * width_ratios,
    )


def body_part(bird: Species, stations: Array, sides: int) -> Part:
    """A tube with its seam along the belly."""
    grid = np.meshgrid(stations, np.linspace(-np.pi, np.pi, sides + 1), indexing="ij")
    return on_body(bird, grid[0].ravel(), grid[1].ravel(), grid_faces(len(stations), sides + 1)[:, ::-1])


def on_body(bird: Species, stations: Array, angles: Array, faces: Array, lifts: ArrayLike = 0.0) -> Part:
    """A part that is textured, shaded and skinned as the body is under it. The `lifts` are those of a perched bird."""
    flying = flying_loft(bird)
    return Part(
        flying.at(stations, angles, np.minimum(lifts, 0.001)),  # the airflow sleeks the plumage
        atlas.BODY.to_atlas(np.column_stack([stations / RUMP_END, 0.5 + angles / (2 * np.pi)])),
        faces,
        spine_weights(stations),
        {"perched": perched_loft(bird).at(stations, angles, lifts)},
        flying.normals(stations, angles),
    )


def spine_weights(stations: Array) -> dict[str, Array]:
    neck = smoothstep(BREAST + 0.3, NAPE + 0.3, stations)
    head = smoothstep(NECK + 0.3, EYES + 0.3, stations)
    tail = smoothstep(VENT - 0.2, RUMP_END - 0.7, stations)
    return {"tail": tail, "body": 1 - neck - tail, "neck": neck - head, "head": head}
