"""`Behavior`: a steering function with its settings, state and priority."""

import hashlib
import linecache
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import ImageColor

from flock3d.behaviors.arguments import settings_from
from flock3d.behaviors.columns import State
from flock3d.core.declarations import Names, Section
from flock3d.core.errors import Flock3DError
from flock3d.engine.dtypes import FLOAT, INT
from flock3d.engine.table import ColumnDType
from flock3d.engine.values import Vec

DEFAULT_PRIORITY = 50.0  # after avoidance and separation, and before alignment and cohesion

Function = Callable[..., Any]


class Source(NamedTuple):
    """Where a user's rule was defined."""

    file: str  # the name of its file or notebook cell
    digest: str  # the SHA-256 of that text


@dataclass(frozen=True, eq=False)
class Behavior:
    function: Function
    settings: type[Section]  # its arguments
    state: Mapping[str, Any]  # the columns that it keeps for each bird, with their initial values
    priority: float  # the highest is granted first
    when: tuple[Function, ...]  # predicates of a bird, tested in order; it applies where all hold
    replaces: Names  # the behaviours that are masked out where this one applies
    color: str
    states: tuple[State, ...]  # the flight states in which it applies
    on: Function | None  # a predicate of a species' context; where it is false, nothing is compiled
    label: str  # in the inspector; empty if it never steers
    purpose: str  # ends "Turning left, …"; {count} and {neighbors} stand for those that its first search found
    senses: Names  # the inspector's name for each of its neighbour searches, in order
    source: Source | None  # None for a built-in one, and where there is no text, as at Python's prompt

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        """One rule may call another."""
        return self.function(*arguments, **keywords)

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def is_built_in(self) -> bool:
        return _is_built_in(self.function)

    @cached_property
    def has_switch(self) -> bool:
        """Whether its settings include `enabled`."""
        return "enabled" in self.settings.model_fields

    @cached_property
    def tally_column(self) -> str:
        """For a user's rule, the column that counts a bird's requests in x, and the trimmed ones in y."""
        return "" if self.is_built_in else f"{self.name} tally"

    @cached_property
    def initial_values(self) -> Mapping[str, Any]:
        """Of every column that it adds."""
        return {**self.state, self.tally_column: np.zeros(3)} if self.tally_column else self.state

    @cached_property
    def column_types(self) -> dict[str, ColumnDType]:
        """State is floating-point, unless its initial value is a numpy integer."""
        return {
            name: ColumnDType(INT if isinstance(value, np.integer) else FLOAT, np.ndim(value) > 0)
            for name, value in self.initial_values.items()
        }


def define_behavior(
    function: Function,
    *,
    color: str,
    state: Mapping[str, Any] | None = None,
    priority: float = DEFAULT_PRIORITY,
    when: Function | tuple[Function, ...] | None = None,
    replaces: Names | str = (),
    states: Iterable[State] | State = (State.FLYING,),
    on: Function | None = None,
    label: str | None = None,
    purpose: str = "",
    senses: Names | None = None,
) -> Behavior:
    """Build a behaviour without registering it. The options are those of `@behavior`."""
    name = function.__name__
    predicates = () if when is None else when if isinstance(when, tuple) else (when,)
    label = name.replace("_", " ") if label is None else label
    is_built_in = _is_built_in(function)
    return Behavior(
        function=function,
        settings=settings_from(function, with_switch=not is_built_in),
        state={key: _initial_value(name, key, value) for key, value in dict(state or {}).items()},
        priority=float(priority),
        when=predicates,
        replaces=(replaces,) if isinstance(replaces, str) else tuple(replaces),
        color=_checked_color(name, color),
        states=_checked_states(name, states),
        on=on,
        label=label,
        purpose=str(purpose or f'because of the rule "{label}"'),
        senses=(label,) if senses is None else senses,
        source=None if is_built_in else _source_of(function),
    )


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _is_built_in(function: Function) -> bool:
    return str(function.__module__).startswith("flock3d.")


def _source_of(function: Function) -> Source | None:
    file = function.__code__.co_filename
    linecache.checkcache(file)
    text = "".join(linecache.getlines(file))
    return Source(Path(file).name, digest_of(text)) if text else None


def _initial_value(rule: str, name: str, value: Any) -> Any:
    try:
        numbers = np.array([component.raw for component in value] if isinstance(value, Vec) else value, float)
    except (TypeError, ValueError):
        numbers = np.array(np.nan)
    if numbers.shape not in ((), (3,)) or np.isnan(numbers).any():
        raise Flock3DError(f"the rule {rule}: its state '{name}' must start as a number, or as three")
    return value if isinstance(value, np.integer) else numbers


def _checked_color(rule: str, color: str) -> str:
    try:
        ImageColor.getrgb(color)
    except (AttributeError, TypeError, ValueError):
        raise Flock3DError(f'the rule {rule}: its color must be one such as "#ff8800" or "orange"') from None
    return color


def _checked_states(rule: str, states: Iterable[State] | State) -> tuple[State, ...]:
    try:
        return tuple(map(State, states if isinstance(states, Iterable) else [states]))
    except ValueError:
        raise Flock3DError(f"the rule {rule}: its states must be such as flock3d.State.PERCHED") from None
