"""Read-only views of birds inside a formula: one other bird, or a set of neighbours."""

from functools import cached_property
from typing import Any, NoReturn

from flock3d.behaviors.columns import COLUMNS, State, state_mask
from flock3d.core.errors import did_you_mean
from flock3d.engine.errors import FormulaError, NeighborLoopError
from flock3d.engine.inputs import CURRENT_TABLE, Path
from flock3d.engine.values import Mask, Scalar, Vec, Vector
from flock3d.engine.vectors import length
from flock3d.engine.views import Neighborhood, RowView


def _unaliased(value: Any) -> Any:
    """A rule may change a vector in place, which must not change the bird's own."""
    return value.copy() if type(value) is Vec else value


class BirdView:
    """What any bird has. Its columns are attributes too."""

    def __getattribute__(self, name: str) -> Any:
        return _unaliased(super().__getattribute__(name))

    def __getattr__(self, name: str) -> Any:
        try:
            return _unaliased(self._column(name))
        except AttributeError:
            known = [each for each in (*dir(type(self)), *COLUMNS) if not each.startswith("_")]
            suggestion = did_you_mean(name, known)
            if suggestion:
                raise FormulaError(f"a bird has no '{name}'; {suggestion}") from None
            raise FormulaError(
                f"a bird has no '{name}'. It has position, velocity, heading, up, speed, acceleration, id, and what "
                "a rule that is on declares, as in @behavior(state={...}); a neighbour also has offset and distance"
            ) from None

    def _column(self, name: str) -> Any:
        raise NotImplementedError

    @cached_property
    def speed(self) -> Scalar:
        return length(self.velocity)

    def is_in(self, *states: State) -> Mask:
        return (state_mask(states) >> self.state) & 1 == 1


class Other(BirdView, RowView):
    """Another bird as an observer perceives it, which with `perception.delay` is some steps ago."""

    def __init__(self, observer: BirdView, table: Path, row: Scalar) -> None:
        super().__init__(observer._batch, table, row)
        self._observer = observer

    def _column(self, name: str) -> Any:
        return RowView.__getattr__(self, name)

    # The delay applies to position and velocity relative to the observer, so steady flight is perceived correctly.
    @cached_property
    def position(self) -> Vector:
        if self._table == CURRENT_TABLE:
            return self._column("position")
        return self._column("position") - self._observer.offset_to(self._observer._delayed.position)

    @cached_property
    def velocity(self) -> Vector:
        if self._table == CURRENT_TABLE:
            return self._column("velocity")
        return self._column("velocity") + (self._observer.velocity - self._observer._delayed.velocity)

    @cached_property
    def offset(self) -> Vector:
        """From the observer, m, as the minimum image in a wrapped world."""
        origin = self._observer if self._table == CURRENT_TABLE else self._observer._delayed
        return self._observer.minimum_image(self._column("position") - origin.position)

    @cached_property
    def distance(self) -> Scalar:
        return length(self.offset)

    @cached_property
    def undelayed(self) -> "Other":
        return Other(self._observer, CURRENT_TABLE, self.row)

    @property
    def kind(self) -> RowView:
        """The `wingspan`, `flee_radius` and `flee_weight` of its species."""
        kind: RowView = self._observer.context.species.at(self.species)
        return kind


class Neighbors(Other, Neighborhood):
    """Every neighbour at once. Its attributes are only for use inside `mean`, `sum`, `min` and `max`."""

    def __iter__(self) -> NoReturn:
        raise NeighborLoopError

    __len__ = __iter__

    def __bool__(self) -> bool:
        return bool(self.count > 0)

    def argmin(self, term: Scalar) -> Other:
        """The neighbour for which a term is least."""
        return Other(self._observer, self._table, super().argmin(term).row)
