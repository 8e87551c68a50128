"""The wood of a tree as it is drawn: curved, tapering limbs around the straight segments that birds perch on."""

from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.vectors import cross, dot, left_of, length, normalize
from flock3d.geometry.scenery import Surface, ring_surface
from flock3d.geometry.vectors import UP, Indices, Rows, Scalars

STATIONS = 9  # along a limb's path
SMOOTH_STATIONS = 25
THICK_RADIUS = 0.04  # m; a thicker limb is tessellated more finely
FORK_BLEND = 0.6  # how far a limb sets out in its parent's direction
GNARL = 0.02  # of a limb's length
KINK = 0.014  # the same, at each station, where a bud once took over from the leader
TRUNK_KINK_SHARE = 0.3  # its years of growth have smoothed them over
SLENDERNESS = 0.46  # a limb is drawn thinner by this power of its radius over the trunk's
COLLAR = 0.8  # of the step in radius from a parent to its limb
FORK_SWELL = 0.22  # of a trunk's radius
TRUNK_CAP = 2.8  # radii; it runs up between the boughs, where a round one would look like a graft
PINNING_ROUNDS = 4
FLUTING = 0.07  # of a thick limb's radius, for each of its ridges' wavenumbers
RIDGE_DRIFT = 3.0  # rad, by which a ridge winds along a limb


class Tessellation(NamedTuple):
    stride: int  # one station in so many has a ring
    sides: int


# Each pair is for thick limbs, then for thin ones.
FINE_LIMBS = (Tessellation(1, 12), Tessellation(1, 5))
COARSE_LIMBS = (Tessellation(2, 5), Tessellation(8, 3))


class Limbs(NamedTuple):
    paths: NDArray[np.float64]  # (M, STATIONS, 3) m
    radii: NDArray[np.float64]  # (M, STATIONS) m

    def at(self, limbs: Indices, along: Scalars) -> Rows:
        """Points on some limbs' paths, from 0 at the start to 1 at the end."""
        stations = np.minimum(along * (STATIONS - 1), STATIONS - 1 - 1e-9)
        before = stations.astype(int)
        first, second = self.paths[limbs, before], self.paths[limbs, before + 1]
        points: Rows = first + (stations - before)[:, None] * (second - first)
        return points

    def smoothed(self) -> "Limbs":
        """With more stations, on splines through these, so that a kink is round when it is seen from close by."""
        stations = np.arange(STATIONS)
        finer = np.linspace(0, STATIONS - 1, SMOOTH_STATIONS)
        return Limbs(*(scipy.interpolate.PchipInterpolator(stations, values, axis=1)(finer) for values in self))


def straight_limbs(starts: Rows, ends: Rows, radii: Scalars, end_radii: Scalars) -> Limbs:
    return Limbs(
        np.linspace(starts, ends, STATIONS, axis=1, dtype=float), np.linspace(radii, end_radii, STATIONS, axis=1)
    )


def curved_limbs(straight: Limbs, perch_limbs: Indices, perches: Rows) -> Limbs:
    """A tree's limbs, the first being its trunk. Each passes through its ends, and under the perches on it."""
    rng = np.random.default_rng(len(straight.paths))
    starts, ends = straight.paths[:, 0], straight.paths[:, -1]
    lengths = length((ends - starts).T)[:, None]
    chords = (ends - starts) / lengths
    parents = scipy.spatial.KDTree(ends).query(starts)[1]

    # Cubic Hermite curves: a limb leaves along its parent, and ends turning toward the light.
    end_tangents = normalize((chords + 0.3 * UP.T + 0.2 * rng.normal(size=chords.shape)).T).T
    start_tangents = normalize((chords + FORK_BLEND * (end_tangents[parents] - chords)).T).T
    start_tangents[0] = chords[0]
    t = np.linspace(0, 1, STATIONS)[:, None, None]
    bends = t * (1 - t) ** 2 * (start_tangents - chords) - t**2 * (1 - t) * (end_tangents - chords)
    gnarls = sum(
        np.sin(np.pi * t) * np.sin(waves * np.pi * t) * rng.normal(size=chords.shape) / waves for waves in (1, 2, 4)
    )
    kinks = np.sqrt(4 * t * (1 - t)) * rng.normal(size=bends.shape)
    kinks[:, 0] *= TRUNK_KINK_SHARE
    offsets = (lengths * (bends + GNARL * gnarls + KINK * kinks)).swapaxes(0, 1)

    radii = straight.radii * (straight.radii / straight.radii[0, -1]).clip(max=1) ** SLENDERNESS
    # A limb thickens into its fork, and so grows out of its parent in place of being stuck on it.
    collars = COLLAR * (radii[parents, -1:] - radii[:, :1]).clip(0)
    radii[1:] += (collars * np.linspace(1, 0, STATIONS) ** 4)[1:]
    is_tip = ~np.isin(np.arange(len(starts)), parents[1:])
    radii[is_tip] *= 1 - 0.75 * np.linspace(0, 1, STATIONS) ** 2
    for limb in np.unique(perch_limbs):
        level_span = (ends - starts)[limb, ::2]  # a perch is straight above its limb's axis
        pins = (perches[perch_limbs == limb, ::2] - starts[limb, ::2]) @ level_span / (level_span @ level_span)
        # Being thinner, it is lifted until its top is where the birds' feet are.
        lifts = (straight.radii - radii)[limb] / np.sqrt(1 - chords[limb, 1] ** 2)
        offsets[limb] = _pinned(offsets[limb], np.sort(pins), np.outer(lifts, UP))
    return Limbs(straight.paths + offsets, radii)


