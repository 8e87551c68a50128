"""Dispatching a group's formulas, one slice of rows at a time.

No dispatch may run long, since Windows resets a GPU that is busy for two seconds. So a slice whose searches exceed a
budget of work aborts itself, and is run again as smaller slices. No row's result depends on its slice.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from flock3d.engine.arguments import PackedArguments
from flock3d.engine.backends.glsl.emitter import Shader, emit_shader
from flock3d.engine.backends.glsl.tables import DeviceTable, resident
from flock3d.engine.batch import Formula
from flock3d.engine.codegen import CodeCache
from flock3d.engine.dtypes import FLOAT
from flock3d.engine.errors import DeviceError
from flock3d.engine.inputs import CURRENT_TABLE, OWN_TABLES, resolve
from flock3d.engine.layouts import gpu as layout
from flock3d.engine.layouts.gpu import WORKGROUP_SIZE
from flock3d.engine.opengl.device import Memory, kernel_source
from flock3d.engine.protocol import ProbeResult
from flock3d.engine.table import Array, Table, round_up_to_tile

MAX_SLICE_ROWS = 1 << 19
WORK_BUDGET = 1 << 21  # for one slice, in units of 256 boxes and rows tested (TESTS_PER_UNIT in formula.glsl)

_shaders = CodeCache(emit_shader)


class Program:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._formulas = formulas
        self._slice_rows = MAX_SLICE_ROWS
        self._linked: tuple[list[Shader], PackedArguments] | None = None

    def run(self, inputs: Any, group: range, new: Table) -> None:
        step = self._step(inputs, new)
        start = group.start
        while start < group.stop:
            rows = range(start, min(start + self._slice_rows, group.stop))
            work, is_unfinished = step.device.call(step.run_slice, rows)
            was_aborted = work > WORK_BUDGET
            if is_unfinished or (was_aborted and len(rows) <= WORKGROUP_SIZE):
                raise DeviceError("a bird has more neighbours than one thread of this device can go through")
            if was_aborted:  # how much more work it needed is unknown
                self._resize_slices(len(rows) // 8)
            else:  # aim for half the budget
                self._resize_slices(len(rows) * WORK_BUDGET // (2 * work + 1))
                start = rows.stop

    def probe(self, inputs: Any, row: int, new: Table) -> list[ProbeResult]:
        step = self._step(inputs, new)
        return step.device.call(step.probe, row)

    def _resize_slices(self, rows: int) -> None:
        self._slice_rows = min(max(rows // WORKGROUP_SIZE, 1) * WORKGROUP_SIZE, MAX_SLICE_ROWS)

    def _step(self, inputs: Any, new: Table) -> "_Step":
        assert isinstance(new, DeviceTable)
        if self._linked is None:
            shaders = [_shaders.get(formula, inputs) for formula in self._formulas]
            self._linked = shaders, PackedArguments([shader.arguments for shader in shaders], inputs)
        return _Step(*self._linked, inputs, new)


class _SharedBuffers(NamedTuple):
    """What every formula of a slice binds, in the order of their bindings."""

    report: Memory
    new_table: Memory
    cache: Memory


class _Step:
    """One group's shaders, with this step's arguments and tables. Its methods run in the device's thread."""

    def __init__(self, shaders: list[Shader], arguments: PackedArguments, inputs: Any, new: DeviceTable) -> None:
        self.device = new.device
        self._shaders = shaders
        self._new = new
        self._arguments = np.split(arguments.values(inputs), arguments.offsets[1:-1])
        # Resolve the tables in the caller's thread, since some are computed on demand.
        paths = {CURRENT_TABLE} | {buffer.table for shader in shaders for buffer in shader.buffers}
        self._tables = {path: resolve(inputs, path) for path in paths}

    def run_slice(self, rows: range) -> tuple[int, bool]:
        """Returns the work that the slice used, and whether the device cut a thread's loop short."""
        shared = self._begin_slice(rows, layout.REPORT_NEIGHBORS)
        for index in range(len(self._shaders)):
            self._dispatch(index, rows, shared, is_probing=False)
        status = self.device.download(shared.report, 0, layout.REPORT_STATUS_SIZE)
        return int(status[layout.REPORT_WORK]), bool(status[layout.REPORT_UNFINISHED])

    def probe(self, row: int) -> list[ProbeResult]:
        rows = range(row, row + 1)
        shared = self._begin_slice(rows, layout.REPORT_NEIGHBORS + layout.NEIGHBOR_SIZE * layout.MAX_PROBED_NEIGHBORS)
        results = []
        for index, shader in enumerate(self._shaders):
            shared.report.clear(layout.REPORT_NEIGHBORS)
            self._dispatch(index, rows, shared, is_probing=True)
            results.append(self._read_probe(shader, shared.report, row))
        return results

    def _read_probe(self, shader: Shader, memory: Memory, row: int) -> ProbeResult:
        report = self.device.download(memory, 0, layout.REPORT_NEIGHBORS)
        if not report[layout.REPORT_IS_ACTIVE]:
            return ProbeResult()
        count = min(report[layout.REPORT_NEIGHBOR_COUNT], layout.MAX_PROBED_NEIGHBORS)
        neighbors = self.device.download(memory, layout.REPORT_NEIGHBORS, layout.NEIGHBOR_SIZE * count)
        neighbors = neighbors.reshape(-1, layout.NEIGHBOR_SIZE)
        floats = report.view(FLOAT)
        searches: list[tuple[float, Array]] = []
        for index, table in enumerate(shader.searches):
            if table in OWN_TABLES:
                found = neighbors[neighbors[:, layout.NEIGHBOR_SEARCH] == index, layout.NEIGHBOR_ROW]
                searches.append((float(floats[layout.REPORT_RADII + index]), found))
        vector = floats[layout.REPORT_VECTOR :][:3] if shader.has_probe else None
        return ProbeResult(vector, searches, self._new.row(row))

    def _begin_slice(self, rows: range, report_size: int) -> _SharedBuffers:
        """Copy the slice's rows from the old table, with the unused ones that follow, and reset the other buffers."""
        new = self._new
        components, capacity = new.size
        stride = _cache_stride(rows)
        report = self.device.allocate(report_size)
        shared = _SharedBuffers(report, new.memory, self.device.allocate(layout.CACHE_SIZE * stride))
        old = resident(self._tables[CURRENT_TABLE], self.device)
        end = round_up_to_tile(rows.stop)
        if end >= new.count:
            end = capacity
        uniforms = {"first": rows.start, "end": end, "components": components, "capacity": capacity}
        source = kernel_source("engine/begin_slice")
        self.device.run(source, end - rows.start, [*shared, old.memory], **uniforms, cache_stride=stride)
        return shared

    def _dispatch(self, index: int, rows: range, shared: _SharedBuffers, is_probing: bool) -> None:
        shader = self._shaders[index]
        buffers = list(shared)
        for path, is_tree in shader.buffers:
            table = resident(self._tables[path], self.device)
            buffers.append(table.tree if is_tree else table.memory)
        self.device.run(
            shader.text,
            len(rows),
            buffers,
            first=rows.start,
            end=rows.stop,
            cache_stride=_cache_stride(rows),
            arguments=self._arguments[index].tolist(),
            budget=WORK_BUDGET,
            is_probing=is_probing,
        )


def _cache_stride(rows: range) -> int:
    """The slice's length, rounded up to a power of two so that the cache's buffer can be reused."""
    return 1 << (len(rows) - 1).bit_length()
