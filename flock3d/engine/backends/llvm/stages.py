"""`Stage`, a kernel with its arguments; and `Cell`, an argument that is known only while a schedule runs."""

import struct
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from flock3d.engine.backends.llvm.native import Kind, kernel
from flock3d.engine.layouts.schedule import RELOCATION
from flock3d.engine.table import Array

LONG_BYTES = 8


class Cell(NamedTuple):
    """The value of a 64-bit word in memory, plus a constant. The word's owner must keep it alive."""

    address: int  # of the word
    addend: int = 0
    producers: tuple["Stage", ...] = ()  # the stages that must run before it is read

    def plus(self, offset: int) -> "Cell":
        return Cell(self.address, self.addend + offset, self.producers)


def cell_of(words: Array, index: int = 0, *producers: "Stage") -> Cell:
    return Cell(address_of(words) + LONG_BYTES * index, 0, producers)


def address_of(array: Array) -> int:
    return array.ctypes.data


class Stage:
    """A call of a kernel in each round of a schedule. It keeps the arrays that it is given alive."""

    def __init__(
        self,
        name: str,
        /,
        items: int = 1,
        every: int = 1,
        trigger: Cell | None = None,
        relocations: Iterable[tuple[int, Cell]] = (),
        keeps: object = None,
        **arguments: Any,
    ) -> None:
        """An argument is a number, a `Cell`, or for a pointer a contiguous array, an address, or a list of integers
        and cells.

        The kernel is called once for each of the `items`, in the last of `every` so many rounds, and in any round in
        which the `trigger` is not 0. `relocations` are further addresses to write cells to. `keeps` is whatever else
        it reads.
        """
        function, parameters = kernel(name)
        assert arguments.keys() == parameters.keys(), f"{name} takes {list(parameters)}"
        self._block = np.empty(len(parameters), np.int64)
        block_address = address_of(self._block)
        targets = list(relocations)
        words: list[int] = []
        for parameter, kind in parameters.items():
            value = arguments[parameter]
            if type(value) is list:
                cells = {index: each for index, each in enumerate(value) if type(each) is Cell}
                value = arguments[parameter] = np.array([0 if type(each) is Cell else each for each in value], np.int64)
                targets += [(address_of(value) + LONG_BYTES * index, cell) for index, cell in cells.items()]
            if type(value) is Cell:
                targets.append((block_address + LONG_BYTES * len(words), value))
                value = 0
            elif type(value) is np.ndarray:
                assert value.flags.c_contiguous
                assert kind in (Kind.INT, Kind.RECORD) or value.dtype == kind, f"{parameter} of {name} is {kind}"
                value = address_of(value)
            elif kind == Kind.FLOAT:
                (value,) = struct.unpack("q", struct.pack("d", value))
            words.append(value)
        self._block[:] = words
        self._relocations = np.array([(target, cell.address, cell.addend) for target, cell in targets], RELOCATION)
        self._kept = (arguments, keeps)

        self.items = items
        self.producers: list[Stage] = [producer for _, cell in targets for producer in cell.producers]
        relocations_address = address_of(self._relocations) if targets else 0
        trigger_address = trigger.address if trigger else 0
        self.record = (
            function,
            block_address,
            items,
            every,
            trigger_address,
            relocations_address,
            len(targets),
        )  # a STAGE


def chunk_count(rows: int, chunk_rows: int) -> int:
    return -(-rows // chunk_rows)
