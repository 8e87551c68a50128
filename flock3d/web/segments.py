"""A short run of frames, compressed. A recording is a list of these; `viewer/playing/segment.js` decodes them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.vectors import cross, dot, left_of, length
from flock3d.geometry.vectors import Indices
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame, sides
from flock3d.web.signals import encode, narrowest, predictors

MAX_FRAMES = 257  # so that halving gives even intervals
MAX_SAMPLES = 4_000_000  # frames times all the birds that appear in them, which bounds the memory
ABSENT = 4  # in place of a bird's state

POSITION_TOLERANCE = 0.0199  # m, which leaves room for rounding to single precision
WINGSPAN_SHARE = 0.04  # the tolerance for small animals
CHANNEL_SHARE = 1e-3  # the tolerance for a rule's state, as a share of its largest value
WHOLE_TOLERANCE = 0.45  # for a state of whole numbers, which rounding then gives back exactly
MAX_WHOLE = 2**31  # every larger float is a whole number too, but is no count or id
VELOCITY_SECONDS = 0.07  # either way, over which the page takes differences, so that the positions' errors average out
STILL_ERRORS = 4  # a speed under so many errors of those differences says little about the heading

# The tolerances for how a bird looks, in a flock so large that it is seen from afar. A smaller one's are tighter.
LARGE_FLOCK = 15_000
MIN_COARSENESS = 0.1
POSE_TOLERANCES = {"headings": 0.5, "rolls": 0.45, "wingPhases": 1.5, "efforts": 0.6, "settling": 0.6}
POSE_PRECISION = 0.3


def split(frames: Iterable[Frame]) -> Iterator[list[Frame]]:
    """Into runs that are short enough for a segment, and in which the sides, species and channels stay the same."""
    run: list[Frame] = []
    appeared = 0  # at least the birds that are in the run
    for frame in frames:
        fits = bool(run) and len(run) < MAX_FRAMES and _layout(frame) == _layout(run[0])
        appeared += _newcomers(run[-1], frame) if fits else 0
        if not fits or (len(run) + 1) * appeared > MAX_SAMPLES:
            if run:
                yield run
            run = []
            appeared = bird_count(frame)
        run.append(frame)
    yield run


def bird_count(frame: Frame) -> int:
    return sum(map(len, _groups(frame)))


def segment(frames: Sequence[Frame], interval: float, all_ids: Indices | None) -> dict[str, Any]:
    """The frames are `interval` seconds apart. If `all_ids` is given, each id is replaced with its index there."""
    return {
        "length": len(frames),
        "predictors": list(predictors(len(frames)).items()),
        "sides": [_side(side, interval, all_ids) for side in zip(*map(sides, frames), strict=True)],
    }


def _side(frames: Sequence[Frame], interval: float, all_ids: Indices | None) -> list[dict[str, Any]]:
    first = frames[0]
    wingspan = min(species.model.size for species in first.scene.all_species.values())
    tolerance = min(POSITION_TOLERANCE, WINGSPAN_SHARE * wingspan)
    reach = max(round(VELOCITY_SECONDS / interval), 1)  # frames
    still_speed = STILL_ERRORS * tolerance / (reach * interval)
    shared = {"period": first.world.box.period[:, 0].tolist(), "reach": reach, "stillSpeed": still_speed}
    return [
        shared | {"name": name} | _species([frame.species[name] for frame in frames], tolerance, still_speed, all_ids)
        for name in first.species
    ]


def _species(frames: Sequence[Birds], tolerance: float, still_speed: float, all_ids: Indices | None) -> dict[str, Any]:
    ids = np.unique(np.concatenate([birds.ids for birds in frames]))
    states = np.full((len(frames), len(ids)), ABSENT, np.uint8)
    for frame_states, birds in zip(states, frames, strict=True):
        frame_states[np.searchsorted(ids, birds.ids)] = birds.states
    is_present = states != ABSENT

    def signal(arrays: list[NDArray[Any]], tolerance: float, precision: float = 1) -> dict[str, Any]:
        samples = np.concatenate(arrays)
        samples = samples[:, None] if samples.ndim == 1 else samples
        values = np.zeros((*states.shape, samples.shape[1]), samples.dtype)
        values[is_present] = samples
        return encode(values, is_present, tolerance, precision)

    def channel(name: str) -> dict[str, Any]:
        """A signal holds only finite numbers, so a second one says which values are not."""
        arrays = [birds.channels[name] for birds in frames]
        finite = [np.nan_to_num(each, posinf=0, neginf=0) for each in arrays]
        largest = max(float(np.abs(each).max(initial=0)) for each in finite)
        is_whole = largest <= MAX_WHOLE and all(np.array_equal(each, np.rint(each)) for each in finite)
        return {
            "values": signal(finite, WHOLE_TOLERANCE if is_whole else CHANNEL_SHARE * largest) | {"isWhole": is_whole},
            "classes": signal(list(map(_float_classes, arrays)), WHOLE_TOLERANCE) | {"isWhole": True},
        }

    changes = np.flatnonzero(np.diff(states, axis=0, prepend=0))
    poses = [_pose(birds, still_speed) for birds in frames]
    coarseness = min(max(len(frames[0]) / LARGE_FLOCK, MIN_COARSENESS), 1)
    return {
        "idSteps": narrowest(np.diff(ids if all_ids is None else np.searchsorted(all_ids, ids), prepend=0)),
        "stateSteps": narrowest(np.diff(changes, prepend=0)),
        "states": states.ravel()[changes],
        "positions": signal([birds.positions for birds in frames], tolerance),
        "pose": {
            name: signal([pose[name] for pose in poses], coarseness * coarsest, POSE_PRECISION)
            for name, coarsest in POSE_TOLERANCES.items()
        },
        "channels": {name: channel(name) for name in frames[0].channels},
    }


def _float_classes(values: NDArray[Any]) -> Indices:
    """0 for a finite number, 1 for infinity, 2 for minus infinity, and 3 for NaN, which is a blank in tracks."""
    return np.select([np.isposinf(values), np.isneginf(values), np.isnan(values)], [1, 2, 3])


def _pose(birds: Birds, still_speed: float) -> dict[str, NDArray[Any]]:
    """A heading is stored as its difference from the direction of flight, and an up as a roll, in radians."""
    headings = birds.headings.T
    velocities = birds.velocities.T
    left = left_of(headings)
    return {
        "headings": (headings - velocities / np.maximum(length(velocities), still_speed)).T,
        "rolls": np.arctan2(dot(birds.ups.T, left), dot(birds.ups.T, cross(headings, left))),
        "wingPhases": birds.wing_phases,
        "efforts": birds.efforts,
        "settling": birds.settling,
    }


def _groups(frame: Frame) -> list[Birds]:
    return [birds for side in sides(frame) for birds in side.species.values()]


def _layout(frame: Frame) -> object:
    return [
        (side.world.box.period.tolist(), [(name, *birds.channels) for name, birds in side.species.items()])
        for side in sides(frame)
    ]


def _newcomers(before: Frame, after: Frame) -> int:
    pairs = zip(_groups(before), _groups(after), strict=True)
    return sum(len(np.setdiff1d(new.ids, old.ids, True)) for old, new in pairs if not np.array_equal(old.ids, new.ids))
