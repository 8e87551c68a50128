"""A table in the GPU's memory. Each method does what that of `Table` does, in a kernel of `shaders/engine/`."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.backends.glsl.tree import grow_tree, order_along_curve
from flock3d.engine.ir import FLOAT, INT
from flock3d.engine.opengl.device import GROUP, Device, Memory, device, kernel_source
from flock3d.engine.table import Array, Limits, Table

MOST_LIMITS = 8  # parts, as in select.comp
SUMMERS = 64  # groups of threads, each of which hands in its own sums

Method = TypeVar("Method", bound=Callable[..., Any])

_sent: WeakKeyDictionary[Table, "DeviceTable"] = WeakKeyDictionary()


def resident(table: Table, on: Device | None = None) -> "DeviceTable":
    """The same table on a device. It is sent once."""
    on = on or device()
    if isinstance(table, DeviceTable) and table.device is on:
        return table
    if table not in _sent or _sent[table].device is not on:
        _sent[table] = DeviceTable(table, on, on.send(table.data))
    return _sent[table]


def _on_its_device(method: Method) -> Method:
    @wraps(method)
    def there(table: "DeviceTable", *arguments: Any, **options: Any) -> Any:
        return table.device.do(lambda: method(table, *arguments, **options))

    return cast(Method, there)


class DeviceTable(Table):
    device: Device  # type: ignore[assignment]
    memory: Memory
    _size: tuple[int, int]

    def __init__(self, like: Table, on: Device, memory: Memory | None = None) -> None:
        layout = {name: getattr(like, name) for name in ("shapes", "firsts", "groups", "period")}
        vars(self).update(layout, _size=like.size, device=on, memory=memory or on.memory(like.size[0] * like.size[1]))

    def __repr__(self) -> str:
        return f"<{self.count:,} rows on a GPU>"

    def __reduce__(self) -> Any:
        return Table, (self.data, self.shapes, self.firsts, self.groups, self.period, self.by_rank)

    def __getitem__(self, name: str) -> Array:
        if "data" in vars(self):
            return super().__getitem__(name)
        return self._as_column(
            name, self.device.fetch(self.memory, self.start_of(name), self._parts(name) * self.size[1])
        )

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    @cached_property
    def data(self) -> NDArray[np.float32]:
        return self.device.fetch(self.memory, 0, self.size[0] * self.size[1]).view(FLOAT).reshape(self.size)

    @cached_property
    def by_rank(self) -> NDArray[np.int32]:
        return self.rows_by_rank() if "rank" in self.shapes else np.zeros(0, INT)

    @cached_property
    def tree(self) -> Memory:
        starts = {name: self.start_of(name) if name in self.shapes else -1 for name in ("position", "state", "rank")}
        return grow_tree(self.device, self.memory, self.size[1], self.groups, self.period, starts)

    def start_of(self, name: str) -> int:
        """Words from the start of its memory to a column."""
        return self.firsts[name] * self.size[1]

    def successor(self) -> "DeviceTable":
        return DeviceTable(self, self.device)

    def finish(self) -> None:
        self.device.finish()

    def on_host(self) -> Table:
        return self.with_data(self.data)

    @_on_its_device
    def take(self, name: str, rows: Array) -> Array:
        parts, count = self._parts(name), len(rows)
        taken = self.device.memory(parts * count)
        if count:
            sent = self.device.send(np.asarray(rows, INT))
            self._move(count, parts, (self.memory, self.start_of(name), self.size[1]), (taken, 0, count), (sent, 0))
        return self._as_column(name, self.device.fetch(taken, 0, parts * count))

    @_on_its_device
    def row(self, row: int) -> Array:
        """(parts,)"""
        parts, capacity = self.size
        taken = self.device.memory(parts)
        self._move(1, parts, (self.memory, row, capacity), (taken, 0, 1))
        return self.device.fetch(taken, 0, parts).view(FLOAT)

    @_on_its_device
    def put(self, name: str, rows: Array, values: ArrayLike) -> None:
        parts, count = self._parts(name), len(rows)
        if count:
            given = self.device.send(np.broadcast_to(np.asarray(values, self.shapes[name].kind), (parts, count)))
            target, sent = (self.memory, self.start_of(name), self.size[1]), self.device.send(np.asarray(rows, INT))
            self._move(count, parts, (given, 0, count), target, (sent, 0), scatters=True)

    @_on_its_device
    def rows_within(self, rows: range | None = None, **limits: Limits) -> Array:
        count, found = self._select(rows, limits, lists=True)
        return np.sort(self.device.fetch(found, 1, count)).astype(np.intp)

    @_on_its_device
    def count_within(self, rows: range | None = None, **limits: Limits) -> int:
        return self._select(rows, limits, lists=False)[0]

    @_on_its_device
    def mean(self, name: str, groups: Sequence[range]) -> Array:
        period, totals, sums = self._period_of(name), np.zeros((3, 3, 1)), self.device.memory(9 * SUMMERS)
        turns = (2 * np.pi / np.where(period, period, np.inf))[:, 0]
        for group in filter(None, groups):
            where = {"start": self.start_of(name) + group.start, "capacity": self.size[1], "count": len(group)}
            source = kernel_source("engine/sum")
            self.device.run(source, GROUP * SUMMERS, [self.memory, sums], **where, turns=tuple(turns))
            totals += self.device.fetch(sums, 0, 9 * SUMMERS).view(FLOAT).reshape(-1, 3, 3, 1).sum(axis=0, dtype=float)
        mean = totals[0] / sum(map(len, groups))
        if period.any():
            offset = np.arctan2(totals[1], totals[2]) / turns[:, None] - mean
            mean += offset - period * np.rint(offset / period)
        return mean.astype(FLOAT)  # type: ignore[no-any-return]

    @_on_its_device
    def sorted(self, order_of: Callable[[Array], Array], index: Table) -> tuple[Table, Table]:
        """The order is always that of `spatial_order`."""
        parts, capacity = self.size
        table, old_index = self.successor(), resident(index, self.device)
        self._move(capacity, parts, (self.memory, 0, capacity), (table.memory, 0, capacity), (self.order(), 0))
        new_index = old_index.successor()
        self._move(index.size[0] * index.size[1], 1, (old_index.memory, 0, 0), (new_index.memory, 0, 0))
        for group in self.groups:
            where = {"ranks": table.start_of("rank"), "places": new_index.start_of("place")}
            source, memories = kernel_source("engine/index_ranks"), [table.memory, new_index.memory]
            self.device.run(source, len(group), memories, **where, first=group.start, end=group.stop)
        return table, new_index

    @_on_its_device
    def order(self) -> Memory:
        """For each row of its capacity, the row that belongs there."""
        return order_along_curve(
            self.device, self.memory, self.start_of("position"), self.size[1], self.groups, self.tree
        )

    @_on_its_device
    def arranged_like(self, other: Table, index: Table) -> Table:
        parts, capacity = self.size
        like, places = resident(other, self.device), resident(index, self.device)
        arranged, rows = self.successor(), self.device.memory(capacity)
        ranks = (like.memory, like.start_of("rank"))
        self._move(capacity, 1, (places.memory, places.start_of("place"), 0), (rows, 0, 0), ranks)
        self._move(capacity, parts, (self.memory, 0, capacity), (arranged.memory, 0, capacity), (rows, 0))
        return arranged

    def _parts(self, name: str) -> int:
        return 3 if self.shapes[name].is_vector else 1

    def _as_column(self, name: str, words: Array) -> Array:
        kind, is_vector = self.shapes[name]
        return words.view(kind).reshape(3, -1) if is_vector else words.view(kind)

    def _move(
        self,
        count: int,
        parts: int,
        source: tuple[Memory, int, int],
        target: tuple[Memory, int, int],
        rows: tuple[Memory, int] | None = None,
        scatters: bool = False,
    ) -> None:
        """An end is a memory, its first word, and the words from part to part. It scatters to `rows`, or gathers."""
        memories = [source[0], target[0], rows[0] if rows else source[0]]
        where = {"source_at": source[1:], "target_at": target[1:], "rows_at": rows[1] if rows else -1}
        self.device.run(
            kernel_source("engine/copy_rows"), count, memories, **where, count=count, parts=parts, scatters=scatters
        )

    def _select(self, rows: range | None, limits: Mapping[str, Limits], lists: bool) -> tuple[int, Memory]:
        rows, tests = range(self.count) if rows is None else rows, []
        for name, given in limits.items():
            kind = self.shapes[name].kind
            widest = (-np.inf, np.inf) if kind is FLOAT else (np.iinfo(INT).min, np.iinfo(INT).max)
            ends = [np.asarray(wide if end is None else end, kind) for end, wide in zip(given, widest, strict=True)]
            for part in range(self._parts(name)):
                bits = [int(np.broadcast_to(end.ravel(), self._parts(name)).view(INT)[part]) for end in ends]
                tests.append((self.start_of(name) + part * self.size[1], kind is FLOAT, *bits))
        assert len(tests) <= MOST_LIMITS, "the kernel would not see the rest"
        found = self.device.memory(1 + len(rows) * lists)
        found.buffer.write(bytes(4))
        padded = tests + [(0, 0, 0, 0)] * (MOST_LIMITS - len(tests))
        where = {"first": rows.start, "end": rows.stop, "tests": padded, "test_count": len(tests), "lists": lists}
        self.device.run(kernel_source("engine/select"), len(rows), [self.memory, found], **where)
        return int(self.device.fetch(found, 0, 1)[0]), found
