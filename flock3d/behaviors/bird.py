"""The bird that a behaviour is given. It reads as one bird, and stands for all that the behaviour concerns."""

from collections.abc import Container
from enum import StrEnum
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from flock3d.behaviors.columns import ANY_STATE, COLUMNS, FLOCKING, State
from flock3d.behaviors.rng import draw, size_factor, trait, varied
from flock3d.engine.batch import EVERY, NO_BLIND_CONE, OWN, SEEN, Batch, Found, Path, Row, Search
from flock3d.engine.ir import FormulaError
from flock3d.engine.values.value import Mask, Scalar, Vec, Vector, vec
from flock3d.engine.vectors import cross, dot, left_of, length, normalize, where

ID_BITS = 21  # enough to count every bird


class Kin(StrEnum):
    """Sets of species, as one of them sees the others. No species can have such a name."""

    ALL = "all"
    OWN = "its own"
    FLOCKMATES = "its flockmates"  # its own, and those that it joins
    PEERS = "its peers"  # all that neither hunt it nor are hunted by it
    PREY = "its prey"
    HUNTERS = "its hunters"


def bits_of(states: tuple[State, ...]) -> int:
    return sum(1 << state for state in states)


class Limits:
    """A bird's own."""

    def __init__(self, settings: Any, id: Scalar) -> None:
        self.min_speed, self.max_speed = settings.min_speed, settings.max_speed  # m/s
        cruise_speed = settings.cruise_speed * varied(id, 5, settings.variation)
        self.cruise_speed: Scalar = np.clip(cruise_speed, self.min_speed, self.max_speed)  # m/s
        self.max_acceleration = settings.max_acceleration  # m/s²
        self.max_turn_rate = np.radians(settings.max_turn_rate)  # rad/s
        self.wingspan = settings.model.size * size_factor(id, settings.variation)  # m

    def tightest_turn(self, speed: Scalar) -> Scalar:
        """Its radius at a speed, m."""
        return speed * np.maximum(speed / self.max_acceleration, 1 / self.max_turn_rate)


def _unshared(value: Any) -> Any:
    """A rule may change a vector in place, and that must not reach the bird."""
    return value.copy() if type(value) is Vec else value


class _Seen:
    """What can be told of any bird. Its columns are attributes too."""

    def __getattribute__(self, name: str) -> Any:
        return _unshared(super().__getattribute__(name))

    def __getattr__(self, name: str) -> Any:
        try:
            return _unshared(self._column(name))
        except AttributeError:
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
        return (bits_of(states) >> self.state) & 1 == 1


class Other(_Seen, Row):
    """Another bird, as a bird sees it."""

    def __init__(self, bird: "Bird", table: Path, row: Scalar) -> None:
        super().__init__(bird.batch, table, row)
        self._bird = bird

    def _column(self, name: str) -> Any:
        return Row.__getattr__(self, name)

    # The eye tells place and motion against the bird's own, so it is those differences which are out of date.
    @cached_property
    def position(self) -> Vector:
        if self._table == OWN:
            return self._column("position")
        return self._column("position") - self._bird.offset_to(self._bird.earlier.position)

    @cached_property
    def velocity(self) -> Vector:
        if self._table == OWN:
            return self._column("velocity")
        return self._column("velocity") + (self._bird.velocity - self._bird.earlier.velocity)

    @cached_property
    def offset(self) -> Vector:
        """To it from the bird, the short way round, m."""
        viewer = self._bird if self._table == OWN else self._bird.earlier
        return self._bird.the_short_way(self._column("position") - viewer.position)

    @cached_property
    def undelayed(self) -> "Other":
        return Other(self._bird, OWN, self.row)

    @cached_property
    def distance(self) -> Scalar:
        return length(self.offset)

    @property
    def kind(self) -> Row:
        """Its species' `wingspan`, `flee_radius` and `flee_weight`."""
        kind: Row = self._bird.context.kinds.at(self.species)
        return kind


class Neighbors(Other, Found):
    """Each neighbour in turn, to be used inside `mean`, `sum`, `min` and `max`."""

    def __iter__(self) -> NoReturn:
        raise FormulaError("it loops over neighbours or takes their len; write near.sum(near.offset), or near.count")

    __len__ = __iter__

    def least(self, term: Scalar) -> Other:
        """The one for which a term is least."""
        return self._bird.at_row(self.argmin(term).row)


