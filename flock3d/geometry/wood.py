"""The mesh of limbs. A limb and the leaders that carry it on are one stem, which is one tube with no joint in it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.vectors import cross, dot, left_of, length, normalize, reject, smoothstep
from flock3d.geometry.limbs import NONE, Limbs
from flock3d.geometry.scenery import BARK_REPEAT, Detail, Surface, ring_surface
from flock3d.geometry.vectors import UP, Indices, Mask, Scalars, Vectors

# Shares of the thickest radius. They divide limbs and stems by their radius at the start.
RADIUS_CLASSES = (0.024, 0.06, 0.135, 0.36)
SIDES = {Detail.FAR: (3, 3, 3, 4, 6), Detail.NEAR: (3, 4, 6, 8, 14), Detail.LAVISH: (3, 6, 9, 12, 24)}  # by class
RINGS = {Detail.FAR: (1, 2, 2, 3, 4), Detail.NEAR: (4, 8, 8, 8, 8), Detail.LAVISH: (8, 16, 32, 40, 40)}  # of a limb
SMOOTHING_ROUNDS = 2
R3_STEPS = (0.819173, 0.671044, 0.549700)  # of a quasirandom sequence in three dimensions
FORK_CANDIDATES = 24  # rings, nearest to a stem's start
FILLET_REACH = 12  # rings, on each side of a fork
# The rest are in radii.
ROOT_FLARE, ROOT_FLARE_HEIGHT = 1.25, 1.7
RIDGES = ((0, 0.7), (1, 0.9), (1, -0.37), (2, 0.23), (2, -0.8), (3, 0.5), (5, -0.3))  # wavenumbers, round and along
RIDGE_HEIGHT = 0.04
KNOT_SPACING, KNOT_HEIGHT, KNOT_WIDTH = 6.0, 0.42, 0.6
FILLET_HEIGHT, FILLET_WIDTH = 0.4, 0.75


class _Rings(NamedTuple):
    """Those of all stems, one after another."""

    centers: Vectors  # (3, R) m
    radii: Scalars  # (R,) m
    stems: Indices  # (R,) rising

    @property
    def firsts(self) -> Indices:
        return np.flatnonzero(np.diff(self.stems, prepend=NONE))

    @property
    def neighbors(self) -> tuple[Indices, Indices]:
        """The ring before each and the ring after it. At a stem's end that is itself."""
        rings = np.arange(len(self.radii))
        return rings - (np.diff(self.stems, prepend=NONE) == 0), rings + (np.diff(self.stems, append=NONE) == 0)


def wood_mesh(limbs: Limbs, color: ArrayLike, detail: Detail, is_gnarled: bool = True) -> Surface:
    """Wood that `is_gnarled` has root flares, ridges and knots, and fillets in its forks."""
    if not len(limbs.paths):
        return Surface.join([])
    detail = Detail.NEAR if detail == Detail.EXPORTED else detail
    rings = _rings(limbs, np.array(RINGS[detail]))
    if detail == Detail.LAVISH:
        rings = _smoothed(rings)
    is_fine = is_gnarled and detail == Detail.LAVISH
    forks = _forks(rings) if is_fine else None
    sides = np.array(SIDES[detail])[_classes(rings.radii[rings.firsts])][rings.stems]
    parts = []
    for count in np.unique(sides):
        chosen = np.flatnonzero(sides == count)
        some = _Rings(rings.centers[:, chosen], rings.radii[chosen], rings.stems[chosen])
        positions, normals, along = _tubes(some, count, is_gnarled, is_fine)
        if forks is not None:
            _blend_forks(positions, normals, rings, chosen, forks)
        parts.append(_surface(some, positions, normals, along, color, is_capped=detail > Detail.FAR))
    return Surface.join(parts)


def twig_tubes(paths: NDArray[np.float64], radii: NDArray[np.float64], color: ArrayLike) -> Surface:
    """M three-sided tubes along paths of R points, (M, R, 3), with radii (M, R)."""
    rings = _Rings(paths.reshape(-1, 3).T, radii.ravel(), np.arange(len(paths)).repeat(paths.shape[1]))
    return _surface(rings, *_tubes(rings, 3, is_flared=False, has_relief=False), color, is_capped=False)


