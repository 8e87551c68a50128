"""`Behavior`: a steering function with its settings, state and priority."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from PIL import ImageColor

from flock3d.behaviors.arguments import settings_from
from flock3d.behaviors.columns import State
from flock3d.behaviors.rule import Function, Rule, checked_state, is_built_in, source_of
from flock3d.core.declarations import Names
from flock3d.core.errors import Flock3DError

DEFAULT_PRIORITY = 50.0  # after avoidance and separation, and before alignment and cohesion


@dataclass(frozen=True, eq=False)
class Behavior(Rule):
    noun = "rule"
    table = "behaviors"
    leading = ("the bird",)

    priority: float  # the highest is granted first
    when: tuple[Function, ...]  # predicates of a bird, tested in order; it applies where all hold
    replaces: Names  # the behaviours that are masked out where this one applies
    color: str
    states: tuple[State, ...]  # the flight states in which it applies
    on: Function | None  # a predicate of a species' context; where it is false, nothing is compiled
    label: str  # in the inspector; empty if it never steers
    purpose: str  # ends "Turning left, …"; {count} and {neighbors} stand for those that its first search found
    senses: Names  # the inspector's name for each of its neighbour searches, in order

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
        tally = {self.tally_column: np.zeros(3)} if self.tally_column else {}
        return {**super().initial_values, **tally}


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
    owner = f"the rule {name}"
    return Behavior(
        function=function,
        settings=settings_from(owner, function, Behavior.leading, with_switch=not is_built_in(function)),
        state=checked_state(owner, state),
        priority=float(priority),
        when=predicates,
        replaces=(replaces,) if isinstance(replaces, str) else tuple(replaces),
        color=_checked_color(name, color),
        states=_checked_states(name, states),
        on=on,
        label=label,
        purpose=str(purpose or f'because of the rule "{label}"'),
        senses=(label,) if senses is None else senses,
        source=source_of(function),
    )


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
