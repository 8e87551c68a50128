"""Every bird of every species, as one table. A table is never changed once a run holds it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.columns import COLUMNS, INTEGER
from flock3d.engine.table import ColumnDType, ColumnSet, Table
from flock3d.geometry.vectors import Indices, Vectors
from flock3d.sim.kernels.births import BIRTH_MARK

POSITIONAL_COLUMNS = ("rank", "species")  # indices, which shift as other birds and species come and go

Columns = dict[str, NDArray[Any]]  # of N birds: each (N,) or (3, N)
Past = tuple["Population", ...]  # as the last few steps found them, oldest first


class Ranks:
    """The id and the species of each rank. A bird's rank is its index among all birds, in id order.

    Populations share one of these until birds come or go.
    """

    def __init__(self, ids: Indices, species: Indices) -> None:
        self.ids = ids  # (N,) rising
        self.species = species  # (N,)
        self._members: dict[int, tuple[Indices, Indices]] = {}

    def members(self, species: int) -> tuple[Indices, Indices]:
        """The ranks of a species' birds, and their ids."""
        if species not in self._members:
            ranks = np.flatnonzero(self.species == species)
            ids = self.ids[ranks].astype(np.int64)
            ids.flags.writeable = False
            self._members[species] = ranks, ids
        return self._members[species]

    def rank_of(self, id: int) -> int | None:
        rank = int(np.searchsorted(self.ids, np.int32(min(id, np.iinfo(np.int32).max))))
        return rank if rank < len(self.ids) and int(self.ids[rank]) == id else None


