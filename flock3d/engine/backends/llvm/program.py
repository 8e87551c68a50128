"""A group's formulas as stages: compiled, linked with their arguments, and run over the group's tiles."""

import itertools
import weakref
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from flock3d.engine.arguments import Argument, PackedArguments
from flock3d.engine.backends.llvm.compiler import function_address
from flock3d.engine.backends.llvm.emitter import LlvmFunction, emit_llvm
from flock3d.engine.backends.llvm.live_tables import LiveGroup, LiveTable
from flock3d.engine.backends.llvm.schedule import Schedule
from flock3d.engine.backends.llvm.scratch import NO_SCRATCH, ScratchSize, thread_scratch
from flock3d.engine.backends.llvm.stages import LONG_BYTES, Cell, Stage, address_of, chunk_count
from flock3d.engine.batch import Formula
from flock3d.engine.codegen import CodeCache
from flock3d.engine.inputs import CURRENT_TABLE, OWN_TABLES, PathReader, changes_per_step, resolve
from flock3d.engine.layouts.cpu import CALL
from flock3d.engine.protocol import ProbeResult
from flock3d.engine.table import TILE, Array, Table
from flock3d.engine.trace import Trace, cached_trace

# A thread takes a chunk of rows at a time. Small ones balance the threads, and the largest still fits in the L1 cache.
MIN_CHUNK_ROWS = 4 * TILE
MAX_CHUNK_ROWS = 16 * TILE
WANTED_CHUNKS = 64


class _CompiledFormula(NamedTuple):
    function: LlvmFunction
    address: int
    prologue_address: int


def _compile(trace: Trace) -> _CompiledFormula:
    function = emit_llvm(trace)
    return _CompiledFormula(function, *(function_address(function.text, name) for name in ("formula", "prologue")))


_compiled = CodeCache(_compile)


def resident(table: Table) -> Table:
    return table.on_host()


class _Linked:
    """Compiled formulas with their arguments, for one combination of the inputs that traces are specialised on."""

    def __init__(self, formulas: Sequence[Formula], inputs: Any) -> None:
        compiled = [_compiled.get(formula, inputs) for formula in formulas]
        self.functions = [each.function for each in compiled]
        self.arguments = PackedArguments([function.arguments for function in self.functions], inputs)
        offsets = LONG_BYTES * self.arguments.offsets[:-1]
        calls = [(each.address, each.prologue_address, offset) for each, offset in zip(compiled, offsets, strict=True)]
        self.calls = np.array(calls, CALL)
        searches = [search for function in self.functions for search in function.searches]
        self._list_count = 1 + max((search.list_index for search in searches), default=0)
        self._searched_tables = {CURRENT_TABLE, *(search.table for search in searches)}

        static = {path: value for each in formulas for path, value in cached_trace(each, inputs).static_inputs.items()}
        self._read_static = PathReader(static, inputs)
        self._static = list(static.values())

    def is_valid_for(self, inputs: Any) -> bool:
        try:
            return self._read_static(inputs) == self._static
        except (AttributeError, KeyError):
            return False

    def scratch_size(self, inputs: Any, per_step_inputs: Any) -> ScratchSize:
        tables = (
            resolve(per_step_inputs if changes_per_step(path) else inputs, path) for path in self._searched_tables
        )
        return ScratchSize(self._list_count, max(table.capacity for table in tables))


@lru_cache(maxsize=64)
def _variants(formulas: tuple[weakref.ref[Formula], ...]) -> list[_Linked]:
    """Those linked so far, which later programs of the same formulas reuse. The key keeps no formula alive."""
    return []


class ProgramStages:
    """A program's stages in one schedule, and the arguments that they read."""

    def __init__(self, linked: _Linked, group: LiveGroup, per_step: list[Any], old: LiveTable, new: LiveTable) -> None:
        self.structure = (linked, group, per_step)
        self.functions = linked.functions
        self.calls = linked.calls
        self.scratch_size = NO_SCRATCH
        self._arguments = np.zeros(linked.arguments.offsets[-1], np.int64)
        self._constants: list[tuple[list[int], int]] = []  # per-step arguments that turn out not to change
        address = address_of(self._arguments)
        relocations = []
        for slots, value in zip(linked.arguments.per_step.values(), per_step, strict=True):
            if isinstance(value, Cell):
                relocations += [(address + LONG_BYTES * slot, value) for slot in slots]
            else:
                self._constants.append((slots, value))
        self.stages = [
            _prologue_stage(linked.calls, self._arguments, relocations=relocations),
            _formula_stage(
                linked.calls, self._arguments, group, old.address, new.address, (new.components, new.capacity)
            ),
        ]

    @property
    def slots(self) -> list[tuple[int, Argument]]:
        """The address of each argument."""
        arguments = [argument for function in self.functions for argument in function.arguments]
        return list(zip(itertools.count(address_of(self._arguments), LONG_BYTES), arguments))

    def bind(self, inputs: Any, live_inputs: Any) -> None:
        linked, _, _ = self.structure
        self._binding = linked.arguments.bind(inputs)  # it keeps the tables alive
        self._arguments[:] = self._binding.values
        for slots, value in self._constants:
            self._arguments[slots] = value
        self.scratch_size = linked.scratch_size(inputs, live_inputs)


