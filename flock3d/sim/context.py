"""What a species' kernels can read: its settings, the world as tables, the other species, and the current step."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import registered
from flock3d.core.declarations import Section
from flock3d.engine.protocol import Engine
from flock3d.engine.search import NO_BLIND_CONE
from flock3d.engine.table import ABOVE_ZERO, Bounds, Table
from flock3d.engine.values import portable
from flock3d.geometry.vectors import Indices, Vectors, column, columns
from flock3d.scene.keys import get_value
from flock3d.scene.settings.scene import Scene
from flock3d.scene.settings.species import FLOCK, Species
from flock3d.scene.world.box import Box
from flock3d.scene.world.curves import SampledCurve
from flock3d.scene.world.distance_fields import world_fields
from flock3d.scene.world.world import World
from flock3d.sim.animation_tables import window_at
from flock3d.sim.kin_groups import KinGroup, Member, kin_groups
from flock3d.sim.mark_envelope import Envelope, mark_table
from flock3d.sim.population import Past, Population
from flock3d.sim.voronoi import VoronoiQuery, voronoi_lists
from flock3d.sim.world_tables import perch_tables, solid_table

Key = TypeVar("Key")
Value = TypeVar("Value")
_NO_ARGUMENTS = Section()
_NO_HOMES = Table.of(perch=np.zeros(0, int))


class LazyDict(dict[Key, Value]):
    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        return self.setdefault(key, self._compute(key))


class Now:
    """The part of a context that changes with every step. What needs a pass over the birds is computed on first use."""

    def __init__(
        self,
        context: "Context",
        step: int,
        animation_step: int,
        world: World,
        population: Population,
        past: Past,
        reference: Population | None,
    ) -> None:
        self.step = step % 2**31
        self.time = step * context.dt  # s
        self.rows = population.table
        self.id_index = population.id_index
        self._population = population
        delay = min(context.delay_steps, len(past))  # a young run has a shorter history
        self._delayed = past[-delay] if delay else population
        self._reference = reference
        self._world = world
        # No closure over `self`: the cycle would keep a whole table alive until the next garbage collection.
        self._kin = kin = context.kin
        self.centers: dict[str, Vectors] = LazyDict(partial(_mean_of, "position", kin, population.table))
        self.mean_velocities: dict[str, Vectors] = LazyDict(partial(_mean_of, "velocity", kin, population.table))
        # By name, as `AnimationWindow.sequence` takes it.
        self.animated: dict[str, Table] = LazyDict(
            lambda name: window_at(world, context.dt, animation_step).table(name, animation_step)
        )

    @cached_property
    def seen(self) -> Table:
        """The rows as they were a reaction time ago."""
        return self._population.with_values_of(self._delayed)

    @cached_property
    def voronoi(self) -> dict[VoronoiQuery, Indices]:
        """The `adjacency` of each search for Voronoi neighbours."""
        return LazyDict(partial(voronoi_lists, self.seen, self._kin, self._world.box))

    @cached_property
    def reference(self) -> Table | None:
        return self._population.with_values_of(self._reference) if self._reference else None

    @cached_property
    def free_perches(self) -> Table:
        """The `position` of each, grouped by perch site."""
        return Table.of(position=self._world.perches.positions[:, self._free_perches])

    @cached_property
    def vacancies(self) -> Table:
        """For each perch site, how many perches are `free`, and the `first` of them in `free_perches`."""
        free = np.bincount(self._world.site_of_perch[self._free_perches], minlength=len(self._world.site_radii))
        return Table.of(free=free, first=free.cumsum() - free)

    @cached_property
    def seekers(self) -> int:
        """How many birds of the species may land now."""
        (group,) = self._kin[Kin.OWN].groups
        return self.rows.count_within(group, **may_land(self.time)) if "may_land_at" in self.rows.dtypes else 0

    @cached_property
    def _free_perches(self) -> Indices:
        return find_free_perches(self.rows, self._world)


def _mean_of(vector: str, kin: Mapping[str, KinGroup], table: Table, name: str) -> Vectors:
    """(3, 1). Like a mean over no neighbours, it is 0 if there are no birds."""
    return table.mean(vector, kin[name].groups) if kin[name].count else column((0, 0, 0))


def may_land(time: float) -> dict[str, Bounds]:
    """The bounds on the columns of a bird that may claim a perch."""
    return {"state": (None, State.FLYING.value), "may_land_at": (None, time)}


def find_free_perches(table: Table, world: World) -> Indices:
    return world.free_perches(table.take("perch", table.rows_within(state=ABOVE_ZERO)))


@dataclass(frozen=True, eq=False)
class Context:
    """`bird.context`. A kernel takes its numbers as arguments, and is compiled for each boolean and string."""

    settings: Species
    arguments: Mapping[str, Section]  # by rule
    points: Mapping[str, Table]  # each setting that is a list of points, by key, as `position`
    dt: float  # s
    seed: int  # 31 bits, derived from the run's
    blind_cosine: float  # of half the blind cone's angle
    delay_steps: int  # the reaction time

    species: Table  # by index: `wingspan`, `flee_radius` and `flee_weight`
    kin: Mapping[str, KinGroup]  # by a species' name, or by Kin
    has_kin: Mapping[str, bool]  # whether `kin` has a key

    box: Box
    solids: Table  # upright capsules: `bottom`, `top` and `radius`
    max_solid_extent: float  # m, from a capsule's centre to its farthest point
    distance_fields: Table  # one for each still mesh, and for each tree's boughs
    has_moving_meshes: bool  # that are avoided; `now.animated[FIELDS]` then has theirs too
    has_threats: bool  # whether `now.animated[THREATS]` has any
    field_cells: Table
    max_field_extent: float  # m, from a field's centre to its corner

    perches: Table  # `position` and `facing`
    perch_sites: Table  # each tree, pole or mesh: its `position`, its `radius` and the number of its `perches`
    perch_offset: float  # m above a perch, for this species
    home_perches: Table  # by rank, each bird's own `perch`; empty if the species has none
    curve: SampledCurve | None
    formation_slots: Table | None
    marks: Table | None  # None for any species but the flock
    envelope: Envelope | None  # of the guidance to those

    now: Any = None  # a Now, during a step

    @property
    def has_solids(self) -> bool:
        return bool(self.solids.count)

    @property
    def has_meshes(self) -> bool:
        return bool(self.distance_fields.count) or self.has_moving_meshes

    @property
    def has_colliders(self) -> bool:
        return self.has_solids or self.has_meshes

    @property
    def has_perches(self) -> bool:
        return bool(self.perches.count)

    @property
    def has_home_perches(self) -> bool:
        return bool(self.home_perches.count)

    @property
    def is_delayed(self) -> bool:
        return bool(self.delay_steps)


def make_contexts(
    scene: Scene, population: Population, world: World, dt: float, seed: int, engine: Engine
) -> list[Context]:
    """One for each species that has birds. They share the world's tables."""
    all_species = scene.all_species
    solids = solid_table(world.solids, engine)
    fields = world_fields(world)
    perches, perch_sites = perch_tables(world)
    members = {name: Member.of(each, population) for name, each in all_species.items()}
    context_with = partial(
        Context,
        dt=dt,
        seed=formula_seed(seed),
        species=_species_table(tuple(members.values())),
        box=world.box,
        solids=solids.table,
        max_solid_extent=solids.max_extent,
        distance_fields=fields.grids,
        has_moving_meshes=bool(world.avoided_animated_props),
        has_threats=bool(world.threats),
        field_cells=fields.cells,
        max_field_extent=fields.largest,
        perches=perches,
        perch_sites=perch_sites,
    )

    def context_of(species: Species) -> Context:
        kin = kin_groups(species, all_species, members, population.ranks)
        blind_angle = math.radians(species.perception.blind_angle)
        has_homes = species.name in world.homes
        has_marks = species.name == FLOCK and scene.marks
        return context_with(
            settings=species,
            arguments=LazyDict(lambda rule: _arguments_of(species, rule)),
            points=LazyDict(lambda key: Table.of(position=columns(get_value(species, key)))),
            blind_cosine=float(portable(np.cos, blind_angle / 2)) if blind_angle else NO_BLIND_CONE,
            delay_steps=species.perception.delay_steps(dt),
            kin=kin,
            has_kin=defaultdict(bool, dict.fromkeys(kin, True)),
            perch_offset=world.perch_offset(species.model.size),
            home_perches=_home_perches(kin[Kin.OWN]) if has_homes else _NO_HOMES,
            curve=world.curve_of(species),
            formation_slots=world.formation_slots(species),
            marks=mark_table(scene.marks, scene.shot) if has_marks else None,
            envelope=Envelope.of(species, world.box) if has_marks else None,
        )

    return [context_of(species) for name, species in all_species.items() if members[name].rows]


@lru_cache(maxsize=16)
def formula_seed(seed: int) -> int:
    return int(np.random.SeedSequence(seed).generate_state(1)[0] >> 1)


@lru_cache(maxsize=16)
def _species_table(members: tuple[Member, ...]) -> Table:
    return Table.of(
        **{name: [getattr(each, name) for each in members] for name in ("wingspan", "flee_radius", "flee_weight")}
    )


def _arguments_of(species: Species, name: str) -> Section:
    """A user's rule has them under [behaviors] or [integrators], and a built-in one in the table of its own name."""
    rule = registered().get(name)
    if rule and not rule.is_built_in:
        return species.entry(rule.table, name)
    return vars(species).get(name) or _NO_ARGUMENTS


def _home_perches(kin: KinGroup) -> Table:
    """The n-th bird of the species has perch n."""
    ranks = kin.ranks["rank"][: kin.count]
    return Table.of(perch=np.searchsorted(ranks, np.arange(ranks.max(initial=0) + 1)))
