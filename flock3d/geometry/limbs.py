"""The paths of a tree's wood as it is drawn: curved, tapering limbs along the straight segments that birds perch on."""

from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.engine.vectors import length
from flock3d.geometry.vectors import UP, Indices, Rows, Scalars

STATIONS = 9  # along a limb's path
ALONG = np.linspace(0, 1, STATIONS)
NONE = -1  # in place of a limb's number

TAPER_EXPONENT = 0.97  # a radius goes as this power of the length of wood beyond it
LEADER_SCALE, LATERAL_SCALE = 0.85, 0.76  # of the radius, at a fork
TIP_RADIUS = 0.013  # of the trunk's
MAX_SETBACK = 0.4  # of its parent's length, by which a lateral leaves before the parent's end
ZIGZAG = 0.11  # rad, at each station, where a bud once took over from the leader
ELBOW, MAX_ELBOW = 0.075, 0.5  # rad, of the turns that last; a few are far sharper than most
TRUNK_BEND_SHARE = 0.55  # it should stay near the straight one that birds steer round
PINNING_ROUNDS = 4


class Limbs(NamedTuple):
    paths: NDArray[np.float64]  # (M, STATIONS, 3) m
    radii: NDArray[np.float64]  # (M, STATIONS) m
    predecessors: Indices  # (M,) the earlier limb that each carries on as its leader, or NONE

    def at(self, limbs: Indices, along: Scalars) -> Rows:
        """Points on some limbs' paths, from 0 at the start to 1 at the end."""
        return _interpolate(self.paths, limbs, along)

    def radii_at(self, limbs: Indices, along: Scalars) -> Scalars:
        return _interpolate(self.radii[..., None], limbs, along)[:, 0]

    @property
    def lengths(self) -> Scalars:
        """From end to end, (M,) m."""
        return length((self.paths[:, -1] - self.paths[:, 0]).T)

    def extended(self, laterals: "Limbs") -> "Limbs":
        """With more limbs, none of which is a leader."""
        return Limbs(*map(np.concatenate, zip(self, laterals, strict=True)))


def separate_limbs(paths: NDArray[np.float64], radii: NDArray[np.float64]) -> Limbs:
    return Limbs(paths, radii, np.full(len(paths), NONE))


def straight_limbs(starts: Rows, ends: Rows, radii: Scalars, end_radii: Scalars) -> Limbs:
    paths = np.linspace(starts, ends, STATIONS, axis=1, dtype=float)
    return separate_limbs(paths, np.linspace(radii, end_radii, STATIONS, axis=1, dtype=float))


def curved_limbs(straight: Limbs, perch_limbs: Indices, perches: Rows) -> Limbs:
    """A tree's limbs, which come by generation from the trunk. Each passes under the perches on it."""
    rng = np.random.default_rng(len(straight.paths))
    starts, ends = straight.paths[:, 0], straight.paths[:, -1]
    lengths = straight.lengths
    chords = (ends - starts) / lengths[:, None]
    parents = np.append(NONE, scipy.spatial.KDTree(ends).query(starts[1:])[1])
    predecessors = _predecessors(parents, chords)
    radii = _tapered_radii(straight, parents, predecessors)

    # Being thinner, a limb is lifted until its top is where the birds' feet are.
    cosines = np.sqrt(1 - chords[:, 1:2].clip(-0.7, 0.7) ** 2)
    lifts = ((straight.radii - radii) / cosines)[..., None] * UP.T
    youth = (1 - 2 * radii[:, 0] / radii[0, -1]).clip(0.3)  # a limb grows over its zigzag as it thickens
    limbs = Limbs(straight.paths + lifts + lengths[:, None, None] * _bends(chords, youth, rng), radii, predecessors)
    # Siblings have consecutive numbers, so the golden ratio staggers them.
    setbacks = MAX_SETBACK * (0.05 + 0.95 * (0.618 * np.arange(len(parents)) % 1)) * (predecessors == NONE)
    for limb, parent in list(enumerate(parents))[1:]:
        level_span = (ends - starts)[limb, ::2]  # a perch is straight above its limb's axis
        pins = np.sort((perches[perch_limbs == limb, ::2] - starts[limb, ::2]) @ level_span / (level_span @ level_span))
        free = pins.min(initial=0.9)  # the share of it that may curve away to its fork
        setback = setbacks[limb] * min(1.6 * free * lengths[limb] / lengths[parent], 1)
        fork = limbs.at(np.array([parent]), np.array([1 - setback]))
        path = limbs.paths[limb] + (fork - limbs.paths[limb, 0]) * (1 - ALONG[:, None] / free).clip(0) ** 1.3
        limbs.paths[limb] = _pinned(path, pins, straight.paths[limb] + lifts[limb]) if len(pins) else path
    return limbs


