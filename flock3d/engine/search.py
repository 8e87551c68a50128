"""The specification of a neighbour search, which every engine implements."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np

from flock3d.engine.dtypes import FLOAT, INT
from flock3d.engine.inputs import Path
from flock3d.engine.values.casting import cast, promote
from flock3d.engine.values.poison import poison_where
from flock3d.engine.values.scalar import Scalar, Value, per_row
from flock3d.engine.values.vector import Vec, Vector

MAX_NEAREST = 64
NO_BLIND_CONE = 2.0  # any cosine above 1
ALL_BITS = -1  # a bit mask that selects every group, or every state

Field = TypeVar("Field")


class Query(NamedTuple, Generic[Field]):
    """A `Search` as flat scalars, in the order in which the IR and the kernels take them."""

    x: Field
    y: Field
    z: Field
    radius: Field
    heading_x: Field
    heading_y: Field
    heading_z: Field
    blind_cosine: Field
    groups: Field  # this and the following are integers
    states: Field
    nearest: Field


class Search(NamedTuple):
    """The rows closer to a point than a radius, or the nearest few of them. A row never finds itself."""

    center: Vector
    radius: Scalar
    heading: Vector = Vec(0, 0, 0)
    blind_cosine: Scalar = NO_BLIND_CONE  # of the half-angle of the cone behind the heading, where nothing is found
    groups: Scalar = ALL_BITS  # a bit for each group of the table to search
    states: Scalar = ALL_BITS  # a bit for each state that can be found
    nearest: Scalar = None  # the most rows to find; ties in distance go to the lower rank
    # In place of `groups`, `states` and `nearest`: an input that lists the only rows that each row can find. It is an
    # int32 array, in which the list of row r is `array[array[r] : array[r + 1]]`, in ascending order.
    adjacency: Path | None = None

    @property
    def is_nearest(self) -> bool:
        return self.nearest is not None

    def as_query(self) -> Query[Value]:
        floats = [cast(each, FLOAT) for each in (*self.center, self.radius, *self.heading, self.blind_cosine)]
        integers = [cast(each, INT) for each in (self.groups, self.states, self._max_count)]
        return Query(*per_row(*floats, *integers))

    def poison_if_invalid(self, neighbor: Value) -> Scalar:
        """Poison the search's result in the rows whose radius or count is invalid."""
        radius = cast(self.radius, FLOAT)
        (count,) = promote(self._max_count)
        neighbor = poison_where(neighbor, np.isnan(radius), "the radius of a neighbour search is NaN")
        is_valid = (count >= 0) & (count <= MAX_NEAREST) & (count == np.floor(count))
        reason = f"nearest= takes a whole number from 0 to {MAX_NEAREST}; for more neighbours, use radius="
        return poison_where(neighbor, ~is_valid, reason)

    @property
    def _max_count(self) -> Scalar:
        return self.nearest if self.is_nearest else 0