def limb_mesh(limbs: Limbs, color: ArrayLike, is_fine: bool) -> Surface:
    """Each limb ends in a rounded cap that hides the fork. A trunk flares at the ground, and swells at its fork."""
    paths, radii = limbs
    heights = paths[..., 1] - paths[:, :1, 1]
    is_rooted = (paths[:, :1, 1] <= 0) & (radii[:, -1:] < radii[:, :1])
    flare = 0.75 * np.exp(-heights.clip(0) / (1.3 * radii[:, :1]))
    radii = radii * (1 + is_rooted * (flare + FORK_SWELL * np.linspace(0, 1, radii.shape[1]) ** 2))
    is_thick = radii[:, 0] > THICK_RADIUS
    parts = []
    for chosen, (stride, sides) in zip((is_thick, ~is_thick), FINE_LIMBS if is_fine else COARSE_LIMBS, strict=True):
        points, widths = paths[chosen, ::stride], radii[chosen, ::stride]
        if is_fine:
            beyond = normalize((points[:, -1] - points[:, -2]).T, UP).T * widths[:, -1:]
            beyond *= np.where(is_rooted[chosen], TRUNK_CAP, 1)
            points = np.hstack([points, points[:, -1:] + beyond[:, None] * [[0.6], [1.0]]])
            widths = np.hstack([widths, widths[:, -1:] * (0.8, 0.0)])
        is_gnarled = is_fine & is_thick & (radii[:, -1] < radii[:, 0])  # a pole does not taper
        parts.append(tubes(points, widths, sides, color, FLUTING * is_gnarled[chosen]))
    return Surface.join(parts)


def tubes(
    paths: NDArray[np.float64], radii: NDArray[np.float64], sides: int, color: ArrayLike, fluting: ArrayLike = 0.0
) -> Surface:
    """M tubes along paths of R points, (M, R, 3), with radii (M, R). `fluting`, (M,), gives them winding ridges."""
    centers = np.moveaxis(paths, -1, 0)
    tangents = normalize(np.gradient(centers, axis=2), UP[..., None])
    # One reference for a whole tube keeps it from twisting.
    reference = left_of(normalize(centers[..., -1] - centers[..., 0], UP))[..., None]
    left = normalize(reference - dot(reference, tangents) * tangents, reference)
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    normals = left[..., None] * np.cos(angles) + cross(left, tangents)[..., None] * np.sin(angles)
    around = cross(left, tangents)[..., None] * np.cos(angles) - left[..., None] * np.sin(angles)
    relief, slopes = np.reshape(fluting, (-1, 1, 1)) * _ridges(radii.shape, angles)
    relief[:, 0] = relief[:, 0].clip(max=0)  # the open end has to stay inside its parent
    positions = centers[..., None] + normals * radii[..., None] * (1 + relief)
    normals = (normals - slopes * around) / np.hypot(slopes, 1)

    distances = length(np.diff(centers, axis=2, prepend=centers[..., :1])).cumsum(axis=1)
    return ring_surface(positions, normals, distances / radii[:, :1], color)


def _ridges(shape: tuple[int, ...], angles: Scalars) -> NDArray[np.float64]:
    """A relief of unit waves round some rings, and its derivative by the angle, (2, *shape, len(angles))."""
    wavenumbers = np.array([1, 2, 3, 4]).reshape(-1, 1, 1, 1)
    drift_per_ring = RIDGE_DRIFT / np.sqrt(shape[1])
    drifts = np.random.default_rng(0).normal(0, drift_per_ring, (len(wavenumbers), *shape, 1)).cumsum(axis=2)
    phases = wavenumbers * angles + drifts
    return np.array([np.sin(phases).sum(axis=0), (wavenumbers * np.cos(phases)).sum(axis=0)])


def _pinned(offsets: Rows, pins: Scalars, wanted: Rows) -> Rows:
    """Offsets at the stations, corrected until they are as wanted at some places between them. The ends stay."""
    stations = np.linspace(0, 1, STATIONS)
    knots = np.concatenate([[0], pins, [1]])
    to_knots, to_stations = (
        np.column_stack([np.interp(new, old, unit) for unit in np.eye(len(old))])
        for new, old in ((knots, stations), (stations, knots))
    )
    correction = to_stations[:, 1:-1] @ to_knots[1:-1]
    for _ in range(PINNING_ROUNDS):
        offsets = offsets + correction @ (wanted - offsets)
    return offsets
