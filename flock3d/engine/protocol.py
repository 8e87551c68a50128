"""What a simulation needs of an engine. Each package in `backends/` is one."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from flock3d.engine.batch import Formula
from flock3d.engine.table import Array, Table


@dataclass(frozen=True, eq=False)
class ProbeResult:
    """What one formula did for one row. All fields are empty if the formula masked the row out."""

    vector: Array | None = None  # (3,) what the formula gave to `Batch.probe`, if anything
    searches: list[tuple[float, Array]] = field(default_factory=list)  # of the row's own table: radius, rows found
    row: Array | None = None  # (components,) the row as the formula left it


class Program(Protocol):
    """The formulas for one group of a table, in order. Only `PER_STEP_INPUTS` may change between calls."""

    def run(self, inputs: Any, group: range, new: Table) -> None:
        """Fill in a group's rows of the new table, which is the `successor` of a resident one."""

    def probe(self, inputs: Any, row: int, new: Table) -> list[ProbeResult]:
        """Report what each formula does for one row. This may overwrite rows of `new`, so call it before `run`."""


class Engine(Hashable, Protocol):
    @property
    def Program(self) -> Callable[[Sequence[Formula]], Program]:
        """The engine's class of programs."""

    def resident(self, table: Table) -> Table:
        """The table in the memory that this engine computes in; the same object if it is there already."""

    def spatial_order(self, positions: Array) -> Array:
        """A permutation, (N,), of positions, (3, N), that makes this engine's neighbour searches fast."""