class Bird(_Seen):
    def __init__(self, batch: Batch, name: str, settable: Container[str] | None = None) -> None:
        """`name` is that of the formula that it is for. With no `settable` state, it is only there to be asked."""
        self.batch, self.context, self._name, self._settable = batch, batch.inputs, name, settable
        self.settings, self.box = self.context.settings, self.context.box  # its species', and the world's
        self.changes: dict[str, Any] = {}
        self._seen = SEEN if self.context.is_delayed else OWN
        self._draws = 0

    def _column(self, name: str) -> Any:
        vars(self)[name] = value = self.batch.old(name)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        if "_draws" in vars(self) and name != "_draws":
            instead = "return an acceleration" if name in COLUMNS else f"write bird.set({name}=...)"
            raise FormulaError(f"it assigns to bird.{name}; {instead}")
        super().__setattr__(name, value)

    @cached_property
    def time(self) -> Scalar:
        return self.context.now.time

    @cached_property
    def dt(self) -> Scalar:
        return self.context.dt

    @cached_property
    def limits(self) -> Limits:
        return Limits(self.settings, self.id)

    @property
    def earlier(self) -> Any:
        """Itself, at the moment that it now perceives."""
        now = self.context.now
        return self if self._seen == OWN else now.seen.at(now.roster.at(self.rank).place)

    @cached_property
    def airspeed(self) -> Scalar:
        if self.settings.flight == "kinematic":
            return self.speed
        return np.maximum(dot(self.velocity - self.in_plane(self.settings.aerodynamics.wind), self.heading), 0)

    def set(self, **state: Scalar | Vector) -> None:
        """Change what it remembers, from the next step."""
        if self._settable is None:
            raise FormulaError("its `when` sets a state; do that in the rule itself")
        for name, value in state.items():
            if name in COLUMNS:
                raise FormulaError(f"it sets {name}, which only flight can change; return an acceleration")
            if name not in self._settable:
                declaration = f"@behavior(state={{'{name}': 0.0}})"
                raise FormulaError(f"it sets '{name}', which it does not declare; write {declaration}")
            self.changes[name] = self.batch.as_column(name, value)

    def random(self) -> Scalar:
        """From 0 up to 1, and another for each bird, step and call."""
        self._draws += 1
        return draw(self.context.seed, self.id, self.context.now.step, f"{self._name} {self._draws}")

    def trait(self, kind: int) -> Scalar:
        return trait(self.id, kind)

    def neighbors(
        self,
        radius: Scalar = None,
        nearest: Scalar = None,
        of: str | tuple[str, ...] = Kin.FLOCKMATES,
        all_round: bool = False,
        states: tuple[State, ...] = FLOCKING,
    ) -> Neighbors:
        """The birds that it sees within a radius, or the nearest few, or both. `all_round` ignores the blind cone."""
        if radius is None and nearest is None:
            raise FormulaError("it does not say which neighbours; write bird.neighbors(radius=3) or (nearest=7)")
        groups = 0
        for name in [of] if isinstance(of, str) else of:
            if not self.context.has[name]:
                raise FormulaError(f"this scene has no species '{name}'; write of='flock', or a name under [species]")
            groups |= self.context.kin[name].bits
        search = Search(
            center=self.earlier.position,
            radius=np.inf if radius is None else radius,
            heading=self.heading,
            blind_cosine=NO_BLIND_CONE if all_round else self.context.blind_cosine,
            groups=groups,
            states=EVERY if states == ANY_STATE else bits_of(states),
            nearest=nearest,
        )
        return Neighbors(self, self._seen, self.batch.read(self._seen).search(search).row)

    def other(self, id: Scalar) -> Other:
        """The bird with an id. If there is none, it is some bird whose `id` is another."""
        roster, rank = self.context.now.roster, 0
        for bit in reversed(range(ID_BITS)):
            further = rank + (1 << bit)
            rank = where((further < roster.count) & (roster.at(further).id <= id), further, rank)
        return self.at_row(roster.at(rank).place)

    def at_row(self, row: Scalar) -> Other:
        return Other(self, self._seen, row)

    def solids_near(self, point: Vector, reach: Scalar) -> Found:
        """Those whose surface is within reach of a point. Each has `bottom`, `top` and `radius`."""
        solids: Found = self.context.solids.search(Search(point, reach + self.context.largest_solid))
        return solids.where(length(offset_from_axis(solids, point)) - solids.radius < reach)

    def offset_to(self, point: Vector) -> Vector:
        return self.the_short_way(point - self.position)

    def the_short_way(self, offset: Vector) -> Vector:
        """Round a wrapped world."""
        if self.box.wraps:
            return offset - self.box.size * np.rint(offset / self.box.size)
        return offset

    def in_plane(self, vector: Vector) -> Vector:
        """The part along which it may move."""
        return vec(vector.x, 0, vector.z) if self.box.flat else vector

    @cached_property
    def tie_break(self) -> Vector:
        """A unit vector across its heading, and its own for life: the way to turn when all ways are equal."""
        left = left_of(self.heading)
        if self.box.flat:
            return where(self.trait(0) < 0.5, left, -left)
        angle = 2 * np.pi * self.trait(0)
        return left * np.cos(angle) + cross(self.heading, left) * np.sin(angle)

    def direction_of(self, vector: Vector) -> Vector:
        return normalize(vector, self.tie_break)

    def as_turn(self, push: Vector) -> Vector:
        """The same push, but what points backward becomes a turn: pushed straight back, a bird would only slow."""
        push = self.in_plane(push)
        along = dot(push, self.heading)
        aside, backward = push - along * self.heading, np.minimum(along, 0)
        sideways = np.sqrt(dot(aside, aside) + backward * backward)
        return (along - backward) * self.heading + sideways * self.direction_of(aside)


def offset_from_axis(solid: Row, point: Vector) -> Vector:
    """To a point from the closest point of an upright capsule's axis."""
    bottom = solid.bottom
    return point - vec(bottom.x, np.clip(point.y, bottom.y, solid.top), bottom.z)


# Names that a behaviour's state cannot have.
RESERVED = {*COLUMNS, *dir(Bird), *dir(Neighbors), "batch", "context", "settings", "box", "changes", "row"}
RESERVED |= {"positions", "velocities", "plumage", "crowding", "group"}
