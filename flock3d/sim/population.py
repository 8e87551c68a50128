"""Every bird of every species, as one table. A table is never changed once a run holds it."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.columns import COLUMNS
from flock3d.behaviors.registry import Behavior
from flock3d.engine.table import Shape, Table
from flock3d.geometry.vectors import Indices, Vectors

SHIFTING = ("rank", "species")  # columns that shift as other birds come and go

Columns = dict[str, NDArray[Any]]  # of some birds: each (N,) or (3, N)
Past = tuple["Population", ...]  # as the last few steps found them, with the oldest first


class Census:
    """Who there is, by rank. It holds until birds come or go."""

    def __init__(self, ids: Indices, species: Indices) -> None:
        self.ids, self.species = ids, species
        self._members: dict[int, tuple[Indices, Indices]] = {}

    def members(self, species: int) -> tuple[Indices, Indices]:
        """Their ranks, and their ids."""
        if species not in self._members:
            ranks = np.flatnonzero(self.species == species)
            self._members[species] = ranks, self.ids[ranks].astype(np.int64)
            self._members[species][1].flags.writeable = False
        return self._members[species]

    def rank_of(self, id: int) -> int | None:
        rank = int(np.searchsorted(self.ids, np.int32(min(id, np.iinfo(np.int32).max))))
        return rank if rank < len(self.ids) and int(self.ids[rank]) == id else None


@dataclass(frozen=True, eq=False)
class Population:
    """Each species is a group of the table. Within it the birds lie in whatever order the engine likes."""

    table: Table
    roster: Table  # by rank: each bird's `id`, and the row that is its `place`
    census: Census
    names: tuple[str, ...]  # of the species
    starts: Mapping[str, Any]  # the starting value of each column that a behaviour added

    @classmethod
    def of(
        cls, birds: Mapping[str, Columns], shapes: Mapping[str, Shape], starts: Mapping[str, Any], period: Vectors
    ) -> "Population":
        """A column that a species' birds lack gets its starting value."""
        table = Table.blank(shapes, [len(columns["id"]) for columns in birds.values()])
        for index, (group, columns) in enumerate(zip(table.groups, birds.values(), strict=True)):
            for name in shapes:
                start = np.reshape(starts.get(name, 0), (-1, 1))
                table[name][..., group.start : group.stop] = columns.get(name, start)
            table["species"][group.start : group.stop] = index
        rows = np.concatenate([np.arange(group.start, group.stop) for group in table.groups])
        table["rank"][rows[np.argsort(table["id"][rows], kind="stable")]] = np.arange(len(rows))
        table = replace(table, period=tuple(period[:, 0].tolist()))
        return cls(*_with_roster(table), tuple(birds), starts)

    @property
    def nbytes(self) -> int:
        return sum(4 * math.prod(each.size) for each in (self.table, self.roster))

    def group(self, name: str) -> range:
        return self.table.groups[self.names.index(name)] if name in self.names else range(0)

    def members(self, name: str) -> tuple[Indices, Indices]:
        """The ranks of a species' birds, and their ids."""
        return self.census.members(self.names.index(name) if name in self.names else -1)

    def rows(self, name: str, which: Indices | slice = slice(None)) -> Indices:
        """Those of a species' birds in id order, or of some of them."""
        return self.roster.take("place", self.members(name)[0][which])

    def birds(self, name: str, most: int | None = None) -> Columns:
        """A copy of the columns of a species' eldest birds, in id order."""
        rows = self.rows(name, slice(most))
        return {column: self.table.take(column, rows) for column in self.table.shapes}

    def row_of(self, id: int) -> int | None:
        rank = self.census.rank_of(id)
        return None if rank is None else int(self.roster.take("place", np.array([rank]))[0])

    def with_state_of(self, behaviors: list[Behavior]) -> "Population":
        """With columns for what they remember. Those that are there already keep their values."""
        shapes = {name: shape for each in behaviors for name, shape in each.shapes.items()}
        starts = {**self.starts, **{name: start for each in behaviors for name, start in each.starts.items()}}
        if shapes.items() <= self.table.shapes.items():
            return replace(self, starts=starts)
        wider = Table.blank({**self.table.shapes, **shapes}, list(map(len, self.table.groups)))
        for name, shape in wider.shapes.items():
            is_kept = self.table.shapes.get(name) == shape
            wider[name][:] = self.table[name] if is_kept else np.reshape(starts[name], (-1, 1))
        table = replace(wider, period=self.table.period, by_rank=self.table.by_rank)
        return replace(self, table=table, starts=starts)

    def trimmed_shares(self, behaviors: Iterable[Behavior]) -> dict[str, float]:
        """For each of users' rules that has asked for anything, the share of its requests that the budget trimmed."""
        groups = list(filter(None, self.table.groups))
        tallied = [each for each in behaviors if groups and each.tally in self.table.shapes]
        means = {each.name: self.table.mean(each.tally, groups).ravel().tolist() for each in tallied}
        return {name: trimmed / requests for name, (requests, trimmed, _) in means.items() if requests}

    def sorted(self, order_of: Callable[[Vectors], Indices]) -> "Population":
        """It may reorder the table in place, which must be one that no run holds yet."""
        table, roster = self.table.sorted(order_of, self.roster)
        return replace(self, table=table, roster=roster)

    def with_values_of(self, earlier: "Population") -> Table:
        """This table's rows and columns, with the values of an earlier moment where it has any."""
        table, then = self.table, earlier.table
        if earlier.census is self.census and then.shapes is table.shapes:
            return then if earlier.roster is self.roster else then.arranged_like(table, earlier.roster)
        ids, earlier_ids, table, then = self.census.ids, earlier.census.ids, table.on_host(), then.on_host()
        if not len(earlier_ids):
            return table
        ranks = np.searchsorted(earlier_ids, ids)
        rows = then.by_rank.take(ranks, mode="clip").take(table["rank"]).astype(np.intp)
        newcomers = np.flatnonzero(then["id"].take(rows) != table["id"])
        seen = table.with_data(np.empty_like(table.data))
        for name, shape in table.shapes.items():
            if name in SHIFTING or then.shapes.get(name) != shape:
                seen[name][:] = table[name]
            else:
                then[name].take(rows, axis=-1, mode="clip", out=seen[name])
        seen.data[:, newcomers] = table.data[:, newcomers]
        return seen

    def copy(self) -> "Population":
        return replace(self, table=self.table.with_data(self.table.data.copy()))


def _with_roster(table: Table) -> tuple[Table, Table, Census]:
    places = table.rows_by_rank()
    census = Census(table["id"][places], table["species"][places])
    roster = Table.of(id=census.ids, place=places)
    return replace(table, by_rank=roster["place"][: len(places)]), roster, census


NOBODY = Population(*_with_roster(Table.blank(COLUMNS, [0])), (), {})