def _predecessors(parents: Indices, chords: Rows) -> Indices:
    """Of a limb's children, the straightest carries it on."""
    alignments = np.sum(chords * chords[parents], axis=1)
    best = np.full(len(parents), -np.inf)
    np.maximum.at(best, parents[1:], alignments[1:])
    return np.where(alignments == best[parents], parents, NONE)


def _tapered_radii(straight: Limbs, parents: Indices, predecessors: Indices) -> NDArray[np.float64]:
    """The trunk keeps its own. A leader starts as thick as its parent ends, and a lateral thinner."""
    lengths = straight.lengths
    beyond = np.zeros(len(parents))  # the length of the leaders that follow each limb
    for limb in np.flatnonzero(predecessors != NONE)[::-1]:
        beyond[predecessors[limb]] = beyond[limb] + lengths[limb]
    remaining = beyond[:, None] + lengths[:, None] * (1 - ALONG)
    tapers = (remaining / remaining[:, :1]) ** TAPER_EXPONENT
    radii = straight.radii.copy()
    tip = TIP_RADIUS * radii[0, -1]
    for limb in range(1, len(parents)):
        is_leader = predecessors[limb] != NONE
        scales = LEADER_SCALE + (1 - LEADER_SCALE) * (1 - ALONG) ** 4 if is_leader else LATERAL_SCALE
        radii[limb] = tip + (radii[parents[limb], -1] - tip) * scales * tapers[limb]
    return radii


def _bends(chords: Rows, youth: Scalars, rng: np.random.Generator) -> NDArray[np.float64]:
    """Offsets from straight limbs of length 1, (M, STATIONS, 3), which leave their ends in place."""
    shape = (len(chords), STATIONS - 1, 3)
    elbows = (ELBOW * rng.standard_t(2.5, shape)).clip(-MAX_ELBOW, MAX_ELBOW)
    slopes = elbows.cumsum(axis=1) + rng.normal(0, ZIGZAG, shape) * youth[:, None, None]
    slopes -= slopes.mean(axis=1, keepdims=True)
    slopes[0] *= TRUNK_BEND_SHARE
    across = np.cross(chords[:, None], slopes)
    offsets: NDArray[np.float64] = np.insert(across.cumsum(axis=1) / (STATIONS - 1), 0, 0, axis=1)
    return offsets


def _pinned(path: Rows, pins: Scalars, wanted: Rows) -> Rows:
    """A path, corrected until it meets a wanted one at some places between the stations. Its ends stay."""
    knots = np.concatenate([[0], pins, [1]])
    to_knots, to_stations = (
        np.column_stack([np.interp(new, old, unit) for unit in np.eye(len(old))])
        for new, old in ((knots, ALONG), (ALONG, knots))
    )
    correction = to_stations[:, 1:-1] @ to_knots[1:-1]
    for _ in range(PINNING_ROUNDS):
        path = path + correction @ (wanted - path)
    return path


def _interpolate(values: NDArray[Any], limbs: Indices, along: Scalars) -> Rows:
    stations = np.minimum(along * (STATIONS - 1), STATIONS - 1 - 1e-9)
    before = stations.astype(int)
    first, second = values[limbs, before], values[limbs, before + 1]
    interpolated: Rows = first + (stations - before)[:, None] * (second - first)
    return interpolated
