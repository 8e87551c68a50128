"""What a measure declares about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from flock3d.analysis.measures.inputs import MeasureInputs
from flock3d.geometry.vectors import Scalars
from flock3d.sim.frame import Units

MeasureFunction = Callable[[MeasureInputs], Scalars]  # returns (T,), with NaN where the measure is undefined


class Category(Enum):
    BASIC = auto()  # always reported
    SHAPE = auto()  # optional, since it is slow: computed only with the setting `measures.shape`
    DERIVED = auto()  # it follows from others, so tables leave it out
    HUNTING = auto()  # a running total of a simulation; in tables only where there are hunters


@dataclass(frozen=True)
class Quantity:
    """How a number is labelled and plotted."""

    label: str
    unit: str = ""
    is_fraction: bool = False  # its axis runs from 0 to 1
    help: str = ""
    shows_zero: bool = True  # its axis includes 0

    def axis_label(self, units: Units | None = None) -> str:
        """The label and unit. Tracks of unknown scale or frame rate have their own `units`, such as pixels."""
        units = units or Units()
        unit = {"m": units.length, "s": units.time, "m/s": units.speed}.get(self.unit, self.unit)
        return f"{self.label}, {unit}" if unit else self.label


@dataclass(frozen=True, kw_only=True)
class Measure(Quantity):
    compute: MeasureFunction
    is_count: bool  # it is written as an integer
    category: Category
    depends_on: tuple[str, ...]  # the keys of the scene's table `measures` whose change invalidates its values


def define(
    label: str,
    help: str,
    *,
    unit: str = "",
    is_fraction: bool = False,
    is_count: bool = False,
    category: Category = Category.BASIC,
    depends_on: tuple[str, ...] = (),
) -> Callable[[MeasureFunction], Measure]:
    """A decorator that makes a function into a `Measure`."""
    if category is Category.SHAPE:  # it describes the largest group
        depends_on = (*depends_on, "linking_distance")

    def decorate(compute: MeasureFunction) -> Measure:
        return Measure(
            label,
            unit,
            is_fraction,
            help=help,
            compute=compute,
            is_count=is_count,
            category=category,
            depends_on=("species", *depends_on),
        )

    return decorate
