"""All that users can define with a decorator, as one value.

Plugins are loaded, and sweeps are sent to workers and fingerprinted, through this alone. A new kind of definition is
one more line in `REGISTRIES`.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, runtime_checkable

from flock3d.behaviors import observables, registry


@runtime_checkable
class Definition(Protocol):
    """It is also a dataclass, whose fields are all that decide what it does."""

    @property
    def function(self) -> Callable[..., Any]: ...
    @property
    def is_built_in(self) -> bool: ...


class Key(NamedTuple):
    kind: str  # of `REGISTRIES`
    name: str

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


class _Registry(NamedTuple):
    get: Callable[[], Mapping[str, Any]]
    set: Callable[[Mapping[str, Any]], None]


Definitions = Mapping[Key, Definition]

RULE = "rule"
OBSERVABLE = "observable"
REGISTRIES = {
    RULE: _Registry(registry.registered, registry.restore),
    OBSERVABLE: _Registry(observables.registered_observables, observables.restore_observables),
}


def user_definitions() -> Definitions:
    return {
        Key(kind, name): definition
        for kind, each in REGISTRIES.items()
        for name, definition in each.get().items()
        if not definition.is_built_in
    }


def set_user_definitions(definitions: Definitions) -> None:
    """Make these the only ones. A registry that would not change is left alone, since a change makes runs plan anew."""
    for kind, each in REGISTRIES.items():
        built_in = {name: definition for name, definition in each.get().items() if definition.is_built_in}
        entries = built_in | {key.name: definition for key, definition in definitions.items() if key.kind == kind}
        if list(entries.items()) != list(each.get().items()):
            each.set(entries)