def _classes(radii: Scalars) -> Indices:
    classes: Indices = np.digitize(radii / radii.max(), RADIUS_CLASSES)
    return classes


def _rings(limbs: Limbs, counts_by_class: Indices) -> _Rings:
    bases = np.arange(len(limbs.paths))  # the first limb of each one's stem
    for limb in np.flatnonzero(limbs.predecessors != NONE):
        bases[limb] = bases[limbs.predecessors[limb]]
    order = np.argsort(bases, kind="stable")
    counts = counts_by_class[_classes(limbs.radii[order, 0])]
    counts = np.minimum(counts, np.ceil(2 * limbs.lengths / limbs.radii[:, 0]).astype(int)[order]).clip(1)
    is_last = np.diff(bases[order], append=NONE) != 0
    totals = counts + is_last
    owners = order.repeat(totals)
    along = (np.arange(totals.sum()) - (totals.cumsum() - totals).repeat(totals)) / counts.repeat(totals)
    stems = np.unique(bases[owners], return_inverse=True)[1]
    return _Rings(limbs.at(owners, along).T, limbs.radii_at(owners, along), stems)


def _smoothed(rings: _Rings) -> _Rings:
    """An elbow is rounded over a few rings. A stem's ends stay."""
    before, after = rings.neighbors
    weights = (after - before == 2) / 4
    values = np.vstack([rings.centers, rings.radii])
    for _ in range(SMOOTHING_ROUNDS):
        values += weights * (values[:, before] + values[:, after] - 2 * values)
    return _Rings(values[:3], values[3], rings.stems)


def _tubes(rings: _Rings, sides: int, is_flared: bool, has_relief: bool) -> tuple[Vectors, Vectors, Scalars]:
    """Positions and normals, (3, R, sides + 1), and each ring's distance along its stem in radii, (R,)."""
    centers, radii, _ = rings
    before, after = rings.neighbors
    sizes = np.diff(rings.firsts, append=len(radii))
    firsts, lasts = rings.firsts.repeat(sizes), (rings.firsts + sizes - 1).repeat(sizes)
    tangents = normalize(centers[:, after] - centers[:, before], UP)
    # One reference for a whole stem keeps it from twisting.
    reference = left_of(normalize(centers[:, lasts] - centers[:, firsts], UP))
    left = normalize(reject(reference, tangents), reference)
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    radial = left[..., None] * np.cos(angles) + cross(left, tangents)[..., None] * np.sin(angles)
    along = (length(centers - centers[:, before]) / radii).cumsum()
    along += 17.3 * rings.stems % BARK_REPEAT - along[firsts]  # each starts elsewhere in the bark's pattern

    scales = np.ones(radial.shape[1:])
    if is_flared:
        is_rooted = centers[1, firsts] <= radii[firsts]
        buttresses = 0.6 + 0.25 * np.cos(5 * angles) + 0.2 * np.sin(3 * angles)
        flares = is_rooted * ROOT_FLARE * np.exp(-centers[1].clip(0) / (ROOT_FLARE_HEIGHT * radii))
        scales += np.outer(flares, buttresses)
    if not has_relief:
        return centers[..., None] + radial * radii[:, None] * scales, radial, along
    scales += _relief(along, angles, rings.stems) * smoothstep(1, 0.55, radial[1])  # none on top, where birds stand
    positions = centers[..., None] + radial * radii[:, None] * scales
    columns = np.arange(sides + 1)
    around = positions[..., (columns + 1) % sides] - positions[..., (columns - 1) % sides]
    normals = cross(positions[:, after] - positions[:, before], around) / radii[:, None] ** 2
    return positions, normalize(normals, radial), along


def _relief(along: Scalars, angles: Scalars, stems: Indices) -> NDArray[np.float64]:
    """Winding ridges, and knots, (R, len(angles)) radii."""
    along = along[:, None]
    ridges = sum(
        np.sin(around * angles + lengthwise * along + 2.4 * around * stems[:, None]) for around, lengthwise in RIDGES
    )
    knots, phases = np.divmod(along, KNOT_SPACING)
    ids = knots.astype(int) + 1009 * stems[:, None]
    place, turn, size = (ids * step % 1 for step in R3_STEPS)
    from_knot = phases - KNOT_SPACING * (0.25 + 0.5 * place)
    round_from_knot = 2 * np.sin((angles - 2 * np.pi * turn) / 2)
    bumps = size**2 * np.exp(-(from_knot**2 + round_from_knot**2) / KNOT_WIDTH**2)
    relief: NDArray[np.float64] = RIDGE_HEIGHT * ridges + KNOT_HEIGHT * bumps
    return relief


