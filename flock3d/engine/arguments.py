"""The run-time arguments of compiled formulas: what each one is, and packing them into one array."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.dtypes import DType, to_bits
from flock3d.engine.inputs import CURRENT_TABLE, Path, changes_per_step, resolve
from flock3d.engine.ir import ColumnRef


class Argument(ABC):
    """An integer that a formula is passed. Subclasses are frozen dataclasses, so equal ones share a slot."""

    @abstractmethod
    def value(self, inputs: Any) -> int: ...

    @property
    @abstractmethod
    def is_per_step(self) -> bool:
        """Whether the value can differ between two calls of one program."""


@dataclass(frozen=True)
class Parameter(Argument):
    """The bits of a number among the inputs."""

    path: Path
    dtype: DType

    def value(self, inputs: Any) -> int:
        number = resolve(inputs, self.path)
        return to_bits(self.dtype(number.item() if isinstance(number, np.ndarray) else number))

    @property
    def is_per_step(self) -> bool:
        return changes_per_step(self.path)


@dataclass(frozen=True)
class ColumnOffset(Argument):
    """The distance from the start of a table to a column's component."""

    column: ColumnRef
    scale: int = 1  # units to a 32-bit word

    def value(self, inputs: Any) -> int:
        table, name, component = self.column
        return self.scale * int(resolve(inputs, table).word_offset(name, component))

    @property
    def is_per_step(self) -> bool:
        """The stepped table is new at every step, but keeps its layout for as long as a program lives."""
        return changes_per_step(self.column.table) and self.column.table != CURRENT_TABLE


class PackedArguments:
    """The arguments of several formulas, end to end. Only the per-step ones are evaluated more than once."""

    def __init__(self, by_formula: Sequence[Sequence[Argument]], inputs: Any) -> None:
        self.offsets = np.cumsum([0, *map(len, by_formula)])  # of each formula's first argument, and then the end
        arguments = [argument for own in by_formula for argument in own]
        values = {argument: argument.value(inputs) for argument in set(arguments)}
        self._values = np.array([values[argument] for argument in arguments], np.int64)

        slots = [slot for slot, argument in enumerate(arguments) if argument.is_per_step]
        self._per_step = list(dict.fromkeys(arguments[slot] for slot in slots))
        self._slots = np.array(slots, int)
        self._sources = np.array([self._per_step.index(arguments[slot]) for slot in slots], int)

    def values(self, inputs: Any) -> NDArray[np.int64]:
        current = np.array([argument.value(inputs) for argument in self._per_step], np.int64)
        values = self._values.copy()
        values[self._slots] = current[self._sources]
        return values
