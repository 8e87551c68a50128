"""Running compiled formulas over a group's tiles, on all threads."""

import gc
import threading
import time
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from flock3d.engine.arguments import PackedArguments
from flock3d.engine.backends.llvm.compiler import load_function
from flock3d.engine.backends.llvm.emitter import LlvmFunction, emit_llvm
from flock3d.engine.batch import Formula
from flock3d.engine.codegen import CodeCache
from flock3d.engine.inputs import CURRENT_TABLE, OWN_TABLES, resolve
from flock3d.engine.kernels.jit import address_of, call_formula, fetch_and_add, kernel
from flock3d.engine.kernels.scratch import Scratch
from flock3d.engine.kernels.simd import load, store
from flock3d.engine.layouts.cpu import ARGUMENT, WORD
from flock3d.engine.protocol import ProbeResult
from flock3d.engine.table import TILE, Array, Table
from flock3d.engine.threads import run_on_all_threads
from flock3d.engine.trace import Trace

CHUNK_ROWS = 16 * TILE  # a thread takes this many at a time; they fit in the L1 cache
CHUNKS_PER_CALL = 128  # then the kernel returns to Python, so that Ctrl+C is noticed
MIN_PARALLEL_SECONDS = 0.0005  # less work stays on one thread, since waking another takes a good part of this


class _CompiledFormula(NamedTuple):
    function: LlvmFunction
    address: int


def _compile(trace: Trace) -> _CompiledFormula:
    function = emit_llvm(trace)
    return _CompiledFormula(function, load_function(function.text))


_compiled = CodeCache(_compile)
_thread_local = threading.local()


def resident(table: Table) -> Table:
    return table.on_host()


class _Linked:
    """A program's compiled formulas, with their arguments."""

    def __init__(self, formulas: Sequence[Formula], inputs: Any) -> None:
        compiled = [_compiled.get(formula, inputs) for formula in formulas]
        self.functions = [each.function for each in compiled]
        self.arguments = PackedArguments([function.arguments for function in self.functions], inputs)
        addresses = [each.address for each in compiled]
        self.calls = np.column_stack([addresses, self.arguments.offsets[:-1]]).astype(np.int64)
        searches = [search for function in self.functions for search in function.searches]
        self.list_count = 1 + max((search.list_index for search in searches), default=0)
        self._searched_tables = {search.table for search in searches}

    def max_capacity(self, inputs: Any) -> int:
        """The capacity of the largest table that is searched."""
        return max((int(resolve(inputs, path).capacity) for path in self._searched_tables), default=0)


class Program:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._formulas = formulas
        self._linked: _Linked | None = None
        self._last_seconds = np.inf  # the last run's work, summed over the threads

    def run(self, inputs: Any, group: range, new: Table) -> None:
        linked = self._link(inputs)
        old = resolve(inputs, CURRENT_TABLE)
        arguments = linked.arguments.values(inputs)
        capacity = linked.max_capacity(inputs)
        next_row = np.array([group.start])
        seconds = []

        def work() -> None:
            scratch = _thread_scratch(linked.list_count, capacity)
            began = time.perf_counter()
            try:
                while _run_chunks(
                    next_row, group.stop, linked.calls, arguments, old.data, new.data, scratch.address, True
                ):
                    pass
            finally:
                next_row[0] = group.stop  # after Ctrl+C the other threads stop too
            seconds.append(time.perf_counter() - began)

        if self._last_seconds > MIN_PARALLEL_SECONDS and len(group) > CHUNK_ROWS:
            run_on_all_threads(work)
        else:
            work()
        self._last_seconds = sum(seconds)
        _collect_garbage_once()

    def probe(self, inputs: Any, row: int, new: Table) -> list[ProbeResult]:
        """Run the row's tile through one formula at a time, and read the scratch after each."""
        linked = self._link(inputs)
        old = resolve(inputs, CURRENT_TABLE)
        arguments = linked.arguments.values(inputs)
        lane = row % TILE
        results = []
        for index, function in enumerate(linked.functions):
            scratch = _thread_scratch(linked.list_count, linked.max_capacity(inputs))
            scratch.active[lane] = 0  # a formula that masks out the whole tile returns without writing this
            call = linked.calls[index : index + 1]
            next_row = np.array([row - lane])
            _run_chunks(next_row, row + 1, call, arguments, old.data, new.data, scratch.address, index == 0)
            if not scratch.active[lane]:
                results.append(ProbeResult())
                continue
            vector = scratch.probed_vector(lane) if function.has_probe else None
            own_searches = [search for search in function.searches if search.table in OWN_TABLES]
            searches = [scratch.search_result(search.list_index, lane) for search in own_searches]
            results.append(ProbeResult(vector, searches, new.data[:, row].copy()))
        return results

    def _link(self, inputs: Any) -> _Linked:
        if self._linked is None:
            self._linked = _Linked(self._formulas, inputs)
        return self._linked


@kernel
def _run_chunks(
    next_row: Array, end: int, calls: Array, arguments: Array, old: Array, new: Array, scratch: int, copies_old: bool
) -> bool:
    """Take chunks of rows from a counter that all threads share, and return whether any may be left.

    Each row of `calls` holds a formula's address and the index of its first argument. With `copies_old`, a chunk of
    the new table is first initialised from the old one.
    """
    arguments_address, old_address, new_address = address_of(arguments), address_of(old), address_of(new)
    components, capacity = old.shape
    for _ in range(CHUNKS_PER_CALL):
        start = fetch_and_add(next_row, CHUNK_ROWS)
        if start >= end:
            return False
        stop = min(start + CHUNK_ROWS, -(-end // TILE) * TILE)
        for component in range(components if copies_old else 0):
            for tile in range(start, stop, TILE):
                store(new, component * capacity + tile, load(old, component * capacity + tile))
        for tile in range(start, stop, TILE):
            for index in range(len(calls)):
                own_arguments = arguments_address + WORD * ARGUMENT * calls[index, 1]
                call_formula(calls[index, 0], own_arguments, old_address, new_address, tile, end, scratch)
    return True


@cache
def _collect_garbage_once() -> None:
    """numba's first call leaves reference cycles that hold its callers' frames, and with them a whole table."""
    gc.collect()


def _thread_scratch(list_count: int, capacity: int) -> Scratch:
    """The calling thread's scratch, large enough and with no cached searches."""
    scratch: Scratch | None = getattr(_thread_local, "scratch", None)
    if scratch is None or len(scratch.lists) < list_count or scratch.capacity < capacity:
        scratch = _thread_local.scratch = Scratch(list_count, capacity)
    scratch.clear_requests()
    return scratch
