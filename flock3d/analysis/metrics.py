"""The measures of one frame."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

import numpy as np

from flock3d.analysis.groups import Crowd
from flock3d.behaviors.bird import State
from flock3d.errors import Flock3DError
from flock3d.geometry.vectors import Rows, center_of, cross, length, normalize
from flock3d.scene.keys import with_changes
from flock3d.scene.settings.flight import ALL
from flock3d.scene.settings.species import PREDATORS
from flock3d.sim.frame import Frame, joined
from flock3d.world.box import Box


class Measure(NamedTuple):
    """How a measure is shown."""

    label: str
    help: str
    is_share: bool = False  # it runs from 0 to 1


def _measure(label: str, help: str, is_share: bool = False, default: float | None = 0) -> Any:
    return field(default=default, metadata={"shown": Measure(label, help, is_share)})


@dataclass(frozen=True)
class Metrics:
    """Of one species' airborne birds. A measure with too few birds is 0."""

    polarization: float = _measure("polarization", "1 when all fly the same way, and near 0 in disorder.", True, 0.0)
    angular_momentum: float = _measure("angular momentum", "1 when all circle their centre the same way.", True, 0.0)
    mean_speed: float = _measure("mean speed, m/s", "The mean of the birds' speeds.", default=0.0)
    nearest_distance: float = _measure(
        "nearest bird, m", "The mean distance from a bird to the bird nearest to it.", default=0.0
    )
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

    @property
    def proportions(self) -> tuple[float, float, float] | None:
        """Thickness, width and length, as multiples of the thickness."""
        if self.width_ratio is None or self.length_ratio is None:
            return None
        return (1.0, self.width_ratio, self.length_ratio)


MEASURES: dict[str, Measure] = {each.name: each.metadata["shown"] for each in fields(Metrics)}


OF_SHAPE = [each.name for each in fields(Metrics) if each.default is None]
# For each setting that says how to measure, the values that no longer hold when it changes.
DEPENDS_ON = {
    "species": list(MEASURES),
    "linking_distance": ["group_count", *OF_SHAPE],
    "collision_distance": ["collisions"],
    "shape": [],
}


def measure_names(shape: bool) -> list[str]:
    return [name for name in MEASURES if shape or name not in OF_SHAPE]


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
    names = [
        name for name in frame.species if name == settings.species or (settings.species == ALL and name != PREDATORS)
    ]
    birds = [frame.species[name] for name in names] or [frame.birds.none()]
    airborne, box = joined(birds, "states") != State.PERCHED, frame.world.box
    positions, velocities = joined(birds, "positions")[airborne], joined(birds, "velocities")[airborne].astype(float)
    if not len(positions):
        return Metrics(**dict.fromkeys(OF_SHAPE * settings.shape, 0))
    crowd, headings = Crowd(positions, box), normalize(velocities.T)
    groups, of_largest = crowd.groups(settings.linking_distance), {}
    if settings.shape:
        from flock3d.analysis.shape import shape_of

        largest = groups == 0
        of_largest = shape_of(_from_center(positions[largest], box), velocities[largest])
        of_largest["largest_share"] = float(largest.mean())
    return Metrics(
        polarization=_mean_length(headings),
        angular_momentum=_mean_length(cross(normalize(_from_center(positions, box).T), headings)),
        mean_speed=float(length(velocities.T).mean()),
        nearest_distance=float(crowd.distances(1).mean()) if len(positions) > 1 else 0.0,
        collisions=crowd.pairs_within(settings.collision_distance),
        group_count=int(groups.max()) + 1,
        **of_largest,
    )


def _mean_length(units: Rows) -> float:
    return min(float(np.linalg.norm(units.mean(axis=1))), 1.0)


def _from_center(positions: Rows, box: Box) -> Rows:
    """A flock astride a seam is put together first."""
    points = positions.T.astype(float)
    offsets: Rows = box.minimum_image(points - center_of(points, box.period)).T
    offsets -= offsets.mean(axis=0)
    return offsets
