"""The numba engine: one kernel takes each tile of rows through all the formulas, as traced and compiled.

A formula is compiled by itself, so switching one off or on never compiles another.
"""

import gc
import importlib
import threading
import time
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from flock3d.engine.backends.llvm.compiler import function_of
from flock3d.engine.backends.llvm.emitter import Assembly, assemble
from flock3d.engine.batch import OWN, SEEN, Formula, follow
from flock3d.engine.codegen import Argument, Arguments, Translations
from flock3d.engine.ir import FLOAT
from flock3d.engine.kernels.jit import address_of, call_formula, kernel, take_next
from flock3d.engine.kernels.scratch import ACTIVE, NOTE, Scratch
from flock3d.engine.kernels.simd import load, store
from flock3d.engine.kernels.tree import spatial_order, tree_of
from flock3d.engine.protocol import Watched
from flock3d.engine.table import TILE, Table
from flock3d.engine.threads import on_all_threads
from flock3d.engine.trace import Trace

__all__ = ["Program", "resident", "spatial_order"]

PIECE = 16 * TILE  # rows that a thread takes at a time; they stay in the nearest cache
PIECES_A_CALL = 128  # then Python gets a turn, to notice Ctrl+C
WORTH_SHARING = 0.0005  # s of work; waking another thread takes a good part of that


class _Compiled(NamedTuple):
    has_note: bool
    assembly: Assembly
    address: int


def _compile(trace: Trace) -> _Compiled:
    assembly = assemble(trace)
    return _Compiled(bool(trace.note), assembly, function_of(assembly.text))


_compiled = Translations(_compile)
_trees: WeakKeyDictionary[Table, Any] = WeakKeyDictionary()
_threads = threading.local()


def resident(table: Table) -> Table:
    return table.on_host()


class _Bound:
    """Formulas, and those of their arguments that stay the same from step to step."""

    def __init__(self, formulas: Sequence[Formula], inputs: Any) -> None:
        self.formulas = [_compiled.of(formula, inputs) for formula in formulas]
        arguments = Arguments([each.assembly.arguments for each in self.formulas], inputs, _word)
        self.words, addresses = arguments.words, [each.address for each in self.formulas]
        self.calls = np.column_stack([addresses, arguments.firsts[:-1]]).astype(np.int64)
        self.lists = 1 + max((number for each in self.formulas for number, _ in each.assembly.searches), default=0)
        self.searched = {path for each in self.formulas for _, path in each.assembly.searches}


class Program:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._formulas = formulas
        self._bound: _Bound | None = None
        self._work = np.inf  # s that the last run took, on all threads

    def run(self, inputs: Any, group: range, new: Table) -> None:
        bound, old = self._bind(inputs), follow(inputs, OWN)
        words, rows = bound.words(inputs), _most_rows(bound, inputs)

        next_row, seconds = np.array([group.start]), []

        def take_pieces() -> None:
            scratch, began = _scratch(bound.lists, rows), time.perf_counter()
            try:
                while _run(next_row, group.stop, bound.calls, words, old.data, new.data, scratch.address, True):
                    pass
            finally:
                next_row[0] = group.stop  # after Ctrl+C the other threads stop too
            seconds.append(time.perf_counter() - began)

        is_shared = self._work > WORTH_SHARING and len(group) > PIECE
        on_all_threads(take_pieces) if is_shared else take_pieces()
        self._work = sum(seconds)
        _collect_once()

    def watch(self, inputs: Any, row: int, new: Table) -> list[Watched]:
        bound, old = self._bind(inputs), follow(inputs, OWN)
        words, lane, watched = bound.words(inputs), row % TILE, []
        for index, formula in enumerate(bound.formulas):
            scratch = _scratch(bound.lists, _most_rows(bound, inputs))
            scratch.words[ACTIVE + lane] = 0
            call = bound.calls[index : index + 1]
            _run(np.array([row - lane]), row + 1, call, words, old.data, new.data, scratch.address, index == 0)
            if not scratch.words[ACTIVE + lane]:
                watched.append(Watched())
                continue
            note = scratch.words.view(FLOAT)[NOTE + lane : ACTIVE : TILE].copy() if formula.has_note else None
            lists = [number for number, path in formula.assembly.searches if path in (OWN, SEEN)]
            searches = [scratch.found(number, lane) for number in lists]
            watched.append(Watched(note, searches, new.data[:, row].copy()))
        return watched

    def _bind(self, inputs: Any) -> _Bound:
        self._bound = self._bound or _Bound(self._formulas, inputs)
        return self._bound


@kernel
def _run(next_row: Any, end: int, calls: Any, words: Any, old: Any, new: Any, scratch: int, from_the_old: bool) -> bool:
    """Take pieces from a counter that all threads share, and return whether any are left.

    Each of `calls` is a formula's address, and the place of its first argument among the words.
    """
    arguments, old_address, new_address = address_of(words), address_of(old), address_of(new)
    for _ in range(PIECES_A_CALL):
        first = take_next(next_row, PIECE)
        if first >= end:
            return False
        last = min(first + PIECE, -(-end // TILE) * TILE)
        for part in range(len(old) if from_the_old else 0):
            for tile in range(first, last, TILE):
                store(new, part * old.shape[1] + tile, load(old, part * old.shape[1] + tile))
        for tile in range(first, last, TILE):
            for index in range(len(calls)):
                own_arguments = arguments + 8 * calls[index, 1]
                call_formula(calls[index, 0], own_arguments, old_address, new_address, tile, end, scratch)
    return True


@cache
def _collect_once() -> None:
    """Numba's first call leaves cycles that hold its callers' frames, and with them a whole table."""
    gc.collect()


def _word(argument: Argument, inputs: Any) -> int:
    what, path, detail = argument
    if what == "search":  # imported on demand, since each takes a while to load
        return int(
            importlib.import_module(f"flock3d.engine.kernels.{'nearest' if detail else 'radius'}_search").search.address
        )
    found = follow(inputs, path)
    if what == "tree":
        if found not in _trees:
            _trees.setdefault(found, tree_of(found))
        return int(_trees[found].address)
    name, part = detail
    offset = (found.firsts[name] + part) * found.data.strides[0]
    return int(offset if what == "offset" else found.address + offset)


def _most_rows(bound: _Bound, inputs: Any) -> int:
    return max((int(follow(inputs, path).data.shape[1]) for path in bound.searched), default=0)


def _scratch(lists: int, rows: int) -> Scratch:
    """This thread's own."""
    scratch: Scratch | None = getattr(_threads, "scratch", None)
    if scratch is None or len(scratch.lists) < lists or scratch.rows < rows:
        scratch = _threads.scratch = Scratch(lists, rows)
    scratch.forget()
    return scratch
