"""Sets of species as kernels see them: each species by its name, and a species' relatives by `Kin`."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from flock3d.behaviors.columns import NONE
from flock3d.behaviors.kin import Kin
from flock3d.engine.table import Table
from flock3d.scene.settings.species import Species
from flock3d.sim.population import Population, Ranks

MAX_CACHED_GROUPS = 500


class Member(NamedTuple):
    """All that a group depends on, of one species."""

    index: int  # type: ignore[assignment]
    rows: range
    wingspan: float  # m
    max_speed: float  # m/s
    flee_radius: float  # m
    flee_weight: float

    @classmethod
    def of(cls, species: Species, population: Population) -> "Member":
        index = population.names.index(species.name)
        numbers = (species.model.size, species.max_speed, species.flee_radius, species.flee_weight)
        return cls(index, population.table.groups[index], *map(float, numbers))


class KinGroup:
    """A set of species. Each of its sizes, speeds and weights is the greatest among those that have birds."""

    def __init__(self, members: tuple[Member, ...], ranks: Ranks) -> None:
        self.group_mask = sum(1 << each.index for each in members)
        self.indices = [each.index for each in members]
        self.groups = [each.rows for each in members]
        self.count = sum(map(len, self.groups))
        present = [each for each in members if each.rows]
        self.wingspan = max((each.wingspan for each in present), default=0.0)  # m
        self.max_speed = max((each.max_speed for each in present), default=0.0)  # m/s
        self.flee_radius = max((each.flee_radius for each in present), default=0.0)  # m
        self.flee_weight = max((each.flee_weight for each in present), default=0.0)
        self._ids = ranks.ids
        self._species = ranks.species

    @cached_property
    def ranks(self) -> Table:
        """The `rank` of each of their birds, in rising order."""
        return Table.of(rank=np.flatnonzero(self.group_mask >> self._species & 1))

    @cached_property
    def first_id(self) -> int:
        """The lowest id among their birds, or NONE."""
        return int(self._ids[self.ranks["rank"][0]]) if self.count else NONE


# Most changes of a setting leave the groups as they were.
_groups: WeakKeyDictionary[Ranks, dict[tuple[Member, ...], KinGroup]] = WeakKeyDictionary()


def kin_groups(
    species: Species, all_species: Mapping[str, Species], members: Mapping[str, Member], ranks: Ranks
) -> dict[str, KinGroup]:
    known = _groups.setdefault(ranks, {})
    if len(known) > MAX_CACHED_GROUPS:
        known.clear()
    groups = {}
    for key, names in ({name: (name,) for name in all_species} | _relatives_of(species, all_species)).items():
        own = tuple([members[name] for name in names])
        groups[key] = known.get(own) or known.setdefault(own, KinGroup(own, ranks))
    return groups


def _relatives_of(species: Species, all_species: Mapping[str, Species]) -> dict[str, tuple[str, ...]]:
    hunters = tuple(name for name, each in all_species.items() if species.name in each.hunts)
    return {
        Kin.ALL: tuple(all_species),
        Kin.OWN: (species.name,),
        Kin.FLOCKMATES: (species.name, *species.joins),
        Kin.PEERS: tuple(name for name in all_species if name not in species.hunts and name not in hunters),
        Kin.PREY: species.hunts,
        Kin.HUNTERS: hunters,
    }
