"""What a species' formulas can read: its settings, the world as tables, the other species, and the moment."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from flock3d.behaviors.bird import Kin
from flock3d.behaviors.columns import State
from flock3d.behaviors.registry import known
from flock3d.core.declarations import Section
from flock3d.engine.batch import NO_BLIND_CONE
from flock3d.engine.table import ABOVE_ZERO, Limits, Table
from flock3d.engine.values.value import portable
from flock3d.geometry.vectors import Indices, columns
from flock3d.scene.keys import get_value
from flock3d.scene.settings.species import Species
from flock3d.scene.world.box import Box
from flock3d.scene.world.curves import Line
from flock3d.scene.world.distance_fields import tables_of
from flock3d.scene.world.world import World
from flock3d.sim.population import Past, Population

Made = TypeVar("Made")
_NO_ARGUMENTS = Section()


class _OnDemand(dict[str, Made]):
    def __init__(self, make: Callable[[str], Made]) -> None:
        self._make = make

    def __missing__(self, key: str) -> Made:
        return self.setdefault(key, self._make(key))


class Kinship:
    """Some of the species together. Their sizes, speeds and radii are the greatest among those that have birds."""

    def __init__(self, members: list[Species], population: Population) -> None:
        self.bits = sum(1 << population.names.index(each.name) for each in members)
        self.groups = [population.group(each.name) for each in members]
        self.count = sum(map(len, self.groups))
        present = [each for each, group in zip(members, self.groups, strict=True) if group]
        self.wingspan, self.max_speed, self.flee_radius, self.flee_weight = (
            max((float(get_value(each, key)) for each in present), default=0.0)
            for key in ("model.size", "max_speed", "flee_radius", "flee_weight")
        )
        self._census = population.census

    @cached_property
    def ranks(self) -> Table:
        """The `rank` of each of their birds."""
        return Table.of(rank=np.flatnonzero(self.bits >> self._census.species & 1))

    @cached_property
    def eldest(self) -> int:
        """Its id."""
        return int(self._census.ids[self.ranks["rank"][0]])


class Now:
    """The moment at which a step begins. What takes a pass over the birds is worked out only if it is read."""

    def __init__(
        self, population: Population, past: Past, ghosts: Population | None, world: World, context: "Context", step: int
    ) -> None:
        self.ghosts = population.with_values_of(ghosts) if ghosts else None
        self.rows, self.roster, self._world = population.table, population.roster, world
        self.step, self.time = step % 2**31, step * context.dt
        self._kin = kin = context.kin
        steps_late = min(context.steps_late, len(past))  # a young run has less to remember
        self.seen = population.with_values_of(past[-steps_late]) if steps_late else self.rows
        self.centers = _OnDemand(lambda name: population.table.mean("position", kin[name].groups))

    @cached_property
    def _free(self) -> Indices:
        """Roost by roost."""
        return free_perches(self.rows, self._world)

    @cached_property
    def free_perches(self) -> Table:
        return Table.of(position=self._world.perches.positions[:, self._free])

    @cached_property
    def vacancies(self) -> Table:
        """For each roost, how many perches are `free`, and the `first` of them among `free_perches`."""
        free = np.bincount(self._world.roost_of_perch[self._free], minlength=len(self._world.roost_radii))
        return Table.of(free=free, first=free.cumsum() - free)

    @cached_property
    def seekers(self) -> int:
        """How many of the species could land."""
        (group,) = self._kin[Kin.OWN].groups
        return self.rows.count_within(group, **may_land(self.time))


def may_land(time: float) -> dict[str, Limits]:
    return {"state": (None, State.FLYING.value), "may_land_at": (None, time)}


def free_perches(table: Table, world: World) -> Indices:
    return world.free_perches(table.take("perch", table.rows_within(state=ABOVE_ZERO)))


@dataclass(frozen=True, eq=False)
class Context:
    settings: Species
    arguments: Mapping[str, Section]  # of each behaviour that has any
    points: Mapping[str, Table]  # each setting that is a list of points, by key, as `position`
    dt: float  # s
    seed: int  # 31 bits that follow from the run's
    blind_cosine: float
    steps_late: int  # with which it perceives the others
    box: Box
    solids: Table  # capsules: `bottom`, `top` and `radius`
    largest_solid: float  # m, from its middle to its farthest point
    fields: Table  # the distance field of each mesh, and of each tree's boughs
    field_cells: Table
    largest_field: float  # m, from its middle to its corner
    perches: Table  # `position` and `facing`
    seat_height: float  # m above a perch's position, for this species
    roosts: Table  # each tree, pole or mesh: the `position` of its middle, its `radius` and how many `perches` it has
    homes: Table  # by rank, each bird's own `perch`; empty if the species has none
    curve: Line | None
    spots: Table | None  # of its formation
    rejoins: bool  # its birds are chasing their ghosts, at the seam of a loop
    kinds: Table  # by species: `wingspan`, `flee_radius` and `flee_weight`
    kin: Mapping[str, Kinship]  # by a species' name, or by Kin
    has: Mapping[str, bool]  # whether `kin` does
    now: Any = None  # a Now, during a step

    @property
    def has_solids(self) -> bool:
        return bool(self.solids.count)

    @property
    def has_fields(self) -> bool:
        return bool(self.fields.count)

    @property
    def has_colliders(self) -> bool:
        return self.has_solids or self.has_fields

    @property
    def is_delayed(self) -> bool:
        return bool(self.steps_late)


def contexts_of(
    everyone: Mapping[str, Species],
    population: Population,
    world: World,
    dt: float,
    seed: int,
    engine: Any,
    rejoins: bool,
) -> list[Context]:
    solids = world.solids.take(engine.spatial_order(world.solids.middles)) if len(world.solids) else world.solids
    fields = tables_of(world.avoided, world.stocks)
    shared = {
        "dt": dt,
        "rejoins": rejoins,
        "seed": int(np.random.SeedSequence(seed).generate_state(1)[0] >> 1),
        "box": world.box,
        "solids": Table.of(position=solids.middles, bottom=solids.bottoms, top=solids.tops, radius=solids.radii),
        "largest_solid": 1.001 * float(np.max(solids.tops - solids.middles[1] + solids.radii, initial=0)),
        "fields": fields.grids,
        "field_cells": fields.cells,
        "largest_field": fields.largest,
        "perches": Table.of(position=world.perches.positions, facing=world.perches.facings),
        "roosts": Table.of(position=world.roosts, radius=world.roost_radii, perches=np.bincount(world.roost_of_perch)),
        "kinds": Table.of(
            wingspan=[float(each.model.size) for each in everyone.values()],
            flee_radius=[float(each.flee_radius) for each in everyone.values()],
            flee_weight=[float(each.flee_weight) for each in everyone.values()],
        ),
    }
    by_name = {name: Kinship([each], population) for name, each in everyone.items()}
    contexts = []
    for name, species in everyone.items():
        kin = by_name | {key: Kinship(members, population) for key, members in _kin_of(species, everyone).items()}
        blind_angle = math.radians(species.perception.blind_angle)
        own = {
            "arguments": _OnDemand(lambda rule, species=species: arguments_of(species, rule)),  # type: ignore[misc]
            "points": _OnDemand(lambda key, species=species: Table.of(position=columns(get_value(species, key)))),  # type: ignore[misc]
            "blind_cosine": float(portable(np.cos, blind_angle / 2)) if blind_angle else NO_BLIND_CONE,
            "steps_late": species.perception.steps_late(dt),
            "seat_height": world.seat_height(species.model.size),
            "homes": _homes(by_name[name]) if name in world.homes else Table.of(perch=np.zeros(0, int)),
            "curve": world.curve_of(species),
            "spots": world.spots_of(species),
            "kin": kin,
            "has": defaultdict(bool, dict.fromkeys(kin, True)),
        }
        contexts.append(Context(species, **shared, **own))  # type: ignore[arg-type]
    return contexts


def arguments_of(species: Species, rule: str) -> Section:
    """A behaviour that says when it is on has a table of its own, if it has arguments at all."""
    behavior = known()[rule]
    if behavior.on is None:
        return species.entry("behaviors", rule)
    return vars(species).get(rule) or _NO_ARGUMENTS


def _kin_of(species: Species, everyone: Mapping[str, Species]) -> dict[str, list[Species]]:
    prey = [everyone[name] for name in species.hunts]
    hunters = [each for each in everyone.values() if species.name in each.hunts]
    apart = {each.name for each in prey + hunters}
    return {
        Kin.ALL: list(everyone.values()),
        Kin.OWN: [species],
        Kin.FLOCKMATES: [species, *(everyone[name] for name in species.joins)],
        Kin.PEERS: [each for name, each in everyone.items() if name not in apart],
        Kin.PREY: prey,
        Kin.HUNTERS: hunters,
    }


def _homes(kinship: Kinship) -> Table:
    """The n-th bird of the species has perch n."""
    ranks = kinship.ranks["rank"][: kinship.count]
    return Table.of(perch=np.searchsorted(ranks, np.arange(ranks.max(initial=0) + 1)))