@dataclass(frozen=True, eq=False)
class Population:
    """Each species is a group of the table's rows. Within a group, the rows are in the engine's spatial order."""

    table: Table
    id_index: Table  # by rank: each bird's `id`, and as `place` its row
    ranks: Ranks
    names: tuple[str, ...]  # of the species
    initial_values: Mapping[str, Any]  # of the columns that rules added

    @classmethod
    def of(
        cls,
        birds: Mapping[str, Columns],
        column_types: Mapping[str, ColumnDType],
        initial_values: Mapping[str, Any],
        period: Vectors,
    ) -> "Population":
        """From each species' columns. A column that is missing gets its initial value."""
        table = Table.zeros(column_types, [len(columns["id"]) for columns in birds.values()])
        for index, (group, columns) in enumerate(zip(table.groups, birds.values(), strict=True)):
            for name in column_types:
                initial = np.reshape(initial_values.get(name, 0), (-1, 1))
                table[name][..., group.start : group.stop] = columns.get(name, initial)
            table["species"][group.start : group.stop] = index
        return cls.ranked(table, tuple(period[:, 0].tolist()), tuple(birds), initial_values)

    @classmethod
    def ranked(
        cls, table: Table, period: tuple[float, ...], names: tuple[str, ...], initial_values: Mapping[str, Any]
    ) -> "Population":
        """From a new table, whose column `rank` this fills in."""
        rows = table.rows_in_use()
        table["rank"][rows[np.argsort(table["id"][rows], kind="stable")]] = np.arange(len(rows))
        return cls(*_indexed(replace(table, period=period)), names, initial_values)

    @property
    def has_births(self) -> bool:
        """Whether any rule of the run so far could spawn."""
        return any(BIRTH_MARK in name for name in self.table.dtypes)

    @property
    def nbytes(self) -> int:
        return sum(4 * math.prod(each.size) for each in (self.table, self.id_index))

    def group(self, name: str) -> range:
        return self.table.groups[self.names.index(name)] if name in self.names else range(0)

    def members(self, name: str) -> tuple[Indices, Indices]:
        """The ranks of a species' birds, and their ids."""
        return self.ranks.members(self.names.index(name) if name in self.names else -1)

    def rows(self, name: str, which: Indices | slice = slice(None)) -> Indices:
        """The rows of a species' birds in id order, or of some of them."""
        return self.id_index.take("place", self.members(name)[0][which])

    def row_of(self, id: int) -> int | None:
        rank = self.ranks.rank_of(id)
        return None if rank is None else int(self.id_index.take("place", np.array([rank]))[0])

    def birds(self, name: str, count: int | None = None) -> Columns:
        """A copy of a species' columns in id order, cut to the first `count` birds."""
        rows = self.rows(name, slice(count))
        return {column: self.table.take(column, rows) for column in self.table.dtypes}

    def with_birds(self, birds: Mapping[str, Columns], period: Vectors) -> "Population":
        """Other birds, with the same columns."""
        return Population.of(birds, self.table.dtypes, self.initial_values, period)

    def with_state_of(self, rules: Sequence[ColumnSet]) -> "Population":
        """With columns for the rules' state. Those that exist already keep their values."""
        added = {name: kind for each in rules for name, kind in each.column_types.items()}
        initial_values = dict(self.initial_values)
        for rule in rules:
            initial_values.update(rule.initial_values)
        if added.items() <= self.table.dtypes.items():
            return Population(self.table, self.id_index, self.ranks, self.names, initial_values)
        wider = Table.zeros({**self.table.dtypes, **added}, list(map(len, self.table.groups)), self.table.room)
        for name, kind in wider.dtypes.items():
            is_kept = self.table.dtypes.get(name) == kind
            wider[name][:] = self.table[name] if is_kept else np.reshape(initial_values[name], (-1, 1))
        table = replace(wider, period=self.table.period, by_rank=self.table.by_rank)
        return replace(self, table=table, initial_values=initial_values)

    def with_room(self, room: tuple[int, ...]) -> "Population":
        """The same rows in the same order, with so many reserved for each species; or with (), none to spare."""
        old = self.table
        table = Table.zeros(old.dtypes, list(map(len, old.groups)), room)
        for source, target in zip(old.groups, table.groups, strict=True):
            table.data[:, target.start : target.stop] = old.data[:, source.start : source.stop]
        return self.with_rows(replace(table, period=old.period))

    def with_rows(self, table: Table) -> "Population":
        """Any birds of the same species and columns, whose ranks are filled in."""
        return Population(*_indexed(table), self.names, self.initial_values)

    def trimmed_shares(self, behaviors: Iterable[Behavior]) -> dict[str, float]:
        """For each user's rule that has made requests, the share of them that the budget trimmed."""
        groups = list(filter(None, self.table.groups))
        tallied = [each for each in behaviors if groups and each.tally_column in self.table.dtypes]
        means = {each.name: self.table.mean(each.tally_column, groups).ravel().tolist() for each in tallied}
        return {name: trimmed / requests for name, (requests, trimmed, _) in means.items() if requests}

    def sorted(self, order_of: Callable[[Vectors], Indices]) -> "Population":
        """This may reorder the table in place, so no run may hold it yet."""
        table, id_index = self.table.sorted(order_of, self.id_index)
        return replace(self, table=table, id_index=id_index)

    def with_values_of(self, other: "Population") -> Table:
        """This table's rows and columns, with the values of another step for the birds and columns that it has."""
        if other.ranks is self.ranks and other.table.dtypes is self.table.dtypes:
            is_same_order = other.id_index is self.id_index
            return other.table if is_same_order else other.table.arranged_like(self.table, other.id_index)
        table, source = self.table.on_host(), other.table.on_host()
        if not (len(other.ranks.ids) and len(self.ranks.ids)):
            return table
        source_ranks = np.searchsorted(other.ranks.ids, self.ranks.ids)
        source_rows = source.by_rank.take(source_ranks, mode="clip").take(table["rank"]).astype(np.intp)
        newcomers = np.flatnonzero(source["id"].take(source_rows) != table["id"])
        merged = table.with_data(np.empty_like(table.data))
        for name, kind in table.dtypes.items():
            if name in POSITIONAL_COLUMNS or source.dtypes.get(name) != kind:
                merged[name][:] = table[name]
            else:
                source[name].take(source_rows, axis=-1, mode="clip", out=merged[name])
        merged.data[:, newcomers] = table.data[:, newcomers]
        return merged

    def with_table(self, table: Table, id_index: Table) -> "Population":
        """The same birds at another step. The index differs if the rows have been sorted since."""
        if id_index is not self.id_index or table.by_rank is not self.table.by_rank:
            table = replace(table, by_rank=id_index["place"][: id_index.count])
        return Population(table, id_index, self.ranks, self.names, self.initial_values)

    def without(self, ids: list[int], period: Vectors) -> "Population":
        survivors = {}
        for name in self.names:
            birds = self.birds(name)
            is_kept = ~np.isin(birds["id"], ids)
            survivors[name] = {column: values[..., is_kept] for column, values in birds.items()}
        return self.with_birds(survivors, period)

    def copy(self) -> "Population":
        table = self.table.with_data(self.table.data.copy())
        return Population(table, self.id_index, self.ranks, self.names, self.initial_values)


def _indexed(table: Table) -> tuple[Table, Table, Ranks]:
    rows = table.rows_by_rank()
    ranks = Ranks(table["id"][rows], table["species"][rows])
    id_index = Table.zeros({"id": INTEGER, "place": INTEGER}, [len(rows)], (sum(table.room),) if table.room else ())
    id_index["id"][: len(rows)] = ranks.ids
    id_index["place"][: len(rows)] = rows
    return replace(table, by_rank=id_index["place"][: len(rows)]), id_index, ranks


EMPTY_POPULATION = Population(*_indexed(Table.zeros(COLUMNS, [0])), (), {})
