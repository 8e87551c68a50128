"""The run-time arguments of compiled formulas: what each one is, and packing them into one array."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.engine.dtypes import DType, to_bits
from flock3d.engine.inputs import CURRENT_TABLE, Path, PathReader, changes_per_step, resolve
from flock3d.engine.ir import ColumnRef


class Argument(ABC):
    """An integer that a formula is passed. Subclasses are frozen dataclasses, so equal ones share a slot."""

    @abstractmethod
    def value(self, inputs: Any) -> Any:
        """An integer. If the input is an engine's placeholder for a later value, so is the result."""

    @property
    def source(self) -> Path | None:
        """The input that it is computed from, if any. While that is the same object, it has the same value."""
        return None

    @property
    def is_per_step(self) -> bool:
        """Whether the value can differ between two calls of one program."""
        return self.source is not None and changes_per_step(self.source)


@dataclass(frozen=True)
class Parameter(Argument):
    """The bits of a number among the inputs."""

    path: Path
    dtype: DType

    @property
    def source(self) -> Path:
        return self.path[:-1] if isinstance(self.path[-1], int) else self.path  # indexing an array makes a new object

    def value(self, inputs: Any) -> Any:
        number = resolve(inputs, self.path)
        if isinstance(number, np.ndarray):
            number = number.item()
        return to_bits(self.dtype(number)) if isinstance(number, int | float | np.number) else number


@dataclass(frozen=True)
class ColumnOffset(Argument):
    """The distance from the start of a table to a column's component."""

    column: ColumnRef
    scale: int = 1  # units to a 32-bit word

    @property
    def source(self) -> Path:
        return (*self.column.table, "offsets")  # which tables of one layout share

    @property
    def is_per_step(self) -> bool:
        """The stepped table is new at every step, but keeps its layout for as long as a program lives."""
        return super().is_per_step and self.column.table != CURRENT_TABLE

    def value(self, inputs: Any) -> int:
        table, name, component = self.column
        return self.scale * int(resolve(inputs, table).word_offset(name, component))


class Binding(NamedTuple):
    """Values for all but the per-step arguments. Hold on to it while they are in use: some point into its sources."""

    values: NDArray[np.int64]
    sources: Sequence[object]


class PackedArguments:
    """The arguments of several formulas, end to end."""

    def __init__(self, by_formula: Sequence[Sequence[Argument]], inputs: Any) -> None:
        self.offsets = np.cumsum([0, *map(len, by_formula)])  # of each formula's first argument, and then the end
        slots: dict[Argument, list[int]] = {}
        for slot, argument in enumerate(argument for own in by_formula for argument in own):
            slots.setdefault(argument, []).append(slot)
        self.per_step = {argument: own for argument, own in slots.items() if argument.is_per_step}

        values = np.zeros(self.offsets[-1], np.int64)
        by_source: dict[Path, list[tuple[Argument, list[int]]]] = {}
        for argument, own in slots.items():
            if argument.source is None:
                values[own] = argument.value(inputs)
            elif not argument.is_per_step:
                by_source.setdefault(argument.source, []).append((argument, own))
        self._dependents = list(by_source.values())
        self._read_sources = PathReader(by_source, inputs)
        self._latest = Binding(values, [object()] * len(by_source))

    def bind(self, inputs: Any) -> Binding:
        """Only arguments whose source has changed since the last call are evaluated, so moving a slider is cheap."""
        latest = self._latest
        values = latest.values.copy()
        sources = self._read_sources(inputs)
        for source, previous, dependents in zip(sources, latest.sources, self._dependents, strict=True):
            if source is not previous:
                for argument, slots in dependents:
                    value = argument.value(inputs)
                    for slot in slots:
                        values[slot] = value
        self._latest = binding = Binding(values, sources)
        return binding

    def values(self, inputs: Any) -> NDArray[np.int64]:
        """Of all the arguments, for one step. The caller must keep the inputs alive."""
        values = self.bind(inputs).values.copy()
        for argument, slots in self.per_step.items():
            values[slots] = argument.value(inputs)
        return values
