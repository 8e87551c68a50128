"""The table of measures. It is the class `Metrics` itself, so that users' type checkers know every field."""

import math
from dataclasses import dataclass, field, fields
from typing import Any, get_args

from flock3d.analysis.measures import correlation, groups, hunting, order, shape, spacing, speed
from flock3d.analysis.measures.definition import Category, Measure
from flock3d.scene.settings.view import Measures

_DEFAULTS = {Category.BASIC: math.nan, Category.SHAPE: None, Category.DERIVED: math.nan, Category.HUNTING: 0}


def _field(measure: Measure) -> Any:
    return field(default=_DEFAULTS[measure.category], metadata={"measure": measure})


@dataclass(frozen=True)
class Metrics:
    """The measures of one species' airborne birds.

    A measure is NaN if there are too few birds for it. The shape measures are None unless they were asked for.
    """

    polarization: float = _field(order.polarization)
    angular_momentum: float = _field(order.angular_momentum)
    mean_speed: float = _field(speed.mean_speed)
    nearest_distance: float = _field(spacing.nearest_distance)
    collisions: int = _field(spacing.collisions)
    group_count: int = _field(groups.group_count)
    largest_share: float | None = _field(groups.largest_share)
    width_ratio: float | None = _field(shape.width_ratio)
    length_ratio: float | None = _field(shape.length_ratio)
    tilt: float | None = _field(shape.tilt)
    extent: float | None = _field(shape.extent)
    correlation_length: float | None = _field(correlation.correlation_length)
    strikes: int = _field(hunting.strikes)
    catches: int = _field(hunting.catches)
    order: float = _field(order.order)

    @property
    def proportions(self) -> tuple[float, float, float] | None:
        """Thickness, width and length, as multiples of the thickness."""
        if self.width_ratio is None or self.length_ratio is None:
            return None
        return (1.0, self.width_ratio, self.length_ratio)


MEASURES: dict[str, Measure] = {entry.name: entry.metadata["measure"] for entry in fields(Metrics)}
COUNT_MEASURES = [name for name, measure in MEASURES.items() if measure.is_count]
SHAPE_MEASURES = [name for name, measure in MEASURES.items() if measure.category is Category.SHAPE]
HUNTING_MEASURES = [name for name, measure in MEASURES.items() if measure.category is Category.HUNTING]
TABULATED_MEASURES = [name for name, measure in MEASURES.items() if measure.category is not Category.DERIVED]
# The measures that the window can plot alone.
SOLO_MEASURES = [name for name in get_args(Measures.model_fields["plotted"].annotation) if name in MEASURES]

# For each setting that affects measuring, the measures whose values a change invalidates. `shape` only adds measures.
DEPENDENT_MEASURES: dict[str, list[str]] = {"shape": []} | {
    key: [name for name, dependent in MEASURES.items() if key in dependent.depends_on]
    for measure in MEASURES.values()
    for key in measure.depends_on
}


def measure_names(shape: bool, hunting: bool = False, derived: bool = False) -> list[str]:
    """The basic measures and the chosen categories, in the order of the table."""
    is_wanted = {Category.BASIC: True, Category.SHAPE: shape, Category.HUNTING: hunting, Category.DERIVED: derived}
    return [name for name, measure in MEASURES.items() if is_wanted[measure.category]]
