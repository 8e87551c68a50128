"""The gpu engine: each formula is a compute shader, and the tables stay in the GPU's memory.

Rows are taken a slice at a time, through all the formulas. A slice whose searches go over a budget of work stops
itself, and is taken again in smaller ones. No row depends on its slice, so the result is the same.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from flock3d.engine.backends.glsl.emitter import REMEMBERED, Shader, shader_of
from flock3d.engine.backends.glsl.tables import DeviceTable, resident
from flock3d.engine.batch import OWN, Formula, follow
from flock3d.engine.codegen import Argument, Arguments, Translations
from flock3d.engine.errors import DeviceError
from flock3d.engine.ir import FLOAT
from flock3d.engine.opengl.device import GROUP, Memory, kernel_source
from flock3d.engine.protocol import Watched
from flock3d.engine.table import TILE, Array, Table

__all__ = ["Program", "resident", "spatial_order"]

MOST_ROWS = 1 << 19  # in a slice
BUDGET = 1 << 21  # for a slice, in tallies of 256 boxes and rows tested
# As in formula.glsl.
KEPT_WORDS = 29
WORK, UNFINISHED, IS_ACTIVE, NOTE, NOTED, RADII, FOUND = 0, 1, 2, 3, 6, 7, 39
MOST_NOTED = 1 << 16

_shaders = Translations(shader_of)


def spatial_order(positions: Array) -> Array:
    table = resident(Table.of(position=positions))
    return table.device.fetch(table.order(), 0, table.count)


class Program:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        self._formulas, self._rows_at_once = formulas, MOST_ROWS
        self._bound: tuple[list[Shader], Arguments] | None = None

    def run(self, inputs: Any, group: range, new: Table) -> None:
        assert isinstance(new, DeviceTable)
        step, first = _Step(*self._bind(inputs), inputs, new), group.start
        while first < group.stop:
            rows = range(first, min(first + self._rows_at_once, group.stop))
            work, is_unfinished = new.device.do(step.take, rows).tolist()
            if is_unfinished or (work > BUDGET and len(rows) <= GROUP):
                raise DeviceError("a bird has more neighbours than one thread of this device can go through")
            # What stopped itself may have needed any amount more.
            fitting = len(rows) // 8 if work > BUDGET else len(rows) * BUDGET // (2 * work + 1)
            self._rows_at_once = min(max(fitting // GROUP, 1) * GROUP, MOST_ROWS)
            first = first if work > BUDGET else rows.stop

    def watch(self, inputs: Any, row: int, new: Table) -> list[Watched]:
        assert isinstance(new, DeviceTable)
        return new.device.do(_Step(*self._bind(inputs), inputs, new).watch, row)

    def _bind(self, inputs: Any) -> tuple[list[Shader], Arguments]:
        if not self._bound:
            shaders = [_shaders.of(formula, inputs) for formula in self._formulas]
            self._bound = shaders, Arguments([each.arguments for each in shaders], inputs, _offset)
        return self._bound


class _Step:
    """The shaders of one group, with this step's arguments and buffers."""

    def __init__(self, shaders: list[Shader], arguments: Arguments, inputs: Any, new: DeviceTable) -> None:
        self._shaders, self._new, self._device = shaders, new, new.device
        self._words = np.split(arguments.words(inputs), arguments.firsts[1:-1])
        paths = {OWN} | {path for each in shaders for path, _ in each.buffers}
        self._tables = {path: follow(inputs, path) for path in paths}  # here, since some are worked out on demand

    def take(self, rows: range) -> Array:
        """Returns the work that it took, and whether the device cut a loop short."""
        shared = self._begin(rows, FOUND)
        for index in range(len(self._shaders)):
            self._dispatch(index, rows, shared, watching=False)
        return self._device.fetch(shared[0], WORK, 2)

    def watch(self, row: int) -> list[Watched]:
        rows, watched, device = range(row, row + 1), [], self._device
        shared = self._begin(rows, FOUND + 2 * MOST_NOTED)
        for index, shader in enumerate(self._shaders):
            shared[0].buffer.write(bytes(4 * FOUND))
            self._dispatch(index, rows, shared, watching=True)
            report = device.fetch(shared[0], 0, FOUND)
            if not report[IS_ACTIVE]:
                watched.append(Watched())
                continue
            searches, found = device.fetch(shared[0], FOUND, 2 * min(report[NOTED], MOST_NOTED)).reshape(-1, 2).T
            radii, note = report[RADII:].view(FLOAT).tolist(), report[NOTE:NOTED].view(FLOAT)
            own = [number for number, path in enumerate(shader.searches) if path in REMEMBERED]
            lists = [(radii[number], found[searches == number]) for number in own]
            watched.append(Watched(note if shader.has_note else None, lists, self._new.row(row)))
        return watched

    def _begin(self, rows: range, reported: int) -> list[Memory]:
        """Copy the rows as the step found them, and the unused ones that follow. Returns what all formulas share."""
        new, device = self._new, self._device
        parts, capacity = new.size
        report, kept = device.memory(reported), device.memory(KEPT_WORDS * _kept_for(rows))
        end = -(-rows.stop // TILE) * TILE
        end = capacity if end >= new.count else end
        memories = [report, new.memory, kept, resident(self._tables[OWN], device).memory]
        where = {"first": rows.start, "end": end, "parts": parts, "capacity": capacity, "kept_for": _kept_for(rows)}
        device.run(kernel_source("engine/begin_slice"), end - rows.start, memories, **where)
        return memories[:3]

    def _dispatch(self, index: int, rows: range, shared: list[Memory], watching: bool) -> None:
        shader, memories = self._shaders[index], list(shared)
        for path, is_tree in shader.buffers:
            table = resident(self._tables[path], self._device)
            memories.append(table.tree if is_tree else table.memory)
        words = self._words[index].tolist()
        where = {"first": rows.start, "end": rows.stop, "kept_for": _kept_for(rows)}
        self._device.run(shader.text, len(rows), memories, **where, words=words, budget=BUDGET, watching=watching)


def _kept_for(rows: range) -> int:
    """A power of two, so that the buffer fits again."""
    return 1 << (len(rows) - 1).bit_length()


def _offset(argument: Argument, inputs: Any) -> int:
    table, (name, part) = follow(inputs, argument.path), argument.detail
    return int((table.firsts[name] + part) * table.size[1])
