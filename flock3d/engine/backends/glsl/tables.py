"""A table in the GPU's memory. Each method does what `Table`'s does, with a kernel from `shaders/engine/`."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.engine.backends.glsl.tree import build_tree, hilbert_order
from flock3d.engine.dtypes import FLOAT, INT
from flock3d.engine.layouts import gpu as layout
from flock3d.engine.opengl.device import Device, Memory, current_device, kernel_source
from flock3d.engine.table import Array, Bounds, Table

SUM_WORKGROUPS = 64  # each returns its own partial sums, which the host adds

Method = TypeVar("Method", bound=Callable[..., Any])

_uploaded: WeakKeyDictionary[Table, "DeviceTable"] = WeakKeyDictionary()


def resident(table: Table, device: Device | None = None) -> "DeviceTable":
    """The table on a device, by default the current one. A table is uploaded only once."""
    device = device or current_device()
    if isinstance(table, DeviceTable) and table.device is device:
        return table
    if table not in _uploaded or _uploaded[table].device is not device:
        _uploaded[table] = DeviceTable(table, device, device.upload(table.data))
    return _uploaded[table]


def spatial_order(positions: Array) -> Array:
    table = resident(Table.of(position=positions))
    return table.device.download(table.order(), 0, table.count)


def _in_device_thread(method: Method) -> Method:
    """Run the whole method in the device's thread, rather than switch threads for each of its calls."""

    @wraps(method)
    def wrapper(table: "DeviceTable", *arguments: Any, **options: Any) -> Any:
        return table.device.call(lambda: method(table, *arguments, **options))

    return cast(Method, wrapper)


class _Region(NamedTuple):
    """Rows in a buffer, stored by component."""

    memory: Memory
    offset: int = 0  # words to the first component of row 0
    stride: int = 0  # words from one component to the next


