"""The measures of a group, at one moment or at many."""

import math
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

import numpy as np

from flock3d.analysis.snapshots import Snapshots
from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Rows, Scalars, normalize
from flock3d.scene.keys import with_changes
from flock3d.scene.settings.flight import ALL
from flock3d.scene.settings.view import Measures
from flock3d.sim.frame import Frame

OF_HUNTING = ["strikes", "catches"]
TRIMMED = "trimmed_"  # and a rule's name: the share of its requests that the budget trimmed


class Measure(NamedTuple):
    """How a measure is shown."""

    label: str
    help: str
    is_share: bool = False  # it runs from 0 to 1


def _measure(label: str, help: str, is_share: bool = False, default: float | None = math.nan) -> Any:
    return field(default=default, metadata={"shown": Measure(label, help, is_share)})


@dataclass(frozen=True)
class Metrics:
    """Of one species' airborne birds. A measure with too few birds is NaN."""

    polarization: float = _measure("polarization", "1 when all fly the same way, and near 0 in disorder.", True)
    angular_momentum: float = _measure("angular momentum", "1 when all circle their centre the same way.", True)
    mean_speed: float = _measure("mean speed, m/s", "The mean of the birds' speeds.")
    nearest_distance: float = _measure("nearest bird, m", "The mean distance from a bird to the bird nearest to it.")
    collisions: int = _measure("collisions", "How many pairs are within the collision distance.")
    group_count: int = _measure("groups", "Birds within the linking distance are in one group; a lone bird is one too.")

    # Of the largest group, and None unless asked for.
    largest_share: float | None = _measure("largest group", "The share of the birds that is in it.", True, None)
    width_ratio: float | None = _measure("width / thickness", "Of the largest group.", default=None)
    length_ratio: float | None = _measure("length / thickness", "Of the largest group.", default=None)
    tilt: float | None = _measure("tilt, °", "Of the largest group's thin axis from the vertical.", default=None)
    extent: float | None = _measure("extent, m", "The largest distance within the largest group.", default=None)
    correlation_length: float | None = _measure(
        "correlation length, m", "How far apart birds of the largest group still swerve together.", default=None
    )

    strikes: int = _measure("strikes", "How often a hunter has reached a bird so far.", default=0)
    catches: int = _measure("catches", "How many birds have been caught so far.", default=0)

    @property
    def proportions(self) -> tuple[float, float, float] | None:
        """Thickness, width and length, as multiples of the thickness."""
        if self.width_ratio is None or self.length_ratio is None:
            return None
        return (1.0, self.width_ratio, self.length_ratio)


MEASURES: dict[str, Measure] = {each.name: each.metadata["shown"] for each in fields(Metrics)}
COUNTS = [each.name for each in fields(Metrics) if each.type is int]
OF_SHAPE = [each.name for each in fields(Metrics) if each.default is None]
# For each setting that says how to measure, the values that no longer hold when it changes.
DEPENDS_ON = {
    "species": list(MEASURES),
    "linking_distance": ["group_count", *OF_SHAPE],
    "collision_distance": ["collisions"],
    "shape": [],
}


def shown_as(name: str) -> Measure:
    """Also of a sweep's column for a rule."""
    if name.startswith(TRIMMED):
        return Measure(f"{name.removeprefix(TRIMMED)} trimmed", "The share of its requests.", is_share=True)
    return MEASURES[name]


def measure_names(shape: bool, hunting: bool = False) -> list[str]:
    return [name for name in MEASURES if (shape or name not in OF_SHAPE) and (hunting or name not in OF_HUNTING)]


def measure(
    frame: Frame, *, species: str | None = None, linking_distance: float | None = None, shape: bool | None = None
) -> Metrics:
    """`species`, `linking_distance` (m) and `shape` stand in for those of the scene's table `measures`."""
    if not isinstance(frame, Frame):
        raise Flock3DError(f"measure needs a frame, such as sim.frame, not a {type(frame).__name__}")
    if species not in (None, ALL, *frame.species):
        raise Flock3DError(f"there is no species {species!r} to measure; this frame has {', '.join(frame.species)}")
    given = {"species": species, "linking_distance": linking_distance, "shape": shape}
    settings = with_changes(frame.scene.measures, {key: value for key, value in given.items() if value is not None})
    found = measures_of(Snapshots.of_frame(frame, settings.species), settings)
    values = {name: float(value) for name, (value,) in found.items()}
    counts = {name: int(value) for name, value in values.items() if name in COUNTS and not np.isnan(value)}
    return Metrics(**values | counts, strikes=frame.strikes, catches=frame.catches)  # type: ignore[arg-type]


def measured(frame: Frame) -> dict[str, float]:
    """By name, without those that were not asked for."""
    return {name: value for name, value in vars(measure(frame)).items() if value is not None}


def measures_of(shots: Snapshots, settings: Measures) -> dict[str, Scalars]:
    """Each at every moment, with NaN where there are too few birds for it."""
    moments = len(shots.times)
    if not len(shots.moments):
        return {name: np.full(moments, np.nan) for name in measure_names(settings.shape)}
    groups, if_any = shots.crowd.groups(settings.linking_distance), np.where(shots.counts, 1, np.nan)
    one_of_each = np.unique(groups, return_index=True)[1]
    values = {
        "polarization": _mean_length(shots, shots.headings),
        "angular_momentum": _mean_length(shots, np.cross(normalize(shots.offsets.T).T, shots.headings)),
        "mean_speed": shots.means(shots.speeds),
        "nearest_distance": shots.means(shots.crowd.distances(1)[:, 0]),
        "collisions": shots.crowd.pairs_within(settings.collision_distance, moments) * if_any,
        "group_count": np.bincount(shots.moments[one_of_each], minlength=moments) * if_any,
    }
    if settings.shape:
        from flock3d.analysis.measures.shape import shape_of

        first = np.full(moments, len(groups))
        np.minimum.at(first, shots.moments, groups)
        largest = shots.where(groups == first[shots.moments])
        shapes = [
            shape_of(largest.offsets[rows], largest.velocities[rows]) for rows in map(largest.rows_at, range(moments))
        ]
        values["largest_share"] = largest.counts / np.maximum(shots.counts, 1) * if_any
        values |= {name: np.array([each[name] for each in shapes]) for name in shapes[0]}
    return values


def _mean_length(shots: Snapshots, units: Rows) -> Scalars:
    """One bird alone has no order to speak of."""
    lengths: Scalars = np.minimum(np.linalg.norm(shots.means(units, fewest=2), axis=1), 1)
    return lengths
