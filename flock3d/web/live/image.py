"""The compiled step's memory in a 32-bit address space: the arrays that its stages reach, with pointers relocated.

Pointers are found as a conservative garbage collector finds them: a 64-bit word that lies inside an array is one.
Only a formula's arguments and a relocation's addend can be large enough to be mistaken, and those are told apart.
"""

import ctypes
import gc
from collections.abc import Container, Iterable, Mapping
from types import FunctionType, ModuleType

import numpy as np
from numpy.lib.array_utils import byte_bounds

from flock3d.engine.backends.llvm.stages import LONG_BYTES
from flock3d.engine.layouts.schedule import RELOCATION
from flock3d.engine.table import Array

MIN_POINTER = 1 << 22  # no platform maps a heap below this, and no count of rows is above it
MAX_POINTER = 1 << 48  # the bits of any normal double are above this
ALIGNMENT = 16  # bytes, of a SIMD vector


class Image:
    """Arrays that hold anything but zeros come first, and only they are carried."""

    def __init__(
        self, roots: Iterable[int], owners: object, functions: Container[int], numbers: Container[int], base: int
    ) -> None:
        """`roots` are addresses. `owners` keeps every array alive. `numbers` are the addresses of words that are no
        pointers. The new addresses begin at `base`.
        """
        arrays = sorted(_reachable_arrays(owners), key=byte_bounds)
        self._starts, self._ends = np.array([byte_bounds(each) for each in arrays]).T
        self._numbers = numbers
        pointers: dict[int, int] = {}  # by the word's own address
        self.function_words: dict[int, int] = {}  # likewise
        reached = dict.fromkeys(map(self._index_of, roots))  # in an order that no address decides
        pending = list(reached)
        while pending:
            index = pending.pop()
            for address, value in self._large_words(arrays[index]):
                if value in functions:
                    self.function_words[address] = value
                    continue
                pointers[address] = value
                target = self._index_of(value)
                if target not in reached:
                    reached[target] = None
                    pending.append(target)

        contents = {index: self._bytes_of(index) for index in reached}
        self._new_starts: dict[int, int] = {}
        self.size = base  # bytes, of the whole memory
        for index in sorted(reached, key=lambda index: not contents[index].any()):
            self._new_starts[index] = self.size
            self.size += -(-max(len(contents[index]), 1) // ALIGNMENT) * ALIGNMENT
        carried = [index for index in reached if contents[index].any()]
        self.data = np.zeros(self._new_starts[carried[-1]] + len(contents[carried[-1]]) + ALIGNMENT - base, np.uint8)
        for index in carried:
            self.data[self._new_starts[index] - base :][: len(contents[index])] = contents[index]
        self._patch({address: self.moved(value) for address, value in pointers.items()}, base)
        self._patch(dict.fromkeys(self.function_words, 0), base)

    def moved(self, address: int) -> int:
        """The new address of anything in an array that is reached."""
        index = self._index_of(address)
        return self._new_starts[index] + address - int(self._starts[index])

    def _patch(self, words: Mapping[int, int], base: int) -> None:
        longs = self.data[: len(self.data) // LONG_BYTES * LONG_BYTES].view(np.int64)
        for address, value in words.items():
            longs[(self.moved(address) - base) // LONG_BYTES] = value

    def _index_of(self, address: int) -> int:
        index = int(self._starts.searchsorted(address, "right")) - 1
        if index < 0 or address > self._ends[index]:
            raise AssertionError(f"the compiled step points to {address:#x}, which is in no array that it holds")
        return index

    def _bytes_of(self, index: int) -> Array:
        start, end = int(self._starts[index]), int(self._ends[index])
        return np.frombuffer(ctypes.string_at(start, end - start), np.uint8)

    def _large_words(self, array: Array) -> list[tuple[int, int]]:
        """The address and the value of each word that may be a pointer."""
        if not (array.dtype == np.int64 or array.dtype.names) or array.nbytes % LONG_BYTES:
            return []
        start, _ = byte_bounds(array)
        words = np.frombuffer(ctypes.string_at(start, array.nbytes), np.int64)
        indices = np.flatnonzero((words >= MIN_POINTER) & (words < MAX_POINTER))
        if array.dtype == RELOCATION:
            fields = RELOCATION.names or ()
            indices = indices[indices % len(fields) != fields.index("addend")]
        found = zip((start + LONG_BYTES * indices).tolist(), words[indices].tolist(), strict=True)
        return [(address, value) for address, value in found if address not in self._numbers]


def _reachable_arrays(owner: object) -> list[Array]:
    """Those that own their memory. Code is not followed, since through its globals it reaches everything."""
    seen: dict[int, object] = {}
    arrays = []
    pending = [owner]
    while pending:
        each = pending.pop()
        if id(each) in seen or isinstance(each, type | ModuleType | FunctionType):
            continue
        seen[id(each)] = each
        if type(each) is not np.ndarray:
            pending += gc.get_referents(each)
        elif type(each.base) is np.ndarray:
            pending.append(each.base)
        else:
            arrays.append(each)
    return arrays