class DeviceTable(Table):
    device: Device  # type: ignore[assignment]
    memory: Memory
    _size: tuple[int, int]

    def __init__(self, like: Table, device: Device, memory: Memory | None = None) -> None:
        """A table with the layout of another. Without `memory`, it is uninitialised."""
        components, capacity = like.size
        vars(self).update(  # the dataclass is frozen
            dtypes=like.dtypes,
            offsets=like.offsets,
            groups=like.groups,
            period=like.period,
            _size=like.size,
            device=device,
            memory=memory or device.allocate(components * capacity),
        )

    def __repr__(self) -> str:
        return f"<{self.count:,} rows on a GPU>"

    def __reduce__(self) -> Any:
        """It is pickled as a table on the host."""
        return Table, (self.data, self.dtypes, self.offsets, self.groups, self.period, self.by_rank)

    def __getitem__(self, name: str) -> Array:
        if "data" in vars(self):  # already fetched
            return super().__getitem__(name)
        size = self.dtypes[name].components * self.capacity
        return self._as_column(name, self.device.download(self.memory, self.word_offset(name), size))

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    @cached_property
    def data(self) -> NDArray[np.float32]:
        components, capacity = self.size
        return self.device.download(self.memory, 0, components * capacity).view(FLOAT).reshape(self.size)

    @cached_property
    def by_rank(self) -> NDArray[np.int32]:
        return self.rows_by_rank() if "rank" in self.dtypes else np.zeros(0, INT)

    @cached_property
    def tree(self) -> Memory:
        return build_tree(self.device, self, self.memory)

    def successor(self) -> "DeviceTable":
        return DeviceTable(self, self.device)

    def finish(self) -> None:
        self.device.finish()

    def on_host(self) -> Table:
        return self.with_data(self.data)

    @_in_device_thread
    def take(self, name: str, rows: Array) -> Array:
        components = self.dtypes[name].components
        count = len(rows)
        taken = self.device.allocate(components * count)
        if count:
            indices = _Region(self.device.upload(np.asarray(rows, INT)))
            self._copy(count, components, self._region(name), _Region(taken, stride=count), indices)
        return self._as_column(name, self.device.download(taken, 0, components * count))

    @_in_device_thread
    def row(self, row: int) -> Array:
        """`data[:, row]`, without fetching the other rows."""
        components, capacity = self.size
        taken = self.device.allocate(components)
        self._copy(1, components, _Region(self.memory, row, capacity), _Region(taken, stride=1))
        return self.device.download(taken, 0, components).view(FLOAT)

    @_in_device_thread
    def put(self, name: str, rows: Array, values: ArrayLike) -> None:
        dtype = self.dtypes[name]
        count = len(rows)
        if count:
            values = np.broadcast_to(np.asarray(values, dtype.scalar), (dtype.components, count))
            source = _Region(self.device.upload(values), stride=count)
            indices = _Region(self.device.upload(np.asarray(rows, INT)))
            self._copy(count, dtype.components, source, self._region(name), indices, scatters=True)

    @_in_device_thread
    def rows_within(self, rows: range | None = None, **bounds: Bounds) -> Array:
        count, selection = self._select(rows, bounds, lists_rows=True)
        return np.sort(self.device.download(selection, layout.SELECTED_ROWS, count)).astype(np.intp)

    @_in_device_thread
    def count_within(self, rows: range | None = None, **bounds: Bounds) -> int:
        count, _ = self._select(rows, bounds, lists_rows=False)
        return count

    @_in_device_thread
    def mean(self, name: str, groups: Sequence[range]) -> Array:
        period = self._period_of(name)
        frequencies = 2 * np.pi / np.where(period, period, np.inf)  # rad for each unit of length, (3, 1)
        size = layout.SUMS_SIZE * SUM_WORKGROUPS
        partial_sums = self.device.allocate(size)
        totals = np.zeros((3, 3, 1))
        for group in filter(None, groups):
            self.device.run(
                kernel_source("engine/sum"),
                layout.WORKGROUP_SIZE * SUM_WORKGROUPS,
                [self.memory, partial_sums],
                start=self.word_offset(name) + group.start,
                capacity=self.capacity,
                count=len(group),
                frequencies=tuple(frequencies[:, 0]),
            )
            totals += (
                self.device.download(partial_sums, 0, size).view(FLOAT).reshape(-1, 3, 3, 1).sum(axis=0, dtype=float)
            )
        values, sines, cosines = totals
        mean: Array = values / sum(map(len, groups))
        if period.any():  # move to the image of the circular mean that is nearest to the plain one
            offset = np.arctan2(sines, cosines) / frequencies - mean
            mean += offset - period * np.rint(offset / period)
        return mean.astype(FLOAT)

    @_in_device_thread
    def sorted(self, order_of: Callable[[Array], Array], index: Table) -> tuple[Table, Table]:
        """`order_of` is not called: the order is always that of this engine's `spatial_order`."""
        components, capacity = self.size
        table = self.successor()
        old_index = resident(index, self.device)
        self._copy(capacity, components, self._region(), table._region(), _Region(self.order()))
        new_index = old_index.successor()
        self._copy(index.size[0] * index.capacity, 1, old_index._region(), new_index._region())
        for group in self.groups:
            self.device.run(
                kernel_source("engine/index_ranks"),
                len(group),
                [table.memory, new_index.memory],
                ranks=table.word_offset("rank"),
                places=new_index.word_offset("place"),
                first=group.start,
                end=group.stop,
            )
        return table, new_index

    @_in_device_thread
    def order(self) -> Memory:
        """For each row of the table's capacity, the row that belongs there in spatial order."""
        return hilbert_order(self.device, self, self.memory, self.tree)

    @_in_device_thread
    def arranged_like(self, other: Table, index: Table) -> Table:
        components, capacity = self.size
        ranks = resident(other, self.device)._region("rank")
        places = resident(index, self.device)._region("place")
        arranged = self.successor()
        rows = _Region(self.device.allocate(capacity))
        self._copy(capacity, 1, places, rows, ranks)
        self._copy(capacity, components, self._region(), arranged._region(), rows)
        return arranged

    def _region(self, name: str | None = None) -> _Region:
        """One column, or by default the whole table."""
        return _Region(self.memory, 0 if name is None else self.word_offset(name), self.capacity)

    def _as_column(self, name: str, words: Array) -> Array:
        dtype = self.dtypes[name]
        values = words.view(dtype.scalar)
        return values.reshape(3, -1) if dtype.is_vector else values

    def _copy(
        self,
        count: int,
        components: int,
        source: _Region,
        target: _Region,
        indices: _Region | None = None,
        scatters: bool = False,
    ) -> None:
        """Copy rows. With `indices`, gather from those rows of the source, or scatter to those of the target."""
        self.device.run(
            kernel_source("engine/copy_rows"),
            count,
            [source.memory, target.memory, (indices or source).memory],
            source_at=(source.offset, source.stride),
            target_at=(target.offset, target.stride),
            indices_at=indices.offset if indices else -1,
            count=count,
            components=components,
            scatters=scatters,
        )

    def _select(self, rows: range | None, bounds: Mapping[str, Bounds], lists_rows: bool) -> tuple[int, Memory]:
        """Count the rows within bounds. With `lists_rows`, the buffer that is returned also lists them."""
        rows = range(self.count) if rows is None else rows
        tests = [test for name, own in bounds.items() for test in self._bound_tests(name, own)]
        assert len(tests) <= layout.MAX_BOUNDS, "the kernel would ignore the rest"
        selection = self.device.allocate(layout.SELECTED_ROWS + (len(rows) if lists_rows else 0))
        selection.clear(layout.SELECTED_ROWS)
        self.device.run(
            kernel_source("engine/select"),
            len(rows),
            [self.memory, selection],
            first=rows.start,
            end=rows.stop,
            tests=tests + [(0, 0, 0, 0)] * (layout.MAX_BOUNDS - len(tests)),
            test_count=len(tests),
            lists_rows=lists_rows,
        )
        return int(self.device.download(selection, layout.SELECTED_COUNT, 1)[0]), selection

    def _bound_tests(self, name: str, bounds: Bounds) -> list[tuple[int, int, int, int]]:
        """An element of select.comp's `tests` for each component of a column."""
        dtype = self.dtypes[name]
        is_float = dtype.scalar is FLOAT
        widest = (-np.inf, np.inf) if is_float else (np.iinfo(INT).min, np.iinfo(INT).max)

        def bits(bound: Any, default: Any) -> list[int]:
            values = np.asarray(default if bound is None else bound, dtype.scalar).ravel()
            return np.broadcast_to(values, dtype.components).view(INT).tolist()  # type: ignore[no-any-return]

        lows, highs = map(bits, bounds, widest)
        return [(self.word_offset(name, axis), is_float, lows[axis], highs[axis]) for axis in range(dtype.components)]
