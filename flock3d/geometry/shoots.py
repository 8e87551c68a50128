"""Thin branches that are only drawn: shoots that round off a crown, spurs along its limbs, and stubs."""

import numpy as np
import scipy

from flock3d.engine.vectors import cross, length, normalize
from flock3d.geometry.limbs import STATIONS, Limbs, separate_limbs, straight_limbs
from flock3d.geometry.vectors import UP, Rows

CANDIDATES = 900  # points of the crown that a shoot may grow to
WIDEST_SHARE = 0.24  # of the crown's height, from below
# Lengths are in heights of the tree.
MIN_GAP = 0.062  # from a shoot's tip to any other tip
MAX_REACH = 0.2
MAX_RADIUS = 0.0015
SPUR_LENGTHS = (0.03, 0.1)
SPUR_SLENDERNESS = 95  # its length over its radius
ARCH = 0.08  # of a shoot's length
KINK = 0.02  # the same


def grow_shoots(limbs: Limbs) -> Limbs:
    """Space colonization: the gap that is nearest to any wood gets the next shoot, which may bear others in turn."""
    rng = np.random.default_rng(len(limbs.paths))
    tips = limbs.paths[1:, -1]
    fork = limbs.paths[0, -1]
    height = np.ptp(limbs.paths[..., 1])
    gaps = _crown_points(tips, rng)
    gaps = gaps[scipy.spatial.KDTree(tips).query(gaps)[0] > MIN_GAP * height]

    # A shoot leaves its limb some way back toward the trunk, so that it forks at an acute angle.
    aims = gaps + 0.1 * height * normalize((fork - gaps).T, UP).T
    wood, wood_radii = limbs.paths[1:].reshape(-1, 3), limbs.radii[1:].ravel()
    distances, nearest = scipy.spatial.KDTree(wood).query(aims)
    starts, start_radii = wood[nearest], wood_radii[nearest]
    paths, radii = [], []
    while distances.min(initial=np.inf) < MAX_REACH * height:
        gap = distances.argmin()
        paths.append(_arched(starts[gap], gaps[gap], rng))
        radii.append(min(0.8 * start_radii[gap], MAX_RADIUS * height) * np.linspace(1, 0.33, STATIONS))
        to_shoot = scipy.spatial.distance.cdist(aims, paths[-1])
        is_nearer = (to_shoot.min(axis=1) < distances) & np.isfinite(distances)
        stations = to_shoot[is_nearer].argmin(axis=1)
        starts[is_nearer], start_radii[is_nearer] = paths[-1][stations], radii[-1][stations]
        distances[is_nearer] = to_shoot[is_nearer].min(axis=1)
        distances[length((gaps - gaps[gap]).T) < MIN_GAP * height] = np.inf
    return separate_limbs(np.reshape(paths, (-1, STATIONS, 3)), np.reshape(radii, (-1, STATIONS)))


def grow_spurs(limbs: Limbs, count: int, perches: Rows, clearance: float) -> Limbs:
    """Most leave at an elbow, in the direction that the limb turned away from. None passes through a perch."""
    rng = np.random.default_rng(len(limbs.paths))
    height = np.ptp(limbs.paths[..., 1])
    tangents = normalize(np.moveaxis(np.diff(limbs.paths, axis=1), -1, 0))
    turns = np.diff(tangents, axis=2)
    weights = length(turns) * limbs.lengths[:, None] * (limbs.radii[:, :1] < 0.7 * limbs.radii[0, -1])
    bearers, stations = np.unravel_index(
        rng.choice(weights.size, count, p=weights.ravel() / weights.sum()), weights.shape
    )
    aside = normalize(-turns[:, bearers, stations], UP) + rng.normal(0, 0.3, (3, count))
    directions = normalize(0.7 * tangents[:, bearers, stations] + aside + 0.35 * UP, UP).T
    bearer_radii = limbs.radii[bearers, stations + 1]
    lengths = np.minimum(height * rng.uniform(*SPUR_LENGTHS, count), 0.7 * SPUR_SLENDERNESS * bearer_radii)
    starts = limbs.paths[bearers, stations + 1]
    paths = np.array([_arched(*ends, rng) for ends in zip(starts, starts + lengths[:, None] * directions, strict=True)])
    radii = np.outer(lengths / SPUR_SLENDERNESS, np.linspace(1, 0.3, STATIONS))
    is_clear = (scipy.spatial.KDTree(perches).query(paths)[0] > clearance).all(axis=1)
    return separate_limbs(paths[is_clear], radii[is_clear])


def grow_stubs(limbs: Limbs, count: int) -> Limbs:
    """The short remains of dead branches. They point sideways or down, where no bird sits."""
    rng = np.random.default_rng(len(limbs.paths))
    has_healed = limbs.radii[:, 0] > 0.5 * limbs.radii[0, -1]
    weights = limbs.lengths * np.cbrt(limbs.radii[:, -1]) * ~has_healed
    bearers = rng.choice(len(weights), count, p=weights / weights.sum())
    along = rng.uniform(0.25, 0.95, count)
    bearer_radii = limbs.radii_at(bearers, along)
    chords = normalize((limbs.paths[bearers, -1] - limbs.paths[bearers, 0]).T)
    aside = normalize(cross(chords, UP + rng.normal(0, 0.5, (3, count))), UP) * rng.choice((-1, 1), count)
    directions = normalize(aside + 0.5 * chords - 0.2 * UP, UP)
    reaches = (
        bearer_radii * (1.25 + rng.exponential(0.7, count))
        + 0.003 * np.ptp(limbs.paths[..., 1]) * rng.random(count) ** 3
    )
    starts = limbs.at(bearers, along)
    radii = bearer_radii * rng.uniform(0.2, 0.42, count)
    return straight_limbs(starts, starts + (reaches * directions).T, radii, 0.6 * radii)


def _crown_points(tips: Rows, rng: np.random.Generator) -> Rows:
    """In the outer shell of a dome over the tips, which is rounded below."""
    low, high = tips.min(axis=0), tips.max(axis=0)
    center = low + (high - low) * (0.5, WIDEST_SHARE, 0.5)
    unit = normalize(rng.normal(size=(3, CANDIDATES))).T * rng.uniform(0.66, 0.94, (CANDIDATES, 1))
    points: Rows = center + unit * np.where(unit > 0, high - center, center - low)
    return points


def _arched(start: Rows, end: Rows, rng: np.random.Generator) -> Rows:
    along = np.linspace(0, 1, STATIONS)[:, None]
    bows = 4 * along * (1 - along) * (ARCH * UP.T + rng.normal(0, 0.05, 3) + rng.normal(0, KINK, (STATIONS, 3)))
    path: Rows = start + along * (end - start) + np.linalg.norm(end - start) * bows
    return path
