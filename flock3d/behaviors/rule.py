"""`Rule`, what a behaviour and an integrator share: a function of one bird, with its settings and its state."""

import hashlib
import linecache
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from flock3d.behaviors.columns import LINEAGE
from flock3d.core.declarations import Names, Section
from flock3d.core.errors import Flock3DError
from flock3d.engine.dtypes import FLOAT, INT
from flock3d.engine.table import ColumnDType
from flock3d.engine.values import Vec

Function = Callable[..., Any]


class Source(NamedTuple):
    """Where a user's rule was defined."""

    file: str  # the name of its file or notebook cell
    digest: str  # the SHA-256 of that text


@dataclass(frozen=True, eq=False)
class Rule:
    noun: ClassVar[str]  # in messages
    table: ClassVar[str]  # of a scene, under which a user's has its settings
    leading: ClassVar[Names]  # what its function takes before the settings

    function: Function
    settings: type[Section]  # its arguments
    state: Mapping[str, Any]  # the columns that it keeps for each bird, with their initial values
    source: Source | None  # None for a built-in one, and where there is no text, as at Python's prompt

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        """One rule may call another."""
        return self.function(*arguments, **keywords)

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def is_built_in(self) -> bool:
        return is_built_in(self.function)

    @cached_property
    def initial_values(self) -> Mapping[str, Any]:
        """Of every column that it adds."""
        return self.state if self.is_built_in else {**self.state, **LINEAGE}

    @cached_property
    def column_types(self) -> dict[str, ColumnDType]:
        return column_types_of(self.initial_values)


def column_types_of(initial_values: Mapping[str, Any]) -> dict[str, ColumnDType]:
    """A column is floating-point, unless its initial value is a numpy integer."""
    return {
        name: ColumnDType(INT if isinstance(value, np.integer) else FLOAT, np.ndim(value) > 0)
        for name, value in initial_values.items()
    }


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def is_built_in(function: Function) -> bool:
    return str(function.__module__).startswith("flock3d.")


def source_of(function: Function) -> Source | None:
    if is_built_in(function):
        return None
    file = function.__code__.co_filename
    linecache.checkcache(file)
    text = "".join(linecache.getlines(file))
    return Source(Path(file).name, digest_of(text)) if text else None


def checked_state(owner: str, state: Mapping[str, Any] | None) -> dict[str, Any]:
    """`owner` begins a message, as in "the rule dive"."""
    return {name: _initial_value(owner, name, value) for name, value in dict(state or {}).items()}


def _initial_value(owner: str, name: str, value: Any) -> Any:
    try:
        numbers = np.array([component.raw for component in value] if isinstance(value, Vec) else value, float)
    except (TypeError, ValueError):
        numbers = np.array(np.nan)
    if numbers.shape not in ((), (3,)) or np.isnan(numbers).any():
        raise Flock3DError(f"{owner}: its state '{name}' must start as a number, or as three")
    return value if isinstance(value, np.integer) else numbers
