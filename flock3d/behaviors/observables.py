"""The observables that this process knows. They are kept beside the rules, since a plugin defines both."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar


@dataclass(frozen=True, eq=False)
class Observable:
    """A user's function from a frame to a number. `analysis/measures/observables.py` evaluates it."""

    name: str
    function: Callable[[Any], Any]
    may_return_none: bool = False  # for "undefined", as the functions given to a sweep's `measure` may
    is_built_in: ClassVar[bool] = False


class AbsentError(KeyError):
    """An observable asked a frame for something that it lacks, and so is undefined there."""

    def __init__(self, name: str, description: str = "") -> None:
        super().__init__(name)
        self.description = description  # a noun phrase, to follow "there is no"


# Replaced whole on every change, so that a holder can tell by identity that its values are stale.
_registry: Mapping[str, Observable] = {}


def registered_observables() -> Mapping[str, Observable]:
    return _registry


def restore_observables(observables: Mapping[str, Observable]) -> None:
    global _registry
    _registry = observables
