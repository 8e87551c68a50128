"""`Bird`, the whole interface of a behaviour or an integrator, built in or not. docs/rules.md is its manual.

It reads as one bird and stands for every bird that the behaviour applies to. It changes nothing: what a behaviour asks
for is collected in `Requests`, and the step applies that.
"""

import itertools
from functools import cached_property
from typing import Any

import numpy as np

from flock3d.behaviors.capsules import offset_from_axis
from flock3d.behaviors.columns import ANY_STATE, COLUMNS, FLOCKING, LINEAGE, TURNOVER, State, state_mask
from flock3d.behaviors.distance_fields import FIELDS, Surface, sample_field
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.limits import Limits
from flock3d.behaviors.requests import Birth, Requests, TakeOff
from flock3d.behaviors.rng import trait, uniform
from flock3d.behaviors.views import BirdView, Neighbors, Other
from flock3d.engine.batch import Batch
from flock3d.engine.dtypes import BOOL
from flock3d.engine.errors import FormulaError
from flock3d.engine.inputs import CURRENT_TABLE, DELAYED_TABLE, PER_STEP
from flock3d.engine.search import ALL_BITS, NO_BLIND_CONE, Search
from flock3d.engine.values import Mask, Scalar, Vector, cast, vec
from flock3d.engine.vectors import cross, dot, left_of, length, normalize, where
from flock3d.engine.views import Neighborhood, RowView

ID_BITS = 21  # enough for a binary search over every bird