def _forks(rings: _Rings) -> Indices:
    """For each stem, the ring of an earlier stem that its start lies in, or NONE."""
    firsts = rings.firsts
    centers = rings.centers.T
    distances, nearby = scipy.spatial.KDTree(centers).query(centers[firsts], min(FORK_CANDIDATES, len(centers)))
    depths = np.where(nearby < firsts[:, None], 2 * rings.radii[nearby] - distances, 0)
    forks: Indices = np.where(depths.max(axis=1) > 0, nearby[np.arange(len(firsts)), depths.argmax(axis=1)], NONE)
    return forks


def _blend_forks(positions: Vectors, normals: Vectors, rings: _Rings, chosen: Indices, forks: Indices) -> None:
    """Swell the chosen rings where they leave their parent, and turn their normals toward its own. Both in place."""
    fork_rings = forks[rings.stems[chosen]]
    from_fork = length(rings.centers[:, chosen] - rings.centers[:, fork_rings]) / rings.radii[fork_rings]
    is_near: Mask = (fork_rings != NONE) & (from_fork < 7)
    fork_rings = fork_rings[is_near, None]
    candidates = (fork_rings + np.arange(-FILLET_REACH, FILLET_REACH + 1)).clip(0, len(rings.radii) - 1)
    candidates = np.where(rings.stems[candidates] == rings.stems[fork_rings], candidates, fork_rings)
    points = positions[:, is_near]
    closest = length(points[..., None] - rings.centers[:, candidates][:, :, None]).argmin(axis=-1)
    nearest = np.take_along_axis(candidates, closest, axis=1)
    before, after = rings.neighbors
    parent_tangents = normalize(rings.centers[:, after[nearest]] - rings.centers[:, before[nearest]])
    outward = reject(points - rings.centers[:, nearest], parent_tangents)
    own_radii = rings.radii[chosen[is_near], None]
    closeness = np.exp(-(length(outward) - rings.radii[nearest]).clip(0) / (FILLET_WIDTH * own_radii))
    closeness *= smoothstep(7, 4, from_fork[is_near, None])
    outward = normalize(outward)
    # A flank that already faces as the parent does needs no fillet, and nor does what is deep inside it.
    steepness = (1 - dot(normals[:, is_near], outward)).clip(0, 1) * smoothstep(0, 1, from_fork[is_near, None])
    positions[:, is_near] += FILLET_HEIGHT * own_radii * closeness**2 * steepness * normals[:, is_near]
    normals[:, is_near] = normalize(normals[:, is_near] + 0.8 * closeness * (outward - normals[:, is_near]), outward)


def _surface(
    rings: _Rings, positions: Vectors, normals: Vectors, along: Scalars, color: ArrayLike, is_capped: bool
) -> Surface:
    """A cap is one more ring at a stem's end, drawn to a low point."""
    stems = rings.stems
    if is_capped:
        before, after = rings.neighbors
        lasts = np.flatnonzero(after == np.arange(len(after)))
        tangents = normalize(rings.centers[:, lasts] - rings.centers[:, before[lasts]], UP)
        apexes = rings.centers[:, lasts] + 0.4 * rings.radii[lasts] * tangents
        positions = np.insert(positions, lasts + 1, apexes[..., None], axis=1)
        normals = np.insert(normals, lasts + 1, tangents[..., None], axis=1)
        along = np.insert(along, lasts + 1, along[lasts] + 1)
        stems = np.insert(stems, lasts + 1, stems[lasts])
    surface = ring_surface(positions[:, None], normals[:, None], along[None], color)
    is_in_a_stem = (np.diff(stems) == 0).repeat(2 * (positions.shape[2] - 1))
    return replace(surface, faces=surface.faces[is_in_a_stem])
