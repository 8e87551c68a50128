"""Recording a rule's requests to spawn and to remove in the bird's row, for `updaters/turnover.py` to carry out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from flock3d.behaviors.columns import TURNOVER, Turnover
from flock3d.behaviors.requests import Requests
from flock3d.behaviors.rule import Rule, column_types_of
from flock3d.engine.batch import Batch
from flock3d.engine.errors import FormulaError
from flock3d.engine.table import ColumnDType
from flock3d.engine.vectors import where
from flock3d.sim.kernels.transitions import Writes

BIRTH_MARK = " child "  # in the names of these columns alone, since a state's has no spaces


@dataclass(frozen=True, order=True)
class Slot:
    """The columns for one call of `bird.spawn`, or with no rule for `bird.remove`. Siblings' ids are in this order."""

    rule: str = ""
    call: int = 0  # among the rule's calls of `spawn`
    state: tuple[tuple[str, bool], ...] = ()  # each name that the call gives, and whether that is a vector

    @property
    def flag_column(self) -> str:
        """It is 1 if the bird has a child by this call."""
        return " ".join((f"{self.rule}{BIRTH_MARK}{self.call}", *(name for name, _ in self.state)))

    @property
    def state_columns(self) -> dict[str, str]:
        """For each state that is given, the parent's column that holds it."""
        return {name: f"{self.flag_column}: {name}" for name, _ in self.state}

    @cached_property
    def initial_values(self) -> Mapping[str, Any]:
        given = {self.state_columns[name]: np.zeros(3) if is_vector else 0.0 for name, is_vector in self.state}
        return {**TURNOVER, self.flag_column: np.int32(0), **given} if self.rule else TURNOVER

    @cached_property
    def column_types(self) -> dict[str, ColumnDType]:
        return column_types_of(self.initial_values)


def request_turnover(batch: Batch, rule: Rule, requests: Requests) -> Writes:
    if requests.removal is None and not requests.births:
        return {}
    if batch.inputs.has_home_perches:
        raise FormulaError("the letters of a text cannot be born or removed, since each has its own place")
    batch.add_columns(Slot())
    flags = batch.new("turnover")
    if requests.removal is not None:
        flags = flags | where(requests.removal, Turnover.DIES, 0)
    writes: Writes = {}
    for call, birth in enumerate(requests.births):
        slot = Slot(rule.name, call, tuple((name, rule.column_types[name].is_vector) for name in sorted(birth.state)))
        batch.add_columns(slot)
        flags = flags | where(birth.condition, Turnover.SPAWNS, 0)
        writes[slot.flag_column] = birth.condition
        writes |= {column: birth.state[name] for name, column in slot.state_columns.items()}
    return writes | {"turnover": flags}