class Bird(BirdView):
    def __init__(self, batch: Batch, stream: str = "", requests: Requests | None = None) -> None:
        """`stream` names its random numbers. Without `requests` it can only be read, as in a `when`."""
        self._batch = batch
        self._stream = stream
        self._requests = requests
        self.context = batch.inputs  # a `sim.context.Context`, whose numbers are read as values
        self.settings = self.context.settings  # of its species
        self.box = self.context.box
        self._perceived_table = DELAYED_TABLE if self.context.is_delayed else CURRENT_TABLE
        self._draws = itertools.count(1)  # last, since `__setattr__` refuses everything after it

    def __setattr__(self, name: str, value: Any) -> None:
        if "_draws" in vars(self):
            instead = "return an acceleration" if name in COLUMNS else f"write bird.set({name}=...)"
            raise FormulaError(f"it assigns to bird.{name}; {instead}")
        super().__setattr__(name, value)

    def _column(self, name: str) -> Any:
        vars(self)[name] = value = self._batch.old(name)
        return value

    # Itself

    @cached_property
    def time(self) -> Scalar:
        return self.context.now.time

    @cached_property
    def dt(self) -> Scalar:
        return self.context.dt

    @cached_property
    def limits(self) -> Limits:
        return Limits(self.settings, self.id)

    @cached_property
    def airspeed(self) -> Scalar:
        if not self.settings.feels_wind:
            return self.speed
        return np.maximum(dot(self.velocity - self.in_plane(self.settings.aerodynamics.wind), self.heading), 0)

    def random(self) -> Scalar:
        """Uniform in [0, 1), and independent for each bird, step and call."""
        return uniform(self.context.seed, self.id, self.context.now.step, f"{self._stream} {next(self._draws)}")

    def normal(self) -> Scalar:
        """Standard normal, and independent for each bird, step and call. By Box and Muller, so within ±5.77."""
        return np.sqrt(-2 * np.log(1 - self.random())) * np.cos(2 * np.pi * self.random())

    def trait(self, index: int) -> Scalar:
        """One of eight numbers in [0, 1) that are the bird's own for life."""
        return trait(self.id, index)

    # Requests

    def set(self, **state: Scalar | Vector) -> None:
        """Change the behaviour's own state, from the next step."""
        requests = self._open_requests("sets a state")
        requests.state |= self._as_state(state, requests)

    def take_off(self, condition: Mask, crouch: bool = False) -> None:
        """Leave the perch, or abandon the landing, where the condition holds. With `crouch`, only from a perch."""
        requests = self._open_requests("takes off")
        if requests.take_off is not None:
            raise FormulaError("it calls bird.take_off twice; join the conditions with |")
        requests.take_off = TakeOff(self._as_condition(condition), bool(crouch), self.random())

    def land_at_home(self, condition: Mask = True) -> None:
        """Start landing on its own perch, where the condition holds. Only the letters of a text have one."""
        requests = self._open_requests("lands")
        earlier = False if requests.land_at_home is None else requests.land_at_home
        requests.land_at_home = self._as_condition(condition) | earlier

    def remove(self, condition: Mask = True) -> None:
        """Where the condition holds, the bird is gone from the next step."""
        requests = self._open_requests("removes a bird")
        earlier = False if requests.removal is None else requests.removal
        requests.removal = self._as_condition(condition) | earlier

    def spawn(self, condition: Mask = True, **state: Scalar | Vector) -> None:
        """Where the condition holds, add a copy of the bird as this step leaves it, but for the state that is given."""
        requests = self._open_requests("spawns a bird")
        requests.births.append(Birth(self._as_condition(condition), self._as_state(state, requests)))

    def _as_state(self, state: dict[str, Scalar | Vector], requests: Requests) -> dict[str, Scalar | Vector]:
        for name in state:
            if name in COLUMNS:
                raise FormulaError(f"it sets {name}, which only flight can change; return an acceleration")
            if name not in requests.settable:
                raise FormulaError(
                    f"it sets '{name}', which it does not declare; write state={{'{name}': 0.0}} above it"
                )
        return {name: self._batch.as_column(name, value) for name, value in state.items()}

    def _open_requests(self, action: str) -> Requests:
        if self._requests is None:
            raise FormulaError(f"its `when` {action}; do that in the rule itself")
        return self._requests

    def _as_condition(self, condition: Mask) -> Mask:
        """By way of a column, which refuses a vector and a value for each neighbour."""
        return self._batch.as_column("state", cast(condition, BOOL)) != 0

    # Other birds

    def neighbors(
        self,
        radius: Scalar = None,
        nearest: Scalar = None,
        of: str | tuple[str, ...] = Kin.FLOCKMATES,
        all_round: bool = False,
        states: tuple[State, ...] = FLOCKING,
        voronoi: bool = False,
    ) -> Neighbors:
        """The birds that it sees within a radius: all, the nearest few, or those whose Voronoi cells touch its own.

        `all_round` ignores the blind cone.
        """
        if radius is None and nearest is None and not voronoi:
            raise FormulaError("it does not say which neighbours; write bird.neighbors(radius=3) or (nearest=7)")
        if voronoi and nearest is not None:
            raise FormulaError("it gives both voronoi=True and nearest=; keep one, or use near.argmin(near.distance)")
        names = (of,) if isinstance(of, str) else tuple(of)
        groups = 0
        for name in names:
            groups |= self.kin_of(name).group_mask
        search = Search(
            center=self._delayed.position,
            radius=np.inf if radius is None else radius,
            heading=self.heading,
            blind_cosine=NO_BLIND_CONE if all_round else self.context.blind_cosine,
            groups=groups,
            states=ALL_BITS if states == ANY_STATE else state_mask(states),
            nearest=nearest,
            adjacency=(PER_STEP, "voronoi", (names, state_mask(states))) if voronoi else None,
        )
        table = self._perceived_table
        return Neighbors(self, table, self._batch.read(table).search(search).row)

    def other(self, id: Scalar) -> Other:
        """The bird with an id. If there is none, the result's `id` differs from the one asked for."""
        index = self.context.now.id_index
        rank = 0
        for bit in reversed(range(ID_BITS)):
            candidate = rank + (1 << bit)
            rank = where((candidate < index.count) & (index.at(candidate).id <= id), candidate, rank)
        return self._at_rank(rank)

    def random_other(self, of: str = Kin.FLOCKMATES) -> Other:
        """A bird drawn at random from some species, at any distance. It may be this one."""
        ranks = self.kin_of(of).ranks
        return self._at_rank(ranks.at(self.random() * ranks.count).rank)

    def kin_of(self, of: str = Kin.FLOCKMATES) -> Any:
        """The `sim.kin_groups.KinGroup` of a species' name or a `Kin`."""
        if not self.context.has_kin[of]:
            raise FormulaError(f"this scene has no species '{of}'; write of='flock', or a name under [species]")
        return self.context.kin[of]

    def center_of(self, of: str = Kin.FLOCKMATES) -> Vector:
        """The mean position, m, of all birds of some species, with no delay."""
        self.kin_of(of)  # refuses an unknown name
        return self.context.now.centers[of]

    def _at_rank(self, rank: Scalar) -> Other:
        return Other(self, self._perceived_table, self.context.now.id_index.at(rank).place)

    @property
    def _delayed(self) -> Any:
        """This bird's own row in the table that it perceives."""
        if self._perceived_table == CURRENT_TABLE:
            return self
        now = self.context.now
        return now.seen.at(now.id_index.at(self.rank).place)

    # The world

    def solids_near(self, point: Vector, reach: Scalar) -> Neighborhood:
        """The upright capsules whose surface is within reach of a point. Each has `bottom`, `top` and `radius`."""
        solids: Neighborhood = self.context.solids.search(Search(point, reach + self.context.max_solid_extent))
        return solids.where(length(offset_from_axis(solids, point)) - solids.radius < reach)

    def meshes_near(self, reach: Scalar) -> Neighborhood:
        """The meshes and crowns of trees that may have a surface within reach. Sample them with `surface_of`."""
        search = Search(self.position, reach + self.context.max_field_extent)
        fields = self.context.now.animated[FIELDS] if self.context.has_moving_meshes else self.context.distance_fields
        meshes: Neighborhood = fields.search(search)
        return meshes

    def surface_of(self, mesh: RowView, point: Vector) -> Surface:
        return sample_field(mesh, self.context.field_cells, point)

    def nearest_surface(self, point: Vector, reach: Scalar) -> Surface:
        """The surface closest to a point, among `meshes_near(reach)`. With none, its distance is infinite."""
        meshes = self.meshes_near(reach)
        nearest = self.surface_of(meshes.argmin(self.surface_of(meshes, point).distance), point)
        return nearest._replace(distance=np.where(meshes.count > 0, nearest.distance, np.inf))

    def perch_sites(self) -> Neighborhood:
        """Every tree, pole and mesh that has perches. Each has `position`, `radius` and the number of its `perches`."""
        sites: Neighborhood = self.context.perch_sites.search(Search(self.position, np.inf))
        return sites

    # Geometry

    def offset_to(self, point: Vector) -> Vector:
        return self.minimum_image(point - self.position)

    def minimum_image(self, offset: Vector) -> Vector:
        """The shortest equivalent offset in a wrapped world."""
        if self.box.wraps:
            return offset - self.box.size * np.rint(offset / self.box.size)
        return offset

    def in_plane(self, vector: Vector) -> Vector:
        """The vector, without its vertical part in a flat world."""
        return vec(vector.x, 0, vector.z) if self.box.flat else vector

    @cached_property
    def tie_break(self) -> Vector:
        """A unit vector across the heading, fixed by the bird's id: where to turn when all directions are equal."""
        left = left_of(self.heading)
        if self.box.flat:
            return where(self.trait(0) < 0.5, left, -left)
        angle = 2 * np.pi * self.trait(0)
        return left * np.cos(angle) + cross(self.heading, left) * np.sin(angle)

    def direction_of(self, vector: Vector) -> Vector:
        """The unit vector, or `tie_break` for a zero vector."""
        return normalize(vector, self.tie_break)

    def as_turn(self, force: Vector) -> Vector:
        """The force with its backward part turned sideways. Pushed straight back, a bird would only slow down."""
        force = self.in_plane(force)
        along = dot(force, self.heading)
        lateral = force - along * self.heading
        backward = np.minimum(along, 0)
        sideways = np.sqrt(dot(lateral, lateral) + backward * backward)
        return (along - backward) * self.heading + sideways * self.direction_of(lateral)


# A behaviour's state is read as `bird.NAME` and `near.NAME`, and set by `set_state`.
RESERVED_NAMES = {
    *COLUMNS,
    *LINEAGE,
    *TURNOVER,
    *dir(Bird),
    *dir(Neighbors),
    *("context", "settings", "box", "row", "steered"),
    *("positions", "velocities"),
}