class Program:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._formulas = formulas
        self._linked: _Linked | None = None

    def stages(
        self, inputs: Any, group: LiveGroup, live_inputs: Any, new: LiveTable, previous: ProgramStages | None
    ) -> ProgramStages:
        """The stages that do what `run` does, in every round of a schedule.

        The per-step inputs are read from `live_inputs`, in which a table is a `LiveTable` and a number may be a `Cell`.
        If only numbers and tables have changed, `previous` is given the new ones, and returned.
        """
        linked = self._link(inputs)
        per_step = [argument.value(live_inputs) for argument in linked.arguments.per_step]
        stages = previous
        if stages is None or stages.structure != (linked, group, per_step):
            stages = ProgramStages(linked, group, per_step, resolve(live_inputs, CURRENT_TABLE), new)
        stages.bind(inputs, live_inputs)
        return stages

    def run(self, inputs: Any, group: range, new: Table) -> None:
        linked = self._link(inputs)
        arguments = linked.arguments.values(inputs)
        old = resolve(inputs, CURRENT_TABLE)
        stages = [
            _prologue_stage(linked.calls, arguments),
            _formula_stage(linked.calls, arguments, _fixed(group), old.data, new.data, new.size),
        ]
        Schedule(stages, linked.scratch_size(inputs, inputs)).run()

    def probe(self, inputs: Any, row: int, new: Table) -> list[ProbeResult]:
        """Run the row's tile through one formula at a time, and read the scratch after each."""
        linked = self._link(inputs)
        old = resolve(inputs, CURRENT_TABLE)
        arguments = linked.arguments.values(inputs)
        Schedule([_prologue_stage(linked.calls, arguments)]).run()
        lane = row % TILE
        tile = slice(row - lane, row - lane + TILE)
        new.data[:, tile] = old.data[:, tile]
        call = np.empty(1, CALL)
        stage = _formula_stage(
            call, arguments, _fixed(range(tile.start, row + 1)), old.data, new.data, (0, new.capacity)
        )
        scratch_size = linked.scratch_size(inputs, inputs)
        schedule = Schedule([stage], scratch_size)
        scratch = thread_scratch(scratch_size)
        results = []
        for function, call[0] in zip(linked.functions, linked.calls, strict=True):
            scratch.active[lane] = 0  # a formula that masks out the whole tile returns without writing this
            schedule.run()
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
            variants = _variants(tuple(map(weakref.ref, self._formulas)))
            self._linked = next((each for each in variants if each.is_valid_for(inputs)), None)
            if self._linked is None:
                self._linked = _Linked(self._formulas, inputs)
                variants.append(self._linked)
        return self._linked


def _fixed(rows: range) -> LiveGroup:
    return LiveGroup(rows.start, rows.stop, len(rows))


def _prologue_stage(calls: Array, arguments: Array, **options: Any) -> Stage:
    return Stage("tiles.run_prologues", calls=calls, call_count=len(calls), arguments=arguments, **options)


def _formula_stage(
    calls: Array, arguments: Array, rows: LiveGroup, old: Array | Cell, new: Array | Cell, copied_size: tuple[int, int]
) -> Stage:
    """`copied_size` is the number of components that the new table takes from the old, and their capacity."""
    chunk_rows = min(max(rows.room // (WANTED_CHUNKS * TILE) * TILE, MIN_CHUNK_ROWS), MAX_CHUNK_ROWS)
    return Stage(
        "tiles.run_formulas",
        items=chunk_count(rows.room, chunk_rows),
        calls=calls,
        call_count=len(calls),
        arguments=arguments,
        old=old,
        new=new,
        copied_components=copied_size[0],
        capacity=copied_size[1],
        start=rows.start,
        end=rows.stop,
        chunk_rows=chunk_rows,
    )
